// gobang-scn: which curves a line has, and their scales.
/* global WIN */
/* exported chartsOf */
"use strict";

/**
 * Heights run from 0 at the bottom to 1 at the top.
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} caption
 * @property {(ply: Ply) => number | undefined} height
 * @property {[number, string][]} ticks
 * @property {boolean} [isOneCurve]
 */

/**
 * @param {string} name
 * @param {string} caption
 * @param {(ply: Ply) => number | null | undefined} chance that of the player to move
 * @returns {Chart}
 */
function chanceChart(name, caption, chance) {
  /** @type {(ply: Ply) => number | undefined} */
  const height = (ply) => {
    const own = chance(ply) ?? undefined;
    return own === undefined || ply.turn === "black" ? own : 1 - own;
  };
  return {
    name,
    caption,
    height,
    ticks: [
      [0, "0%"],
      [0.5, "50%"],
      [1, "100%"],
    ],
    isOneCurve: true,
  };
}

/**
 * Forced wins and losses lie beyond the scale, so that they do not flatten it.
 * @param {number[]} all
 * @param {(ply: Ply) => number | undefined} value
 * @returns {Chart}
 */
function mChart(all, value) {
  const finite = all.filter((m) => Math.abs(m) !== WIN);
  const low = Math.min(0, ...finite);
  const high = Math.max(1, ...finite);
  /** @type {(m: number) => number} */
  const place = (m) => (m === WIN ? 1 : m === -WIN ? 0 : 0.17 + (0.66 * (m - low)) / (high - low));
  const marked = [low, high].filter((m) => Math.abs(place(m) - place(0)) > 0.16).concat(0);
  /** @type {[number, string][]} */
  const ticks = marked.map((m) => [place(m), m.toLocaleString("en")]);
  /** @type {(ply: Ply) => number | undefined} */
  const height = (ply) => {
    const m = value(ply);
    return m === undefined ? m : place(m);
  };
  return { name: "m", caption: "M (higher is better)", height, ticks: [[0, "loss"], ...ticks, [1, "win"]] };
}

/**
 * The scale is log(1 + SCN), with infinity beyond it.
 * @param {string} name
 * @param {string} caption
 * @param {Scn[]} all the counts that the scale must hold
 * @param {(ply: Ply) => Scn | undefined} count
 * @returns {Chart}
 */
function countChart(name, caption, all, count) {
  const greatest = all.reduce((/** @type {number} */ most, scn) => Math.max(most, scn === "inf" ? 0 : scn), 10);
  /** @type {(scn: Scn) => number} */
  const place = (scn) => (scn === "inf" ? 1 : (0.83 * Math.log1p(scn)) / Math.log1p(greatest));
  /** @type {[number, string][]} */
  const ticks = [
    [0, "0"],
    [1, "∞"],
  ];
  const stride = greatest > 1e5 ? 100 : 10;
  for (let tick = stride; tick <= greatest; tick *= stride) ticks.push([place(tick), tick.toLocaleString("en")]);
  /** @type {(ply: Ply) => number | undefined} */
  const height = (ply) => {
    const scn = count(ply);
    return scn === undefined ? scn : place(scn);
  };
  return { name, caption, height, ticks };
}

/** @type {(study: Study) => Chart[]} */
function chartsOf(study) {
  const { thresholds, margins } = study.page.search;
  const { threshold, margin } = study;
  /** @type {(ply: Ply) => PlyValues | undefined} */
  const of = (ply) => study.facts(ply).values;
  const all = [...study.game, ...study.line].flatMap((ply) => of(ply) ?? []);
  const scnCaption = `SCN at T = ${thresholds[threshold]} (lower is better)`;
  const charts = [];
  // A served page keeps room for what is still to come.
  if (study.isServed || study.sheet.review?.plies.some((ply) => ply.advice)) {
    charts.push(chanceChart("chance", "Black's chance with good play", (ply) => study.chanceAt(ply)));
  }
  if (study.isServed || all.some((values) => values.winChance !== null)) {
    const isAbsent = all.length > 0 && all.every((values) => values.winChance === null);
    charts.push(
      chanceChart(
        "win-chance",
        isAbsent ? "No win chance for these settings" : "Black's win chance",
        (ply) => of(ply)?.winChance,
      ),
    );
  }
  charts.push(
    mChart(
      all.map((values) => values.m),
      (ply) => of(ply)?.m,
    ),
  );
  charts.push(
    countChart(
      "scn",
      scnCaption,
      all.flatMap((values) => values.scn),
      (ply) => of(ply)?.scn[threshold],
    ),
  );
  if (margins.length) {
    const counts = all.flatMap((values) => [...values.rise, ...values.fall]);
    charts.push(countChart("rise", `Rise by ${margins[margin]}`, counts, (ply) => of(ply)?.rise[margin]));
    charts.push(countChart("fall", `Fall by ${margins[margin]} (low: M is fragile)`, counts, (ply) => of(ply)?.fall[margin]));
  }
  return charts;
}
