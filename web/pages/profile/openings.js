// gobang-scn: a player's repertoire as a tree, and the moves that cost most.
/* global spellState, html, tableOf, rowOf, SIDES, BOTH_SIDES, MARKS, other, percent, counted */
/* exported resultsText, repertoireSection, costliestSection */
"use strict";

/** @type {(results: Scoresheet) => string} */
const resultsText = ({ games, wins, draws, losses }) => `${counted(games, "game")}: ${wins} won, ${draws} drawn, ${losses} lost`;

/**
 * The moves that follow a line, each of which opens to those below it.
 * @param {Twig[]} twigs of one colour
 * @param {Point[]} line
 * @param {((line: Point[]) => string) | null} boardAddress
 * @returns {HTMLElement[]}
 */
function twigsAfter(twigs, line, boardAddress) {
  const below = twigs.filter(
    (twig) => twig.line.length > line.length && line.every((point, place) => twig.line[place] === point),
  );
  return below
    .filter((twig) => twig.line.length === line.length + 1)
    .map((twig) => {
      const name = `${twig.line.length}. ${twig.line.at(-1)}${twig.opening && ` ${twig.opening}`}`;
      const { games, wins, draws, losses } = twig.results;
      const [low, high] = (twig.score?.interval ?? []).map((end) => Math.round(100 * end));
      const score = twig.score ? `, ${Math.round(100 * twig.score.value)}% (${low}–${high})` : "";
      const results = `${counted(games, "game")}, +${wins} =${draws} −${losses}${score}`;
      const label = [
        boardAddress ? html("a", { href: boardAddress(twig.line) }, name) : html("b", {}, name),
        html("small", {}, results),
      ];
      const children = twigsAfter(below, twig.line, boardAddress);
      if (!children.length) return html("div", { class: "leaf" }, ...label);
      return html("details", { open: twig.line.length < 3 }, html("summary", {}, ...label), ...children);
    });
}

/** @type {(player: PlayerProfile, isServed: boolean) => HTMLElement} */
function repertoireSection({ name, size, repertoire }, isServed) {
  /** @type {(line: Point[]) => string} */
  const address = (line) =>
    `games/board.html#${spellState({ ply: String(line.length + 1), size, moves: line.join(""), tab: "explorer", opponent: name })}`;
  const trees = BOTH_SIDES.map((side) => {
    const twigs = twigsAfter(
      repertoire.filter((twig) => twig.side === side),
      [],
      isServed ? address : null,
    );
    return html("div", {}, html("h3", {}, `As ${SIDES[side]}`), ...(twigs.length ? twigs : ["No games."]));
  });
  const about = `Wins, draws and losses, then the score with its interval. Positions are matched by any order of moves and in any mirror
    image. After the third move, only what was played twice or more is shown.`;
  return html(
    "section",
    { class: "repertoire" },
    html("h2", {}, `Repertoire of ${name}`),
    html("p", { class: "muted" }, about),
    html("div", { class: "trees" }, ...trees),
  );
}

/** @type {(player: PlayerProfile) => HTMLElement[]} */
function costliestSection({ name, costliest }) {
  const rows = costliest.map(({ game, ply, side, opponent, played, mark, cost, advice }) => {
    const link = html("a", { href: `games/${game}.html#ply=${ply}` }, `Game ${game}, ply ${ply}`);
    return rowOf([
      link,
      `${SIDES[side]} against ${opponent || SIDES[other(side)]}`,
      `${played}: ${MARKS[mark].name}`,
      percent(cost),
      advice ?? "",
    ]);
  });
  const table = html("div", { class: "scroll" }, tableOf(["Position", "As", "Move", "Cost", "Better"], rows));
  return rows.length ? [html("section", { class: "costliest" }, html("h2", {}, `The moves that cost ${name} most`), table)] : [];
}
