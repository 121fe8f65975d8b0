// gobang-scn: a review on request, and another try at each move that it marks.
/* global clickPoint, lineForServer, placeOf, Errand, part, button, refill, SIDES, MARKS, chanceText, sentence, markedMoves,
   nextMark, goBefore */
/* exported startReview, startRetry */
"use strict";

/**
 * @param {Study} study
 * @returns {() => Child[]} what makes its button
 */
function startReview(study) {
  const errand = new Errand(study, "review");
  /** @type {Ply[] | null} the line that is being reviewed */
  let wanted = null;
  const isReviewed = () => {
    const known = study.reviews.get(study.rule);
    return known?.line.at(-1) === study.line.at(-1) && Boolean(known?.review.plies.some((ply) => ply.advice));
  };
  const begin = () => {
    wanted = study.line;
    study.set({ review: "1" });
  };
  study.watch(() => {
    // A review repeats exactly, so the address need only say that there was one.
    if (study.settings.review && !study.reviews.has(study.rule)) wanted ??= study.hasGame ? study.game : study.line;
    const line = wanted;
    if (!line) return errand.stop();
    /** @type {(review: Review | null, rule: Rule) => void} */
    const take = (review, rule) => {
      wanted = null;
      if (review) study.addReview(review, line, rule);
    };
    /** @param {string} cause */
    const refused = (cause) => {
      wanted = null;
      study.settings.review = "";
      study.notice = sentence(cause);
    };
    errand.ask(String(line.at(-1)?.id), () => lineForServer(study, line), take, refused);
  });
  return () => {
    if (wanted) return [`Reviewing ${wanted.length - 1} plies, at about ten a second…`];
    const label = study.line === study.game ? "Review the game" : "Review this line";
    return isReviewed() ? [] : [button("review", label, begin, { id: "review", class: "main", disabled: study.line.length < 2 })];
  };
}

/** @type {(move: Ply, attempt: Attempt) => string} */
function attemptText(move, { tried, best, holds }) {
  const [point, reply] = tried.line;
  if (holds && point === best.line[0]) return `Yes: ${point} holds. It is the best move that was found.`;
  if (holds && tried.chance === 1) return `Yes: ${point} holds. It is a proven win.`;
  const compared = `about ${chanceText(tried.chance)}, and the best move ${best.chance === 1 ? "wins by force" : chanceText(best.chance)}`;
  if (holds) return `Yes: ${point} holds. It keeps ${compared}.`;
  const answer = reply ? ` ${SIDES[move.turn]} answers ${reply}.` : "";
  return `No: ${point} ${tried.chance === 0 ? "loses by force" : `keeps ${compared}`}.${answer} Undo, and try another.`;
}

/**
 * @param {Study} study
 * @param {() => Child[]} reviewTools
 */
function startRetry(study, reviewTools) {
  const errand = new Errand(study, "attempt");
  /** @type {Map<Ply, {text: string, holds: boolean}>} */
  const verdicts = new Map();
  /** The marked move that is tried again, while the cursor is before it or on a move in its place. */
  const target = () => {
    const move = markedMoves(study).find((marked) => String(marked.done) === study.settings.retry);
    return move?.parent && [study.cursor, study.cursor.parent].includes(move.parent) ? move : undefined;
  };
  /** @param {Ply | undefined} move */
  const begin = (move) => {
    Object.assign(study.settings, { retry: String(move?.done ?? ""), play: "" });
    goBefore(study, move);
  };
  /** @type {(move: Ply) => Child[]} */
  const tools = (move) => [
    button(`${move.id}`, "Once more", () => begin(move), { id: "once-more" }),
    button(`${move.id}`, "Show the answer", () => reveal(move), { id: "show-answer" }),
    button(`${move.id}`, "Next marked move", () => begin(nextMark(study, move.done - 1)), { id: "next-try" }),
  ];
  /** @param {Ply} move */
  const reveal = (move) => {
    study.settings.retry = "";
    goBefore(study, move);
  };
  /** @type {(move: Ply, before: Ply) => string} */
  const prompt = (move, before) => {
    const tried = study.cursor;
    const { review } = study.facts(move);
    const blame = review?.mark && MARKS[review.mark].name;
    if (tried === before) return `${SIDES[move.player]} played ${move.point ?? "a pass"} (${blame}). Find a better move.`;
    if (tried === move) return `No: ${move.point} is the move that was played (${blame}). Step back, and try another.`;
    const { point } = tried;
    const known = verdicts.get(tried);
    if (known || !point) return known?.text ?? "";
    const best = review?.advice?.points[0] ?? (review?.proof?.[0] === "win" ? review.proof[1].points[0] : null) ?? null;
    errand.ask(
      String(tried.id),
      () => ({ place: placeOf(study, before), tried: point, best }),
      (attempt) => verdicts.set(tried, { text: attemptText(move, attempt), holds: attempt.holds }),
      (cause) => verdicts.set(tried, { text: sentence(cause), holds: false }),
    );
    return `Weighing ${point}…`;
  };

  study.hooks.besideMarks.push((move) => button(String(move.id), "Try again", () => begin(move), { class: "retry" }));
  study.hooks.hides.push(() => (target() && !verdicts.get(study.cursor)?.holds ? "hints" : null));
  study.hooks.statuses.push(() => {
    const move = target();
    return move?.parent ? prompt(move, move.parent) : "";
  });
  study.hooks.clicks.push((point) => {
    const before = target()?.parent;
    // After a miss, a click is the next try.
    if (!before || before === study.cursor || verdicts.get(study.cursor)?.holds) return false;
    study.go(before);
    clickPoint(study, point);
    return true;
  });
  study.watch(() => {
    const move = target();
    if (!move) errand.stop();
    if (!move && study.reviews.has(study.rule)) study.settings.retry = "";
    refill(part("mark-tools"), move ? tools(move) : reviewTools());
  });
}
