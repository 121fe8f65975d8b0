// Which game this is, and the ways to the others.

import { parseState, spellState } from "../common/address.ts";
import { filled, html, part, refill } from "../common/dom.ts";
import { listedGames, loadList } from "../common/listing.ts";
import { SIDES, resultText, sentence } from "../common/words.ts";
import type { Side } from "../types.ts";
import type { Study } from "./study.ts";

function titleOf({ page, sheet: { entry } }: Study): string {
  if (page.home === "board" && !entry.black && !entry.white && !entry.result) return "Analysis board";
  const name = (side: Side): string => (entry[side] ? `${entry[side]} (${SIDES[side]})` : SIDES[side]);
  return `${page.home === "board" ? "" : `Game ${entry.number}: `}${name("black")} vs ${name("white")}, ${resultText(entry.result)}`;
}

function aboutGame(study: Study): HTMLElement[] {
  const { entry, line } = study.sheet;
  const { width, height, k } = line.start;
  const opening = entry.opening && `, opening ${entry.opening}`;
  const texts = [
    titleOf(study),
    [entry.event, entry.date].filter(Boolean).join(", "),
    `${k} in a row on ${width}x${height}, ${entry.plies} plies${opening}`,
    `Search: ${study.search.description}`,
    ...study.page.warnings.map((warning) => `In the record, ${warning}`),
  ];
  return texts.filter(Boolean).map((text) => html("p", {}, sentence(text)));
}

/** The games before and after this one in the list that the user came from. */
async function neighboursOf({ page, sheet, settings }: Study): Promise<(number | null)[]> {
  if (!settings.list || page.home === "alone") return page.neighbours;
  const games = listedGames(await loadList("../list.js"), parseState(settings.list));
  const place = games.findIndex((game) => game.number === sheet.entry.number);
  return place < 0 ? page.neighbours : [games[place - 1]?.number ?? null, games[place + 1]?.number ?? null];
}

function linksOf({ page, settings, isServed }: Study, [previous, next]: (number | null)[]): HTMLElement[] {
  const { list = "", tree = "", t = "", margin = "", tab = "" } = settings;
  const kept = spellState({ list, tree, t, margin, tab });
  const neighbour = (id: string, text: string, number: number | null): HTMLElement =>
    html("a", { id, href: number !== null && `${number}.html${kept && `#${kept}`}` }, text);
  const links = page.hasList ? [html("a", { id: "all-games", href: `../index.html${list && `#${list}`}` }, "All games")] : [];
  if (page.home === "folder" || page.home === "server") {
    links.push(neighbour("previous-game", "‹ Previous", previous), neighbour("next-game", "Next game ›", next));
  }
  if (isServed) links.push(html("a", { id: "new-board", href: "board.html" }, "New board"));
  return links;
}

export function startHeader(study: Study): void {
  document.title = titleOf(study);
  filled(part("title"), { title: document.title }, [document.title]);
  study.watch(() => refill(part("about"), aboutGame(study)));
  let neighbours: (number | null)[] = [null, null];
  let followed: string | null = null;
  const draw = () => refill(part("links"), linksOf(study, neighbours));
  study.watch(async () => {
    draw();
    if (followed === (study.settings.list ?? "")) return;
    followed = study.settings.list ?? "";
    neighbours = await neighboursOf(study).catch(() => study.page.neighbours);
    draw();
  });
}
