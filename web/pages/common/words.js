// gobang-scn: values as people read them.
/* exported WIN, SIDES, BOTH_SIDES, MARKS, other, resultText, mText, countText, percent, chanceText, counted, sentence */
"use strict";

const WIN = 1000000;
const SIDES = { black: "Black", white: "White" };
/** @type {Side[]} */
const BOTH_SIDES = ["black", "white"];
/** @type {Record<Mark, {sign: string, name: string}>} */
const MARKS = {
  mistake: { sign: "?", name: "mistake" },
  blunder: { sign: "??", name: "blunder" },
  missed_win: { sign: "−", name: "missed a forced win" },
  allowed_win: { sign: "#", name: "allowed a forced win" },
};

/** @type {(side: Side) => Side} */
const other = (side) => (side === "black" ? "white" : "black");

/** @type {(result: Outcome | null) => string} */
const resultText = (result) => (result === null ? "no result" : result === "draw" ? "draw" : `${SIDES[result]} wins`);

/** @type {(m: number | null | undefined) => string} */
const mText = (m) => (m === WIN ? "win" : m === -WIN ? "loss" : String(m ?? ""));

/** @type {(count: Scn | undefined) => string} */
const countText = (count) => (count === "inf" ? "∞" : String(count ?? ""));

/** @type {(share: number | null | undefined) => string} */
const percent = (share) => (typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "");

/**
 * Only a proof gives 0 or 1, and an estimate must not look like one.
 * @param {number | null | undefined} chance
 */
function chanceText(chance) {
  if (typeof chance !== "number") return "";
  if (chance === 0 || chance === 1) return chance ? "won" : "lost";
  return percent(Math.min(0.999, Math.max(0.001, chance)));
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
