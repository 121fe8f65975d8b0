// gobang-scn: the values below each move on the board, and the replies that make up a count.
/* global placeOf, isOpen, Errand, part, button, refill, tableOf, rowOf, SIDES, other, mText, countText, explainSign,
   bindSwitch, shownTab */
/* exported amountLabel, startMap */
"use strict";

/** @typedef {"m" | "scn" | "rise" | "fall"} Measure */

/** @type {Measure[]} */
const MEASURES = ["scn", "m", "rise", "fall"];
const MEASURE_NAMES = { m: "M", scn: "SCN", rise: "Rise", fall: "Fall" };

/** @type {(study: Study) => Measure} */
const measureOf = (study) => MEASURES.find((measure) => measure === study.settings.map) ?? "scn";

/** @type {(study: Study, move: MapMove, measure: Measure) => number} */
function amountOf(study, move, measure) {
  const amount = measure === "m" ? move.m : move[measure][measure === "scn" ? study.threshold : study.margin];
  return amount === "inf" ? Infinity : amount;
}

/** @type {(amount: number, measure: Measure) => string} */
const amountText = (amount, measure) => (measure === "m" ? mText(amount) : countText(amount === Infinity ? "inf" : amount));

/** @type {(amount: number, measure: Measure) => string} short enough for a point */
function amountLabel(amount, measure) {
  const text = amountText(amount, measure);
  if (Math.abs(amount) < 1000 || Number.isNaN(Number(text))) return text;
  return amount.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 2 }).toLowerCase();
}

/**
 * How a node's value comes from its moves'. The player to move needs one good move, and the opponent
 * one good reply; to move M the other way, every one of them must change.
 * @type {(measure: Measure, areReplies: boolean) => "greatest" | "least" | "sum"}
 */
function combinationOf(measure, areReplies) {
  if (measure === "m") return areReplies ? "least" : "greatest";
  return (measure === "fall") === areReplies ? "least" : "sum";
}

/**
 * The moves that make up the value first.
 * @param {Study} study
 * @param {MapMove[]} moves
 * @param {boolean} areReplies
 */
function weighMoves(study, moves, areReplies) {
  const measure = measureOf(study);
  const combination = combinationOf(measure, areReplies);
  const amounts = moves.map((move) => amountOf(study, move, measure));
  const total = { greatest: Math.max(...amounts), least: Math.min(...amounts), sum: amounts.reduce((a, b) => a + b, 0) }[
    combination
  ];
  const weighed = moves.map((move, place) => {
    const amount = amounts[place];
    return { move, amount, counts: combination === "sum" ? amount > 0 : amount === total };
  });
  const sign = combination === "least" ? 1 : -1;
  weighed.sort((a, b) => (a.amount === b.amount ? 0 : sign * (a.amount - b.amount)));
  return { measure, combination, total, weighed };
}

/** @type {(study: Study, moves: MapMove[], candidate: Point | null) => string} */
function mapText(study, moves, candidate) {
  if (!moves.length) return candidate ? `The search ends with ${candidate}, so it has no replies.` : "There is no move.";
  const { measure, combination, total, weighed } = weighMoves(study, moves, candidate !== null);
  const { thresholds, margins } = study.page.search;
  const mover = SIDES[study.cursor.turn];
  const opponent = SIDES[other(study.cursor.turn)];
  const name = { m: "M", scn: `SCN at ${thresholds[study.threshold]}`, rise: "rise", fall: "fall" }[measure];
  const aim = {
    m: "",
    scn: `for M to reach ${thresholds[study.threshold]}`,
    rise: `for M to rise by ${margins[study.margin]}`,
    fall: `for M to fall by ${margins[study.margin]}`,
  }[measure];
  const counting = weighed.filter((one) => one.counts).map((one) => amountText(one.amount, measure));
  const terms = counting.length > 1 && counting.length <= 12 ? ` (${counting.join(" + ")})` : "";
  const kind = candidate ? "reply" : "move";
  const reason = {
    greatest: `the greatest of the moves', since ${mover} chooses`,
    least: candidate
      ? `the least of the replies', since ${opponent} chooses`
      : `the least of the moves', since one good move is enough`,
    sum: `the sum of the ${candidate ? "replies'" : "moves'"}${terms}, since every ${kind} that stands in the way must change`,
  }[combination];
  const meaning =
    measure === "m"
      ? `Each number is the score that ${mover} can force after that ${kind}, within the search's depth.`
      : `Each number counts the positions at the end of the search, below that ${kind}, whose scores would have to change ${aim}.`;
  const invitation = candidate ? "" : " Click a move to see its replies. The best number here need not be a good move.";
  return `${candidate ? `After ${candidate}, ` : ""}${mover}'s ${name} is ${amountText(total, measure)}: ${reason}. ${meaning}${invitation}`;
}

