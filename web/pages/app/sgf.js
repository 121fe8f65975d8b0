// gobang-scn: the tree as SGF. It is written here, so that it can be saved when the server has gone.
/* global BOTH_SIDES, coordinates */
/* exported sgfOf */
"use strict";

const SGF_RESULTS = { black: "B+", white: "W+", draw: "0" };
const SGF_SIDES = { black: "B", white: "W" };

/** @type {(name: string, value: string | undefined) => string} */
const sgfProperty = (name, value) => (value ? `${name}[${value.replace(/[\\\][]/g, "\\$&")}]` : "");

/** @type {(study: Study) => string} */
function sgfOf(study) {
  const { entry, line } = study.sheet;
  const { width, height, k, stones } = line.start;
  /** @type {(point: Point | null) => string} */
  const place = (point) => `[${point ? String.fromCharCode(...coordinates(point, height).map((step) => 97 + step)) : ""}]`;
  /** @type {(side: Side) => string} */
  const setup = (side) => {
    const own = stones.filter((stone) => stone[1] === side);
    return own.length ? `A${SGF_SIDES[side]}${own.map((stone) => place(stone[0])).join("")}` : "";
  };
  /** @type {(ply: Ply) => string} */
  const below = (ply) => {
    const branches = ply.children.map((child) => {
      const mark = study.reviewOf(child)?.mark;
      return `;${SGF_SIDES[child.player]}${place(child.point)}${mark ? (mark === "mistake" ? "DO[]" : "BM[1]") : ""}${below(child)}`;
    });
    // An empty first branch keeps the moves after a game's end out of the game.
    if (study.hasGame && ply === study.game.at(-1) && branches.length) branches.unshift(";");
    return branches.length > 1 ? branches.map((branch) => `(${branch})`).join("") : branches.join("");
  };
  const root = [
    `GM[4]FF[4]CA[UTF-8]AP[gobang-scn]SZ[${width === height ? width : `${width}:${height}`}]RU[${study.rule}]`,
    sgfProperty("KROW", k === 5 ? "" : String(k)),
    sgfProperty("PB", entry.black),
    sgfProperty("PW", entry.white),
    sgfProperty("EV", entry.event),
    sgfProperty("DT", entry.day ?? /^\d{4}-\d\d-\d\d$/.exec(entry.date)?.[0]),
    sgfProperty("DATE", /^\d{4}-\d\d-\d\d$/.test(entry.date) ? "" : entry.date),
    sgfProperty("RE", entry.result ? SGF_RESULTS[entry.result] : ""),
    sgfProperty("PL", stones.length ? SGF_SIDES[study.root.turn] : ""),
    ...BOTH_SIDES.map(setup),
  ];
  return `(;${root.join("")}${below(study.root)})\n`;
}
