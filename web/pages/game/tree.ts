// A game's moves and its variations, as a tree.

import { other } from "../common/words.ts";
import type { Line, Point, Side } from "../types.ts";

let pliesMade = 0;

/** A move, and the position after it. The root has only the position. */
export class Ply {
  readonly id = pliesMade++;
  readonly parent: Ply | null;
  /** `null` is a pass. */
  readonly point: Point | null;
  /** The moves so far. */
  readonly done: number;
  /** Who is to move here. */
  turn: Side;
  isGame = false;
  /** Those in the tree, the game's own first. */
  children: Ply[] = [];
  /** Also those outside the tree, of which something may be known. */
  private readonly known = new Map<Point | null, Ply>();

  constructor(parent: Ply | null, point: Point | null, turn: Side) {
    this.parent = parent;
    this.point = point;
    this.turn = turn;
    this.done = parent ? parent.done + 1 : 0;
  }

  /** Who made the move. */
  get player(): Side {
    return this.parent?.turn ?? other(this.turn);
  }

  /** The ply after a move, which is not put into the tree. */
  after(point: Point | null): Ply {
    const child = this.known.get(point) ?? new Ply(this, point, other(this.turn));
    this.known.set(point, child);
    return child;
  }

  /** Puts moves into the tree, and returns the last. */
  grow(points: (Point | null)[]): Ply {
    return points.reduce((last: Ply, point) => {
      const child = last.after(point);
      if (!last.children.includes(child)) last.children.push(child);
      return child;
    }, this);
  }

  /** @returns from the root down to this one */
  path(): Ply[] {
    const plies = [];
    for (let ply = this as Ply | null; ply; ply = ply.parent) plies.push(ply);
    return plies.reverse();
  }

  /** @returns where the path to here left the game */
  departure(): Ply {
    return this.isGame || !this.parent ? this : this.parent.departure();
  }

  /** @returns the end of each variation from here on */
  variationEnds(): Ply[] {
    if (!this.children.length) return this.isGame ? [] : [this];
    return this.children.flatMap((child) => child.variationEnds());
  }

  dropVariations(): void {
    for (const child of this.children) child.dropVariations();
    this.children = this.children.filter((child) => child.isGame);
  }
}

/** The root, and a ply for each of the game's moves. */
export function plantGame({ moves, next }: Line): Ply[] {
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
