// gobang-scn: the lines that are advised or proven at the cursor, to be stepped through.
/* global part, html, button, refill, other, chanceText */
/* exported stepIntoLine, startLines */
"use strict";

/** @typedef {{kind: string, label: string, points: Point[]}} Offer */

/** @type {(study: Study) => Offer[]} */
function offersAt(study) {
  const review = study.reviewAt(study.cursor);
  const { advice } = study.facts(study.cursor);
  /** @type {Offer[]} */
  const offers = [];
  /** @type {(verdict: Verdict, points: Point[]) => Offer} */
  const proven = (verdict, points) => ({ kind: "proof", label: verdict === "win" ? "Wins" : "Loses", points });
  if (review?.advice && String(review.advice.points) !== String(review.proof?.[1].points)) {
    offers.push({ kind: "review", label: "Advice", points: review.advice.points });
  }
  if (review?.proof) offers.push(proven(review.proof[0], review.proof[1].points));
  else if (advice?.proof && !advice.choices.length) offers.push(proven(...advice.proof));
  for (const { chance, line } of advice?.choices ?? []) offers.push({ kind: "live", label: chanceText(chance), points: line });
  return offers.filter((offer) => offer.points.length);
}

/** @type {(study: Study, offer: Offer) => HTMLElement} */
function offerRow(study, { kind, label, points }) {
  const { id, turn } = study.cursor;
  const moves = points.map((point, place) => {
    const attributes = { class: `move ${place % 2 ? other(turn) : turn}`, tabindex: place ? -1 : 0 };
    return button(String(id), point, () => study.play(points, place + 1), attributes);
  });
  return html("div", { class: `offer ${kind}` }, html("b", {}, label), html("span", { tabindex: -1 }, ...moves));
}

/** @param {Study} study */
function stepIntoLine(study) {
  const [first] = study.hidesHints ? [] : offersAt(study);
  if (first) study.play(first.points, 1);
}

/** @param {Study} study */
function startLines(study) {
  study.watch(() => {
    const rows = (study.isServed ? 3 : 0) + (study.review ? 2 - Number(study.isServed) : 0);
    part("lines").style.setProperty("--rows", String(rows));
    part("lines").hidden = rows === 0;
    refill(
      part("lines"),
      offersAt(study)
        .slice(0, rows)
        .map((offer) => offerRow(study, offer)),
    );
  });
}