/** @type {(study: Study, moves: MapMove[], candidate: Point | null, choose: (point: Point) => void) => HTMLElement} */
function mapTable(study, moves, candidate, choose) {
  const rows = weighMoves(study, moves, candidate !== null).weighed.map(({ move, counts }, rank) => {
    const key = `${study.cursor.id} ${candidate}`;
    const name = button(key, move.point, () => choose(move.point), { class: "link", tabindex: rank < 3 ? 0 : -1 });
    const amounts = MEASURES.map((measure) => amountText(amountOf(study, move, measure), measure));
    return rowOf([name, ...amounts], { class: counts && "counts" });
  });
  return tableOf([candidate ? "Reply" : "Move", ...MEASURES.map((measure) => MEASURE_NAMES[measure])], rows);
}

/** @param {Study} study */
function startMap(study) {
  const errand = new Errand(study, "map");
  /** @type {{ply: Ply, point: Point} | null} */
  let chosen = null;
  /** @type {{key: string, moves: MapMove[]} | null} */
  let answered = null;
  const isShown = () => shownTab(study) === "map" && !study.hidesHints && isOpen(study, study.cursor);
  const candidate = () => (chosen?.ply === study.cursor ? chosen.point : null);
  const key = () => `${study.rule} ${study.cursor.id} ${candidate()}`;
  const moves = () => (isShown() && answered?.key === key() ? answered.moves : null);
  /** @param {Point | null} point */
  const select = (point) => {
    chosen = point ? { ply: study.cursor, point } : null;
    study.changed();
  };
  /** @param {Point} point */
  const choose = (point) => {
    const first = candidate();
    if (first) study.play(point === first ? [first] : [first, point]);
    else select(point);
  };

  bindSwitch(study, "map-value", "map", () => measureOf(study));
  study.watch(() => {
    if (chosen?.ply !== study.cursor) chosen = null;
    const asked = key();
    const point = candidate();
    const known = moves();
    if (!isShown()) errand.stop();
    else
      errand.ask(
        asked,
        () => ({ place: placeOf(study, study.cursor), candidate: point }),
        (found) => (answered = { key: asked, moves: found }),
      );
    refill(part("map-text"), [
      known ? mapText(study, known, point) : isShown() ? "Searching…" : "There is no move to make here.",
    ]);
    refill(part("map-moves"), known?.length ? [mapTable(study, known, point, choose)] : []);
    const tools = point
      ? [button(asked, "All moves", () => select(null)), button(asked, `Play ${point}`, () => study.play([point]))]
      : [];
    refill(part("map-tools"), tools);
  });
  study.hooks.clicks.push((point) => {
    const isOnTheMap = point === candidate() || Boolean(moves()?.some((move) => move.point === point));
    const isTaken = isShown() && (isOnTheMap || candidate() !== null);
    if (isTaken && isOnTheMap) choose(point);
    else if (isTaken) select(null);
    return isTaken;
  });
  study.hooks.signs.push(() => {
    if (!isShown()) return null;
    const point = candidate();
    const { measure, weighed } = weighMoves(study, moves() ?? [], point !== null);
    const signs = weighed.map(({ move, amount, counts }) => ({
      point: move.point,
      kind: `mapped${counts ? " counts" : ""}`,
      label: amountLabel(amount, measure),
    }));
    return point ? [...signs, { point, kind: `stone ${study.cursor.turn} varied` }] : signs;
  });
  explainSign("mapped counts", "In the map, a move or a reply that makes up the value; k is a thousand.", "18");
  explainSign("mapped", "One that does not.", "240");
}
