// Values as people read them.

import type { MUnit, Mark, Outcome, Scn, Side } from "../types.ts";

export const WIN = 1000000;
export const SIDES = { black: "Black", white: "White" };
export const BOTH_SIDES: Side[] = ["black", "white"];
export const MARKS: Record<Mark, { sign: string; name: string }> = {
  mistake: { sign: "?", name: "mistake" },
  blunder: { sign: "??", name: "blunder" },
  missed_win: { sign: "−", name: "missed a forced win" },
  allowed_win: { sign: "#", name: "allowed a forced win" },
};

export const other = (side: Side): Side => (side === "black" ? "white" : "black");

export const resultText = (result: Outcome | null): string =>
  result === null ? "no result" : result === "draw" ? "draw" : `${SIDES[result]} wins`;

/** A threshold, a margin, or an M that is not forced. */
export const amountIn = (amount: number, unit: MUnit): string => `${amount}${unit === "perCent" ? "%" : ""}`;

/** The network's tree leaves moves out, so its wins and losses must not look like proofs. */
export function mText(m: number | null | undefined, unit: MUnit = "points"): string {
  if (typeof m !== "number") return "";
  if (m === WIN) return unit === "points" ? "win" : ">99%";
  if (m === -WIN) return unit === "points" ? "loss" : "<1%";
  return amountIn(m, unit);
}

export const countText = (count: Scn | undefined): string => (count === "inf" ? "∞" : String(count ?? ""));

export const percent = (share: number | null | undefined): string =>
  typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "";

/** Only a proof gives 0 or 1, and an estimate must not look like one. */
export function chanceText(chance: number | null | undefined): string {
  if (typeof chance !== "number") return "";
  if (chance === 0 || chance === 1) return chance ? "won" : "lost";
  return percent(Math.min(0.999, Math.max(0.001, chance)));
}

export const counted = (count: number, noun: string): string => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
