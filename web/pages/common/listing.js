// gobang-scn: which games a list shows, and in what order. A game's page follows the same list.
/* global html, BOTH_SIDES, resultText */
/* exported receiveList, loadList, usualNames, filtersOf, GAME_ORDERS, sortedBy, keptGames, listedGames */
"use strict";

/** @type {(list: GameList) => void} */
let deliverList = () => {};

/**
 * The list's script calls this.
 * @param {string} json
 */
function receiveList(json) {
  deliverList(JSON.parse(json));
}

/** @type {(path: string) => Promise<GameList>} */
function loadList(path) {
  return new Promise((resolve, reject) => {
    deliverList = resolve;
    const script = html("script", { src: path });
    script.addEventListener("error", reject);
    document.head.append(script);
  });
}

/** The traditional and Japanese characters in the openings' names, each before its simplified one. */
const OPENING_SCRIPTS = "殘残 雲云 長长 峽峡 恆恒 嵐岚 銀银 遊游 渓溪 疎疏".split(" ");
const OTHER_SCRIPT = new RegExp(`[${OPENING_SCRIPTS.map((pair) => pair[0]).join("")}]`, "g");
const collator = new Intl.Collator(undefined, { numeric: true });
/** @type {WeakMap<Entry, string>} */
const searchedTexts = new WeakMap();

/** @type {(text: string) => string} */
function folded(text) {
  const plain = text.normalize("NFKC").toLowerCase();
  return plain.replace(OTHER_SCRIPT, (sign) => OPENING_SCRIPTS.find((pair) => pair[0] === sign)?.[1] ?? sign);
}

/** @type {(game: Entry) => string} */
function searchedText(game) {
  const text = searchedTexts.get(game) ?? folded([game.black, game.white, game.event, game.date, game.day].join("\n"));
  searchedTexts.set(game, text);
  return text;
}

/**
 * An opening's code or name matches only whole. Any other word may be part of a name, an event or a
 * date, or the start of an opening's name.
 * @param {string} word
 * @param {string[]} openings
 * @returns {(game: Entry) => boolean}
 */
function wordTest(word, openings) {
  /** @type {(opening: string) => string[]} */
  const namesOf = (opening) => folded(opening).split(" ");
  const named = openings.find((opening) => namesOf(opening).includes(word));
  if (named) {
    const asWord = new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`, "u");
    return (game) => game.opening === named || asWord.test(searchedText(game));
  }
  const begun = openings.filter((opening) =>
    namesOf(opening)
      .slice(1)
      .some((name) => name.startsWith(word)),
  );
  return (game) => begun.includes(game.opening) || searchedText(game).includes(word);
}

/** @type {(list: GameList) => (spelling: string) => string} gives each player one name */
function usualNames(list) {
  const names = new Map(list.aliases);
  return (spelling) => names.get(spelling) ?? spelling;
}

/**
 * @typedef {object} Filter
 * @property {string[]} keys its part of the address
 * @property {string} phrase
 * @property {(game: Entry) => boolean} keeps
 */

/** @type {(list: GameList, state: State) => Filter[]} */
function filtersOf(list, { q = "", player = "", result = "", from = "", to = "" }) {
  /** @type {Filter[]} */
  const filters = [];
  const tests = (folded(q).match(/\S+/g) ?? []).map((word) => wordTest(word, list.openings));
  if (tests.length) {
    filters.push({ keys: ["q"], phrase: `the search for “${q.trim()}”`, keeps: (game) => tests.every((test) => test(game)) });
  }
  if (player) {
    const usual = usualNames(list);
    /** @type {(game: Entry) => boolean} */
    const keeps = (game) => BOTH_SIDES.some((side) => usual(game[side]) === usual(player));
    filters.push({ keys: ["player"], phrase: `the player ${player}`, keeps });
  }
  if (result) {
    const wanted = ["black", "white", "draw"].includes(result) ? /** @type {Outcome} */ (result) : null;
    filters.push({ keys: ["result"], phrase: `the result “${resultText(wanted)}”`, keeps: (game) => game.result === wanted });
  }
  if (from || to) {
    const least = Number(from);
    const most = to ? Number(to) : Infinity;
    const phrase = `the length of ${[from && `at least ${from}`, to && `at most ${to}`].filter(Boolean).join(" and ")} plies`;
    filters.push({ keys: ["from", "to"], phrase, keeps: (game) => game.plies >= least && game.plies <= most });
  }
  return filters;
}

/**
 * A date that names no single day sorts by its year and, where that follows the year, its month.
 * @param {Entry} game
 */
function dateKey({ day, date }) {
  const [, year, month] = /(?<!\d)([12]\d{3})(?!\d)(?:[-./年](\d\d?))?/.exec(day ? "" : date.normalize("NFKC")) ?? [];
  return day ?? (year ? `${year}-${(month ?? "0").padStart(2, "0")}-00` : "");
}

/** @type {Record<string, (game: Entry) => string | number>} */
const GAME_ORDERS = {
  game: (game) => game.number,
  black: (game) => game.black,
  white: (game) => game.white,
  result: (game) => game.result ?? "",
  plies: (game) => game.plies,
  marked: ({ marks }) => (marks ? marks[0] + marks[1] : ""),
  date: dateKey,
  opening: (game) => game.opening,
  rule: (game) => game.rule,
  event: (game) => game.event,
};

/**
 * Rows that lack the value come last in both directions.
 * @template T
 * @param {T[]} rows
 * @param {(row: T) => string | number} key
 * @param {boolean} descends
 * @returns {T[]}
 */
function sortedBy(rows, key, descends) {
  // Few values differ, and collating is slow.
  /** @type {Map<string | number, T[]>} */
  const groups = new Map();
  for (const row of rows) {
    const value = key(row);
    if (!groups.get(value)?.push(row)) groups.set(value, [row]);
  }
  const values = [...groups.keys()].filter((value) => value !== "");
  values.sort((a, b) => (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b))));
  if (descends) values.reverse();
  return [...values, ""].flatMap((value) => groups.get(value) ?? []);
}

/** @type {(list: GameList, filters: Filter[]) => Entry[]} */
const keptGames = (list, filters) => list.games.filter((game) => filters.every((filter) => filter.keeps(game)));

/** @type {(list: GameList, state: State) => Entry[]} */
function listedGames(list, state) {
  const key = Object.hasOwn(GAME_ORDERS, state.sort) ? GAME_ORDERS[state.sort] : GAME_ORDERS.game;
  return sortedBy(keptGames(list, filtersOf(list, state)), key, state.order === "down");
}
