// gobang-scn: the board of a game's page.
/* global svg, other */
/* exported drawBoard */
"use strict";

/**
 * The stones after so many plies, each with its colour and its move's number.
 * @param {Review} review
 * @param {number} done
 */
function stonesAfter(review, done) {
  const stones = new Map(review.setup.map(([point, side]) => [point, { side, label: "" }]));
  review.plies.slice(0, done).forEach((ply, index) => {
    for (const point of ply.captured) stones.delete(point);
    if (ply.move) stones.set(ply.move, { side: ply.player, label: String(index + 1) });
  });
  return stones;
}

/**
 * @param {SVGSVGElement} board
 * @param {Review} review
 * @param {number} done the plies that have been played
 * @param {boolean} showsLine
 */
function drawBoard(board, review, done, showsLine) {
  const { width, height } = review;
  /** @type {(point: string, name: string, ...children: SVGElement[]) => SVGElement} */
  const at = (point, name, ...children) => {
    const [x, y] = [point.charCodeAt(0) - 97, height - Number(point.slice(1))];
    return svg("g", { class: name, "data-point": point, transform: `translate(${x} ${y})` }, ...children);
  };
  const parts = [svg("rect", { class: "wood", x: -0.6, y: -0.6, width: width + 0.2, height: height + 0.2, rx: 0.15 })];
  for (let x = 0; x < width; x++) {
    parts.push(svg("path", { class: "grid", d: `M${x} 0V${height - 1}` }));
    parts.push(svg("text", { class: "label", x, y: height - 0.05 }, String.fromCharCode(97 + x)));
  }
  for (let y = 0; y < height; y++) {
    parts.push(svg("path", { class: "grid", d: `M0 ${y}H${width - 1}` }));
    parts.push(svg("text", { class: "label", x: -0.95, y }, String(height - y)));
  }
  for (const [point, { side, label }] of stonesAfter(review, done)) {
    const latest = label === String(done) ? " latest" : "";
    parts.push(at(point, `stone ${side}${latest}`, svg("circle", { r: 0.46 }), svg("text", {}, label)));
  }
  const ply = review.plies.at(done);
  for (const point of ply?.forbidden ?? review.forbiddenAtEnd) {
    parts.push(at(point, "foul", svg("path", { d: "M-.25-.25l.5.5m0-.5l-.5.5" })));
  }
  if (ply?.move) parts.push(at(ply.move, "played", svg("circle", { r: 0.44 })));
  // Beside advice, the search's move would be a second and worse suggestion.
  const suggested = ply?.advice ? ply.advice.line.at(0) : ply?.best;
  const square = svg("rect", { x: -0.45, y: -0.45, width: 0.9, height: 0.9 });
  if (suggested) parts.push(at(suggested, ply?.advice ? "advice" : "best", square));
  if (showsLine && ply) {
    const line = ply.advice && ply.mark ? ply.advice.line : ply.line;
    line.forEach((point, index) => {
      const side = index % 2 === 0 ? ply.player : other(ply.player);
      parts.push(at(point, `line ${side}`, svg("circle", { r: 0.32 }), svg("text", {}, String(index + 1))));
    });
  }
  board.setAttribute("viewBox", `-1.3 -0.7 ${width + 1} ${height + 1}`);
  board.replaceChildren(...parts);
}
