// gobang-scn: fetches what is not known yet of the line, the cursor's position first.
/* global raiseAlarm, lineForServer, placeOf, isOpen, Errand, part, chanceText, explainSign */
/* exported startLiveValues, startLiveAdvice */
"use strict";

/** One question takes so many positions, so that the curves grow while a deep search works. */
const VALUES_AT_ONCE = 24;

/** @type {(study: Study, ply: Ply) => boolean} */
function lacksValues(study, ply) {
  const { scene, fault, values } = study.facts(ply);
  return !fault && (!scene || (!scene.outcome && values?.rise.length !== study.page.search.margins.length));
}

/** @type {(study: Study, line: Ply[], from: number, answer: ValuesAnswer, rule: Rule) => void} */
function takeValues(study, line, from, answer, rule) {
  if (JSON.stringify(answer.search) !== JSON.stringify(study.page.search)) {
    raiseAlarm("The server now has other settings than this page. Reload it; your variations stay.");
    return;
  }
  line.forEach((ply, done) => {
    const facts = study.facts(ply, rule);
    facts.scene = answer.scenes[done];
    if (!facts.scene) facts.fault = answer.fault ?? "";
    const values = answer.values[done - from];
    // Saved values may know more of the win chance, and lack only these.
    if (values) facts.values = { ...values, ...facts.values, rise: values.rise, fall: values.fall };
  });
}

/** @param {Study} study */
function startLiveValues(study) {
  const errand = new Errand(study, "values");
  // It comes before all drawing, so that the server works meanwhile.
  study.listeners.unshift(() => {
    const { cursor } = study;
    const urgent = [cursor, cursor.parent].find((ply) => ply && lacksValues(study, ply));
    const first = urgent ?? [...study.line, ...study.game].find((ply) => lacksValues(study, ply));
    if (!first) return errand.stop();
    const line = study.line[first.done] === first ? study.line : study.game;
    const from = first.done;
    const to = urgent ? from : from + VALUES_AT_ONCE - 1;
    errand.ask(
      `${first.id} ${to}`,
      () => ({ line: lineForServer(study, line), from, to }),
      (answer, rule) => takeValues(study, line, from, answer, rule),
    );
  });
}

/**
 * Two looks at the cursor's position, one at each other for the curve, and then the longest.
 * @type {(study: Study) => Ply | undefined}
 */
function nextToAdvise(study) {
  const { cursor } = study;
  const { advice } = study.facts(cursor);
  const wantsMore = isOpen(study, cursor) && !advice?.isLast;
  if (wantsMore && (advice?.looks ?? 0) < 2) return cursor;
  const unseen = study.line.find((ply) => isOpen(study, ply) && !study.facts(ply).advice && study.chanceAt(ply) === undefined);
  return unseen ?? (wantsMore ? cursor : undefined);
}

/** @param {Study} study */
function startLiveAdvice(study) {
  const errand = new Errand(study, "advice");
  study.watch(() => {
    const ply = study.hidesValues ? undefined : nextToAdvise(study);
    part("lines").classList.toggle("thinking", ply !== undefined);
    if (!ply) return errand.stop();
    const looks = study.facts(ply).advice?.looks ?? 0;
    errand.ask(
      `${ply.id} ${looks}`,
      () => ({ place: placeOf(study, ply), looks }),
      (answer, rule) => (study.facts(ply, rule).advice = answer),
    );
  });
  /** @type {(chance: number) => string} */
  const label = (chance) =>
    chance === 0 || chance === 1 ? chanceText(chance) : `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
  study.hooks.signs.push(() =>
    (study.facts(study.cursor).advice?.choices ?? []).map(({ line, chance }, rank) => {
      const kind = chance === 0 ? "choice lost" : rank === 0 ? "choice first" : "choice";
      return { point: line[0], kind, label: label(chance) };
    }),
  );
  explainSign(
    "choice first",
    "The engine's best move, with its chance. It looks deeper while a bar moves under its lines.",
    "61%",
  );
  explainSign("choice", "Its next best moves.", "55%");
  explainSign("choice lost", "A move that is proven to lose.", "lost");
}
