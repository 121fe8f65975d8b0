// The lines that are advised or proven at the cursor, to be stepped through.

import { button, html, part, refill } from "../common/dom.ts";
import { chanceText, other } from "../common/words.ts";
import type { Point, Verdict } from "../types.ts";
import type { Study } from "./study.ts";

type Offer = { kind: string; label: string; points: Point[] };

function offersAt(study: Study): Offer[] {
  const review = study.reviewAt(study.cursor);
  const { advice } = study.facts(study.cursor);
  const offers: Offer[] = [];
  const proven = (verdict: Verdict, points: Point[]): Offer => ({
    kind: "proof",
    label: verdict === "win" ? "Wins" : "Loses",
    points,
  });
  if (review?.advice && String(review.advice.points) !== String(review.proof?.[1].points)) {
    offers.push({ kind: "review", label: "Advice", points: review.advice.points });
  }
  if (review?.proof) offers.push(proven(review.proof[0], review.proof[1].points));
  else if (advice?.proof && !advice.choices.length) offers.push(proven(...advice.proof));
  for (const { chance, line } of advice?.choices ?? []) offers.push({ kind: "live", label: chanceText(chance), points: line });
  return offers.filter((offer) => offer.points.length);
}

function offerRow(study: Study, { kind, label, points }: Offer): HTMLElement {
  const { id, turn } = study.cursor;
  const moves = points.map((point, place) => {
    const attributes = { class: `move ${place % 2 ? other(turn) : turn}`, tabindex: place ? -1 : 0 };
    return button(String(id), point, () => study.play(points, place + 1), attributes);
  });
  return html("div", { class: `offer ${kind}` }, html("b", {}, label), html("span", { tabindex: -1 }, ...moves));
}

export function stepIntoLine(study: Study): void {
  const [first] = study.hidesHints ? [] : offersAt(study);
  if (first) study.play(first.points, 1);
}

export function startLines(study: Study): void {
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
