// Both players' values at the cursor, and the position in words.

import { html, part, refill } from "../common/dom.ts";
import {
  BOTH_SIDES,
  MARKS,
  SIDES,
  amountIn,
  chanceText,
  countText,
  counted,
  mText,
  other,
  percent,
  resultText,
  sentence,
} from "../common/words.ts";
import type { Side } from "../types.ts";
import type { Study } from "./study.ts";

/**
 * A player's values: those of the position if it is that player's turn, else of the one before.
 * @returns each with its id and its name
 */
function playerValues(study: Study, side: Side): [string, string, string][] {
  const { cursor, threshold, margin } = study;
  const own = [cursor, cursor.parent].find((ply) => ply?.turn === side);
  const values = own ? study.values(own) : undefined;
  const share = (chance: number | null | undefined): number | undefined =>
    typeof chance !== "number" ? undefined : side === cursor.turn ? chance : 1 - chance;
  const all: [string, string, string][] = [
    ["chance", "Chance", chanceText(share(study.chanceAt(cursor)))],
    ["m", "M", mText(values?.m, study.search.unit)],
    ["scn", "SCN", countText(values?.scn[threshold])],
    ["rise", "Rise", countText(values?.rise[margin])],
    ["fall", "Fall", countText(values?.fall[margin])],
  ];
  const hasMargins = study.search.margins.length > 0;
  return all.filter(([id]) => hasMargins || (id !== "rise" && id !== "fall"));
}

function valuesTable(study: Study): HTMLElement[] {
  const names = playerValues(study, "black").map(([id, name]) => html("th", { scope: "col", class: `${id}-column` }, name));
  const rows = BOTH_SIDES.map((side) => {
    const cells = playerValues(study, side).map(([id, , text]) => html("td", { id: `${side}-${id}` }, text));
    const name = html("th", { scope: "row", class: side }, html("span", {}, SIDES[side]));
    return html("tr", { class: side === study.cursor.turn ? "mover" : "waiting" }, name, ...cells);
  });
  return [html("thead", {}, html("tr", {}, html("td", {}), ...names)), html("tbody", {}, ...rows)];
}

function detailsOf(study: Study): HTMLElement[] {
  const values = study.values(study.cursor);
  const { next } = study;
  const details = [
    ["situation", "Situation", values?.situation ?? ""],
    ["best_move", "Search's move", values?.best ?? ""],
  ];
  if (study.sheet.values.length && study.search === study.page.searches[0])
    details.push(["m_played", "M as played", next?.isGame ? mText(values?.mPlayed, study.search.unit) : ""]);
  if (study.review) details.push(["cost", "Cost", percent(next && study.reviewOf(next)?.cost)]);
  return details.map(([id, name, text]) => html("div", {}, html("dt", {}, name), html("dd", { id: `value-${id}` }, text)));
}

/** What the SCN of the player to move means in this position. */
function countInWords(study: Study): string {
  const { thresholds, unit } = study.search;
  const count = study.values(study.cursor)?.scn[study.threshold];
  if (count === undefined) return "";
  const threshold = thresholds[study.threshold];
  const goal = amountIn(threshold, unit);
  const mover = SIDES[study.cursor.turn];
  if (count === 0) return `${mover} can keep ${goal} or more, against every reply that the search tries.`;
  if (count === "inf")
    return `Whatever ${mover} tries in the search, some line ends in a loss or a draw, so ${goal} is out of reach.`;
  const ending = unit === "perCent" ? `${SIDES[other(study.cursor.turn)]} above ${100 - threshold}%` : `${mover} below ${goal}`;
  return `Whatever ${mover} tries, at least ${counted(count, "line")} of the search ${count === 1 ? "keeps" : "keep"} ${ending}.`;
}

function meaningText(study: Study): string {
  const { search, wantedSearch } = study;
  const fallback =
    search === wantedSearch
      ? ""
      : `The ${wantedSearch.name} does not know this game, so these are the ${search.name} evaluation's values. `;
  return fallback + countInWords(study);
}

function endingText(study: Study): string {
  const { cursor, sheet } = study;
  const { outcome, foul, five } = study.facts(cursor).scene ?? {};
  const stated = cursor.isGame && study.rule === sheet.line.start.rule ? sheet.entry.result : null;
  const isRecord = study.page.home !== "board" || sheet.entry.result !== null;
  if (!outcome)
    return cursor.isGame && study.hasGame && !study.next && isRecord
      ? `The final position: ${resultText(sheet.entry.result)}.`
      : "";
  const cause = foul
    ? `: Black's ${cursor.point} is a forbidden ${foul}`
    : five
      ? " with the highlighted row"
      : ": no move is left";
  const disagreement = stated && stated !== outcome ? ` The record says: ${resultText(stated)}.` : "";
  return sentence(resultText(outcome) + cause) + disagreement;
}

function statusText(study: Study): string {
  const { cursor, shownNext: next } = study;
  const { scene, fault, advice } = study.facts(cursor);
  if (fault) return `Under ${study.rule}, this line stops at ${fault}.`;
  if (scene?.outcome) return endingText(study);
  const sentences = [endingText(study)];
  if (scene?.foul) sentences.push(`Black's ${cursor.point} was a forbidden ${scene.foul}, but play went on.`);
  const place = cursor.isGame || !study.hasGame ? "Ply" : "Variation, ply";
  const mark = next && study.reviewOf(next)?.mark;
  const move = next ? `, and ${next.point ? `plays ${next.point}` : "passes"}${mark ? ` (${MARKS[mark].name})` : ""}` : "";
  sentences.push(`${place} ${cursor.done + 1}: ${SIDES[cursor.turn]} is to move${move}.`);
  if (!study.hidesHints) {
    const review = study.reviewAt(cursor);
    const verdict = (review?.proof ?? advice?.proof)?.[0];
    if (mark && review?.advice?.points.length) sentences.push(`Better was ${review.advice.points[0]}.`);
    if (verdict) sentences.push(`${SIDES[verdict === "win" ? cursor.turn : other(cursor.turn)]} has a proven win.`);
  }
  if (!study.isServed && !cursor.isGame) sentences.push("Only gobang-scn serve has values along a line.");
  const forbidden = (scene?.forbidden ?? []).map(([point, foul]) => `${point} (${foul})`);
  if (forbidden.length) sentences.push(`Forbidden to Black: ${forbidden.join(", ")}.`);
  return sentences.join(" ").trim();
}

export function startValues(study: Study): void {
  study.watch(() => {
    document.body.classList.toggle("hides-hints", study.hidesHints);
    document.body.classList.toggle("hides-values", study.hidesValues);
    refill(part("values"), valuesTable(study));
    refill(part("meaning"), [meaningText(study)]);
    refill(part("details"), detailsOf(study));
    const notice = study.notice || study.hooks.statuses.map((hook) => hook()).find(Boolean);
    refill(part("status"), [notice || statusText(study)]);
    part("status").classList.toggle("notice", Boolean(notice));
  });
}
