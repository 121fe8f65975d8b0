// The marked moves, and what a review says of the whole game.

import { button, html, part, refill } from "../common/dom.ts";
import { MARKS, SIDES, percent } from "../common/words.ts";
import type { Study } from "./study.ts";
import type { Ply } from "./tree.ts";

export function markedMoves(study: Study): Ply[] {
  const line = study.review?.line ?? [];
  // A reviewed variation may have been removed since.
  const lost = line.findIndex((ply) => ply.parent && !ply.parent.children.includes(ply));
  return line.slice(0, lost < 0 ? undefined : lost).filter((ply) => study.reviewOf(ply)?.mark);
}

/** The first marked move after the one at the cursor, or else the first of all. */
export function nextMark(study: Study, done: number): Ply | undefined {
  const marked = markedMoves(study);
  return marked.find((ply) => ply.done > done + 1) ?? marked[0];
}

export function goBefore(study: Study, move: Ply | undefined): void {
  if (move?.parent) study.go(move.parent, study.lineThrough(move));
}

function summaryText(study: Study): string {
  const review = study.review?.review;
  if (!review) return study.isServed ? "" : "Moves are marked, and better ones advised, by analyze --review.";
  const hasAdvice = review.plies.some((ply) => ply.advice);
  const none = hasAdvice ? "No move is marked." : "No move is marked, but no engine has looked at the moves.";
  const sentences = markedMoves(study).length ? [] : [none];
  if (hasAdvice) {
    const [black, white] = review.accuracy.map((share) => (share === null ? "not known" : `${Math.round(100 * share)}%`));
    sentences.unshift(`Accuracy: Black ${black}, White ${white}.`);
  }
  if (review.decidingPly !== null) sentences.push(`Ply ${review.decidingPly} decided the game.`);
  return sentences.join(" ");
}

function markItem(study: Study, move: Ply): HTMLElement {
  const review = study.reviewOf(move);
  const cost = review?.cost ? `, cost ${percent(review.cost)}` : "";
  // Where the user can try again, the answer would spoil that.
  const better = review?.advice && !study.isServed ? `; better ${review.advice.points[0]}` : "";
  const label = `${move.done}. ${SIDES[move.player]} ${move.point ?? "pass"}: ${review?.mark && MARKS[review.mark].name}${cost}${better}`;
  const link = button(String(move.id), label, () => goBefore(study, move), { class: "link" });
  return html("li", {}, link, ...study.hooks.besideMarks.map((hook) => hook(move)));
}

export function startMarks(study: Study): void {
  study.watch(() => {
    refill(part("summary"), [summaryText(study)]);
    refill(
      part("mark-list"),
      markedMoves(study).map((move) => markItem(study, move)),
    );
  });
}
