// gobang-scn: each player's totals over some games.
/* global BOTH_SIDES, other */
/* exported totalsOf */
"use strict";

/**
 * @typedef {object} Totals
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} unknown the games with no result
 * @property {number} marks
 */

/** @type {(games: Entry[], usualName: (spelling: string) => string) => Totals[]} */
function totalsOf(games, usualName) {
  /** @type {Map<string, Totals>} */
  const players = new Map();
  for (const game of games) {
    BOTH_SIDES.forEach((side, place) => {
      const name = usualName(game[side]);
      const player = players.get(name) ?? { name, games: 0, wins: 0, draws: 0, losses: 0, unknown: 0, marks: 0 };
      player.games += 1;
      player.wins += Number(game.result === side);
      player.draws += Number(game.result === "draw");
      player.losses += Number(game.result === other(side));
      player.unknown += Number(game.result === null);
      player.marks += game.marks?.[place] ?? 0;
      if (name) players.set(name, player);
    });
  }
  return [...players.values()];
}
