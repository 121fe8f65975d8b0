// gobang-scn: the curves of a game's page.
/* global WIN, svg */
/* exported drawCharts */
"use strict";

/**
 * Heights run from 0 at the bottom to 1 at the top.
 * @typedef {object} Chart
 * @property {string} caption
 * @property {(ply: Ply) => number} height
 * @property {[number, string][]} ticks
 * @property {boolean} [isOneCurve]
 */

/** @returns {Chart} */
function chanceChart() {
  return {
    caption: "Black's win chance",
    height: ({ player, winChance }) => (player === "black" ? (winChance ?? 0) : 1 - (winChance ?? 0)),
    ticks: [[0, "0%"], [0.5, "50%"], [1, "100%"]],
    isOneCurve: true,
  };
}

/** @returns {Chart} */
function adviceChart() {
  return {
    caption: "Black's chance with good play",
    height: ({ player, advice }) => (player === "black" ? (advice?.chance ?? 0) : 1 - (advice?.chance ?? 0)),
    ticks: [[0, "0%"], [0.5, "50%"], [1, "100%"]],
    isOneCurve: true,
  };
}

/**
 * Forced wins and losses lie beyond the scale, so that they do not flatten it.
 * @param {Ply[]} plies
 * @returns {Chart}
 */
function mChart(plies) {
  const finite = plies.map((ply) => ply.m).filter((m) => Math.abs(m) !== WIN);
  const [low, high] = [Math.min(0, ...finite), Math.max(1, ...finite)];
  /** @type {(m: number) => number} */
  const place = (m) => (m === WIN ? 1 : m === -WIN ? 0 : 0.16 + (0.68 * (m - low)) / (high - low));
  const marked = [low, high].filter((m) => Math.abs(place(m) - place(0)) > 0.13).concat(0);
  /** @type {[number, string][]} */
  const ticks = marked.map((m) => [place(m), m.toLocaleString("en")]);
  return { caption: "M (higher is better)", height: (ply) => place(ply.m), ticks: [[0, "loss"], ...ticks, [1, "win"]] };
}

/**
 * The scale is log(1 + SCN), with infinity beyond it.
 * @param {string} caption
 * @param {Scn[]} all the counts that the scale must hold
 * @param {(ply: Ply) => Scn} count
 * @returns {Chart}
 */
function countChart(caption, all, count) {
  const greatest = all.reduce((most, scn) => Math.max(+most, scn === "inf" ? 0 : scn), 10);
  /** @type {(scn: Scn) => number} */
  const place = (scn) => (scn === "inf" ? 1 : (0.84 * Math.log1p(scn)) / Math.log1p(+greatest));
  /** @type {[number, string][]} */
  const ticks = [[0, "0"], [1, "∞"]];
  const stride = +greatest > 1e5 ? 100 : 10;
  for (let tick = stride; tick <= +greatest; tick *= stride) ticks.push([place(tick), tick.toLocaleString("en")]);
  return { caption, height: (ply) => place(count(ply)), ticks };
}

/**
 * @param {Review} review
 * @param {Shown} shown
 * @returns {Chart[]}
 */
function countCharts({ plies, thresholds, margins }, { threshold, margin }) {
  const scns = plies.flatMap((ply) => ply.scn);
  const charts = [countChart(`SCN at T = ${thresholds[threshold]} (lower is better)`, scns, (ply) => ply.scn[threshold])];
  if (margins.length) {
    const moves = plies.flatMap((ply) => [...ply.rise, ...ply.fall]);
    charts.push(countChart(`Rise by ${margins[margin]}`, moves, (ply) => ply.rise[margin]));
    charts.push(countChart(`Fall by ${margins[margin]} (low: M is fragile)`, moves, (ply) => ply.fall[margin]));
  }
  return charts;
}

/**
 * Draws the charts, and returns what moves their cursors.
 * @param {HTMLElement} holder
 * @param {Review} review
 * @param {Shown} shown
 * @param {(done: number) => void} go
 * @returns {(done: number) => void}
 */
function drawCharts(holder, review, shown, go) {
  const { plies } = review;
  const [width, left, top, bottom] = [holder.clientWidth, 62, 28, 138];
  const step = (width - left - 14) / plies.length;
  /** @type {(done: number) => number} */
  const x = (done) => left + 6 + step * done;
  /** @type {(height: number) => number} */
  const y = (height) => bottom - height * (bottom - top);
  const plyStride = [1, 2, 5, 10, 20, 50, 100].find((stride) => stride * step > 34) ?? 500;

  /** @type {(chart: Chart) => SVGElement} */
  const draw = ({ caption, height, ticks, isOneCurve }) => {
    const image = svg("svg", { width, height: bottom + 22, role: "img", "aria-label": caption });
    image.append(svg("text", { class: "caption", x: left, y: 16 }, caption));
    for (const [level, label] of ticks) {
      image.append(svg("path", { class: "grid", d: `M${left} ${y(level)}H${width}` }));
      image.append(svg("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, label));
    }
    for (let ply = plyStride; ply <= plies.length; ply += plyStride) {
      image.append(svg("text", { x: x(ply - 1), y: bottom + 17, "text-anchor": "middle" }, String(ply)));
    }
    const points = plies.map((ply, done) => ({ ply, cx: x(done), cy: y(height(ply)) }));
    for (const side of isOneCurve ? ["black"] : ["black", "white"]) {
      const own = points.filter(({ ply }) => isOneCurve || ply.player === side);
      image.append(svg("polyline", { class: side, points: own.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }));
    }
    for (const { ply, cx, cy } of points) {
      if (!isOneCurve) image.append(svg("circle", { class: ply.player, cx, cy, r: step > 5 ? 3 : 1.5 }));
      if (ply.mark) image.append(svg("path", { class: "mark", d: `M${cx} ${top}l-4 -7h8z` }));
    }
    image.append(svg("path", { class: "cursor", d: `M0 ${top - 4}V${bottom + 4}` }));
    /** @type {(event: MouseEvent) => void} */
    const follow = (event) => go(Math.round((event.clientX - image.getBoundingClientRect().left - x(0)) / step));
    image.addEventListener("click", follow);
    image.addEventListener("pointermove", (event) => event.buttons === 1 && follow(event));
    return image;
  };

  const chance = plies.some((ply) => ply.winChance !== null) ? [chanceChart()] : [];
  if (plies.some((ply) => ply.advice)) chance.unshift(adviceChart());
  holder.replaceChildren(...[...chance, mChart(plies), ...countCharts(review, shown)].map(draw));
  return (done) => {
    for (const cursor of holder.querySelectorAll(".cursor")) cursor.setAttribute("transform", `translate(${x(done)})`);
  };
}
