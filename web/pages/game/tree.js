// gobang-scn: a game's moves and its variations, as a tree.
/* global other */
/* exported plantGame */
"use strict";

let pliesMade = 0;

/** A move, and the position after it. The root has only the position. */
class Ply {
  /**
   * @param {Ply | null} parent
   * @param {Point | null} point `null` is a pass
   * @param {Side} turn who is to move here
   */
  constructor(parent, point, turn) {
    this.id = pliesMade++;
    this.parent = parent;
    this.point = point;
    this.turn = turn;
    /** @type {number} the moves so far */
    this.done = parent ? parent.done + 1 : 0;
    this.isGame = false;
    /** @type {Ply[]} those in the tree, the game's own first */
    this.children = [];
    /** @type {Map<Point | null, Ply>} also those outside it, of which something may be known */
    this.known = new Map();
  }

  /** @returns {Side} who made the move */
  get player() {
    return this.parent?.turn ?? other(this.turn);
  }

  /**
   * The ply after a move, which is not put into the tree.
   * @param {Point | null} point
   */
  after(point) {
    const child = this.known.get(point) ?? new Ply(this, point, other(this.turn));
    this.known.set(point, child);
    return child;
  }

  /**
   * Puts moves into the tree, and returns the last.
   * @param {(Point | null)[]} points
   */
  grow(points) {
    /** @type {Ply} */
    let last = this;
    for (const point of points) {
      const child = last.after(point);
      if (!last.children.includes(child)) last.children.push(child);
      last = child;
    }
    return last;
  }

  /** @returns {Ply[]} from the root down to this one */
  path() {
    const plies = [];
    for (let ply = /** @type {Ply | null} */ (this); ply; ply = ply.parent) plies.push(ply);
    return plies.reverse();
  }

  /** @returns {Ply} where the path to here left the game */
  departure() {
    return this.isGame || !this.parent ? this : this.parent.departure();
  }

  /** @returns {Ply[]} the end of each variation from here on */
  variationEnds() {
    if (!this.children.length) return this.isGame ? [] : [this];
    return this.children.flatMap((child) => child.variationEnds());
  }

  dropVariations() {
    for (const child of this.children) child.dropVariations();
    this.children = this.children.filter((child) => child.isGame);
  }
}

/**
 * The root, and a ply for each of the game's moves.
 * @param {Line} line
 */
function plantGame({ moves, next }) {
  const plies = [new Ply(null, null, moves[0]?.player ?? next)];
  moves.forEach(({ point }, done) => {
    const ply = plies[done].grow([point]);
    // A record may let one player move twice.
    ply.turn = moves[done + 1]?.player ?? next;
    plies.push(ply);
  });
  for (const ply of plies) ply.isGame = true;
  return plies;
}
