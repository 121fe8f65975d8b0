// gobang-scn: moves and whole games, as an address holds them.
/* global BOTH_SIDES, other */
/* exported RULES, GAME_KEYS, spellGame, parseGame, spellVariations, parseVariations */
"use strict";

/** @type {Rule[]} */
const RULES = ["freestyle", "standard", "renju", "capture"];
const MOVE_WORDS = /pass|x|[a-t]\d\d?/g;
const MOST_MOVES = 2000;
/** The parts of an address that tell which game a board shows. */
const GAME_KEYS = ["size", "k", "moves", "setup_black", "setup_white", "black", "white", "event", "date", "result", "opening"];

/** @type {(points: (Point | null)[]) => string} */
const spellMoves = (points) => points.map((point) => point ?? "pass").join("");

/** @type {(text: string | undefined) => string[]} */
const moveWords = (text) => (text?.toLowerCase().match(MOVE_WORDS) ?? []).slice(0, MOST_MOVES);

/** @type {(text: string | undefined) => (Point | null)[]} */
const parseMoves = (text) => moveWords(text).flatMap((word) => (word === "x" ? [] : [word === "pass" ? null : word]));

/**
 * Black moves first and the players take turns, but an `x` hands the turn over.
 * @param {Line} line
 * @param {Entry} entry
 * @returns {State}
 */
function spellGame({ start, moves, next }, { black, white, event, date, result, opening }) {
  /** @type {(done: number) => string} */
  const handover = (done) => ((moves[done]?.player ?? next) === (moves[done - 1]?.player ?? "white") ? "x" : "");
  /** @type {(side: Side) => string} */
  const setup = (side) => spellMoves(start.stones.filter((stone) => stone[1] === side).map((stone) => stone[0]));
  return {
    rule: start.rule,
    size: start.width === start.height ? String(start.width) : `${start.width}x${start.height}`,
    k: String(start.k),
    moves: moves.map(({ point }, done) => handover(done) + spellMoves([point])).join("") + handover(moves.length),
    setup_black: setup("black"),
    setup_white: setup("white"),
    ...{ black, white, event, date, result: result ?? "", opening },
  };
}

/**
 * The game of an address, on the `empty` board where it names no other. The server judges its moves.
 * @param {State} state
 * @param {Sheet} empty
 * @returns {Sheet}
 */
function parseGame(state, empty) {
  const start = { ...empty.line.start };
  const [width, height = width] = (state.size ?? "").split("x").map(Number);
  if ([width, height].every((side) => Number.isInteger(side) && side >= 3 && side <= 20)) Object.assign(start, { width, height });
  if (["3", "4", "5"].includes(state.k)) start.k = Number(state.k);
  start.stones = BOTH_SIDES.flatMap((side) =>
    moveWords(state[`setup_${side}`]).map((point) => /** @type {[Point, Side]} */ ([point, side])),
  );
  /** @type {Line} */
  const line = { start, moves: [], next: "black" };
  for (const word of moveWords(state.moves)) {
    if (word !== "x") line.moves.push({ player: line.next, point: word === "pass" ? null : word });
    line.next = other(line.next);
  }
  const { black = "", white = "", event = "", date = "", opening = "" } = state;
  const result = ["black", "white", "draw"].includes(state.result) ? /** @type {Outcome} */ (state.result) : null;
  const entry = { ...empty.entry, black, white, event, date, opening, result, plies: line.moves.length };
  return { entry, line, scenes: [], values: [], review: null };
}

/**
 * Each variation is the number of the game's moves that it shares, and then its own.
 * @param {Ply[]} ends
 */
function spellVariations(ends) {
  const spelt = ends.map((end) => {
    const shared = end.departure().done;
    return `${shared}-${spellMoves(
      end
        .path()
        .slice(shared + 1)
        .map((ply) => ply.point),
    )}`;
  });
  return spelt.join("_");
}

/** @type {(text: string | undefined) => {shared: number, points: (Point | null)[]}[]} */
function parseVariations(text) {
  const found = [...(text ?? "").matchAll(/(\d+)-([^_]*)/g)];
  return found.map(([, shared, moves]) => ({ shared: Number(shared), points: parseMoves(moves) }));
}
