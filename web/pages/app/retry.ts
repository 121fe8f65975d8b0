// A review on request, and another try at each move that it marks.

import { type Child, button, part, refill } from "../common/dom.ts";
import { MARKS, SIDES, chanceText, sentence } from "../common/words.ts";
import { goBefore, markedMoves, nextMark } from "../game/marks.ts";
import type { Facts, Study } from "../game/study.ts";
import type { Ply } from "../game/tree.ts";
import type { Attempt, Review, Rule } from "../types.ts";
import { Query, hasEngine, lineForServer, placeOf } from "./server.ts";

/** @returns what makes its button */
export function startReview(study: Study): () => Child[] {
  const query = new Query(study, "review");
  /** The line that is being reviewed. */
  let wanted: Ply[] | null = null;
  let restoredUnder: Rule | null = null;
  const isReviewed = () => {
    const known = study.review;
    return known?.line.at(-1) === study.line.at(-1) && Boolean(known?.review.plies.some((ply) => ply.advice));
  };
  const begin = () => {
    wanted = study.line;
    study.set({ review: study.line === study.game ? "game" : "line" });
  };
  study.watch(() => {
    // A review repeats exactly, so the address need only say that there was one.
    if (restoredUnder !== study.rule && study.settings.review && hasEngine(study)) {
      wanted = study.settings.review === "line" || !study.hasGame ? study.line : study.game;
      if (
        study.reviews.some((known) => known.line === wanted && known.rule === study.rule && known.review !== study.sheet.review)
      )
        wanted = null;
    }
    restoredUnder = study.rule;
    const line = wanted;
    if (!line) return query.stop();
    const take = (review: Review | null, rule: Rule): void => {
      wanted = null;
      if (review) study.addReview(review, line, rule);
    };
    const refused = (cause: string) => {
      wanted = null;
      study.settings.review = "";
      study.notice = sentence(cause);
    };
    query.ask(String(line.at(-1)?.id), () => lineForServer(study, line), take, refused);
  });
  return () => {
    if (!hasEngine(study)) return ["A review needs the engine, which plays only five in a row without captures."];
    if (wanted) return [`Reviewing ${wanted.length - 1} plies, at about ten a second…`];
    const label = study.line === study.game ? "Review the game" : "Review this line";
    return isReviewed() ? [] : [button("review", label, begin, { id: "review", class: "main", disabled: study.line.length < 2 })];
  };
}

function attemptText(study: Study, move: Ply, { tried, best, holds, hopeless }: Attempt): string {
  const [point, reply] = tried.line;
  if (hopeless) return `${point} loses, but a deeper look than the review's finds no move here that holds, not even its advice.`;
  if (holds && point === best.line[0]) return `Yes: ${point} holds. It is the best move that was found.`;
  if (holds && tried.chance === 1) return `Yes: ${point} holds. It is a proven win.`;
  const compared = `about ${chanceText(tried.chance)}, and the best move ${best.chance === 1 ? "wins by force" : chanceText(best.chance)}`;
  if (holds) return `Yes: ${point} holds. It keeps ${compared}.`;
  const advised = study.reviewOf(move)?.advice?.points[0] === point ? " The review advised it, but saw less far." : "";
  const answer = reply ? ` ${SIDES[move.turn]} answers ${reply}.` : "";
  return `No: ${point} ${tried.chance === 0 ? "loses by force" : `keeps ${compared}`}.${answer}${advised} Try another.`;
}

export function startRetry(study: Study, reviewTools: () => Child[]): void {
  const query = new Query(study, "attempt");
  const verdicts: Map<Facts, { text: string; holds: boolean }> = new Map();
  /** The marked move that is tried again, while the cursor is before it or on a move in its place. */
  const target = () => {
    const move = markedMoves(study).find((marked) => String(marked.done) === study.settings.retry);
    return move?.parent && [study.cursor, study.cursor.parent].includes(move.parent) ? move : undefined;
  };
  const begin = (move: Ply | undefined) => {
    Object.assign(study.settings, { retry: String(move?.done ?? ""), play: "" });
    goBefore(study, move);
    // On a phone, the status has scrolled out of view.
    scrollTo(0, 0);
  };
  const tools = (move: Ply): Child[] => [
    button(`${move.id}`, "Once more", () => begin(move), { id: "once-more" }),
    button(`${move.id}`, "Show the answer", () => reveal(move), { id: "show-answer" }),
    button(`${move.id}`, "Next marked move", () => begin(nextMark(study, move.done - 1)), { id: "next-try" }),
  ];
  const reveal = (move: Ply) => {
    study.settings.retry = "";
    goBefore(study, move);
  };
  const prompt = (move: Ply, before: Ply): string => {
    const tried = study.cursor;
    const review = study.reviewOf(move);
    const blame = review?.mark && MARKS[review.mark].name;
    if (tried === before) return `${SIDES[move.player]} played ${move.point ?? "a pass"} (${blame}). Find a better move.`;
    if (tried === move) return `No: ${move.point} is the move that was played (${blame}). Try another.`;
    const { point } = tried;
    const facts = study.facts(tried);
    const known = verdicts.get(facts);
    if (known || !point) return known?.text ?? "";
    const best = review?.advice?.points[0] ?? (review?.proof?.[0] === "win" ? review.proof[1].points[0] : null) ?? null;
    query.ask(
      String(tried.id),
      () => ({ place: placeOf(study, before), tried: point, best }),
      (attempt) => verdicts.set(facts, { text: attemptText(study, move, attempt), holds: attempt.holds }),
      (cause) => verdicts.set(facts, { text: sentence(cause), holds: false }),
    );
    return `Weighing ${point}…`;
  };

  study.hooks.besideMarks.push((move) => button(String(move.id), "Try again", () => begin(move), { class: "retry" }));
  study.hooks.hides.push(() => (target() && !verdicts.get(study.facts(study.cursor))?.holds ? "hints" : null));
  study.hooks.statuses.push(() => {
    const move = target();
    return move?.parent ? prompt(move, move.parent) : "";
  });
  study.hooks.beforeClicks.push(() => {
    const before = target()?.parent;
    // After a miss, a click is the next try.
    if (before && before !== study.cursor && !verdicts.get(study.facts(study.cursor))?.holds) study.go(before);
  });
  study.watch(() => {
    const move = target();
    if (!move) query.stop();
    if (!move && study.review) study.settings.retry = "";
    refill(part("mark-tools"), move ? tools(move) : reviewTools());
  });
}
