// gobang-scn: the list of games, and the players' totals.
/* global byId, html, pageData, other, resultText */
"use strict";

/**
 * @template T
 * @typedef {object} Column
 * @property {string} name
 * @property {(row: T) => string | number} value
 * @property {(row: T) => Node | string} [cell] what is shown, if not the value
 * @property {boolean} [isWide] left out on a phone
 */

/** @typedef {{name: string, games: number, wins: number, draws: number, losses: number, marks: number}} Totals */

(() => {
  /** Only so many rows are in the page at first, which keeps it quick. */
  const PAGE = 100;
  const { games, method, hasMarks } = /** @type {Index} */ (pageData());
  const [search, shortest, longest] = ["search", "shortest", "longest"].map((id) => byId(id, HTMLInputElement));
  const result = byId("result", HTMLSelectElement);
  const collator = new Intl.Collator(undefined, { numeric: true });
  /** @type {(text: string) => string} */
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const texts = games.map((game) => folded([game.black, game.white, game.event, game.date, game.opening].join("\n")));
  const view = { showsPlayers: false, column: 0, direction: 1, rows: PAGE };

  /** @type {(game: Game, text: string) => Node | string} */
  const link = (game, text) => text && html("a", { href: `games/${game.number}.html` }, text);

  /** @type {Column<Game>[]} */
  const gameColumns = [
    { name: "Game", value: (game) => game.number, cell: (game) => link(game, String(game.number)) },
    { name: "Black", value: (game) => game.black, cell: (game) => link(game, game.black) },
    { name: "White", value: (game) => game.white, cell: (game) => link(game, game.white) },
    { name: "Result", value: resultText },
    { name: "Plies", value: (game) => game.plies },
    { name: "Event", value: (game) => game.event, isWide: true },
    { name: "Date", value: (game) => game.date, isWide: true },
    { name: "Opening", value: (game) => game.opening, isWide: true },
  ];

  /** @type {Column<Totals>[]} */
  const playerColumns = [
    { name: "Player", value: (player) => player.name, cell: gamesButton },
    { name: "Games", value: (player) => player.games },
    { name: "Wins", value: (player) => player.wins },
    { name: "Draws", value: (player) => player.draws },
    { name: "Losses", value: (player) => player.losses },
  ];
  if (hasMarks) {
    gameColumns.push({ name: "Marked", value: (game) => game.marks[0] + game.marks[1], isWide: true });
    playerColumns.push({ name: "Marked moves", value: (player) => player.marks, isWide: true });
  }

  /** @param {Totals} player */
  function gamesButton({ name }) {
    const button = html("button", { type: "button" }, name);
    button.addEventListener("click", () => {
      search.value = name;
      switchTo(false);
      search.focus();
    });
    return button;
  }

  function chosenGames() {
    const words = folded(search.value).split(/\s+/);
    const [least, most] = [Number(shortest.value), Number(longest.value) || Infinity];
    return games.filter(
      (game, place) =>
        words.every((word) => texts[place].includes(word)) &&
        ["any", game.result ?? ""].includes(result.value) &&
        game.plies >= least &&
        game.plies <= most,
    );
  }

  /** @param {Game[]} chosen */
  function totals(chosen) {
    /** @type {Map<string, Totals>} */
    const players = new Map();
    for (const game of chosen) {
      /** @type {Side[]} */ (["black", "white"]).forEach((side, place) => {
        const player = players.get(game[side]) ?? { name: game[side], games: 0, wins: 0, draws: 0, losses: 0, marks: 0 };
        player.games += 1;
        player.wins += Number(game.result === side);
        player.draws += Number(game.result === "draw");
        player.losses += Number(game.result === other(side));
        player.marks += game.marks[place];
        if (player.name) players.set(player.name, player);
      });
    }
    return [...players.values()];
  }

  /**
   * @template T
   * @param {T[]} rows
   * @param {Column<T>[]} columns
   */
  function showTable(rows, columns) {
    const key = columns[view.column].value;
    rows.sort((first, second) => {
      const [a, b] = [key(first), key(second)];
      return view.direction * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
    });
    const classes = columns.map(({ value, isWide }) => ({
      class: `${rows.length && typeof value(rows[0]) === "number" ? "number" : ""} ${isWide ? "wide" : ""}`,
    }));
    const heads = columns.map(({ name }, place) => {
      const button = html("button", { type: "button", id: `sort-${place}` }, name);
      button.addEventListener("click", () => {
        change({ column: place, direction: view.column === place ? -view.direction : 1 });
        byId(button.id, HTMLElement).focus();
      });
      const order = place !== view.column ? "none" : view.direction > 0 ? "ascending" : "descending";
      return html("th", { ...classes[place], scope: "col", "aria-sort": order }, button);
    });
    /** @type {(row: T) => HTMLElement} */
    const line = (row) =>
      html("tr", {}, ...columns.map(({ cell, value }, place) => html("td", classes[place], cell?.(row) ?? String(value(row)))));
    byId("header", HTMLElement).replaceChildren(...heads);
    byId("rows", HTMLElement).replaceChildren(...rows.slice(0, view.rows).map(line));
    byId("more", HTMLElement).hidden = rows.length <= view.rows;
  }

  /** @param {Partial<typeof view>} changes */
  function change(changes) {
    Object.assign(view, { rows: PAGE }, changes);
    const chosen = chosenGames();
    if (view.showsPlayers) showTable(totals(chosen), playerColumns);
    else showTable(chosen, gameColumns);
    byId("count", HTMLElement).textContent = `${chosen.length} of ${games.length} games`;
    byId("show-games", HTMLElement).setAttribute("aria-pressed", String(!view.showsPlayers));
    byId("show-players", HTMLElement).setAttribute("aria-pressed", String(view.showsPlayers));
  }

  /** @param {boolean} showsPlayers */
  function switchTo(showsPlayers) {
    change(showsPlayers ? { showsPlayers, column: 1, direction: -1 } : { showsPlayers, column: 0, direction: 1 });
  }

  byId("method", HTMLElement).textContent = `Analysed by gobang-scn: ${method}.`;
  for (const input of [search, result, shortest, longest]) input.addEventListener("input", () => change({}));
  byId("show-games", HTMLElement).addEventListener("click", () => switchTo(false));
  byId("show-players", HTMLElement).addEventListener("click", () => switchTo(true));
  byId("more", HTMLElement).addEventListener("click", () => change({ rows: view.rows + 5 * PAGE }));
  // Coming back from a game, the browser restores the inputs only after the script has run.
  addEventListener("pageshow", () => setTimeout(() => change({ rows: view.rows })));
  change({});
})();
