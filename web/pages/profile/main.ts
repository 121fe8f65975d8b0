// Puts a profile together, from the page's own data or from a server.

import { readAddress, spellState, writeAddress } from "../common/address.ts";
import { Refusal, askServer, offerNames } from "../common/asking.ts";
import { byId, html, part } from "../common/dom.ts";
import { sentence } from "../common/words.ts";
import type { PlayerProfile, ProfileSheet } from "../types.ts";
import { findingSections, traitList } from "./findings.ts";
import { costliestSection, repertoireSection, resultsText } from "./openings.ts";

function overview(player: PlayerProfile, isServed: boolean): HTMLElement {
  const { name, spellings, results } = player;
  const spelt =
    spellings.length > 1 ? ` Spelt ${spellings.map(([spelling, games]) => `${spelling} (${games})`).join(", ")}.` : "";
  const games = html("a", { href: `index.html#${spellState({ player: name })}` }, "The games");
  const spar = html(
    "a",
    { href: `games/board.html#${spellState({ tab: "sparring", level: "player", opponent: name })}` },
    "Spar against the model",
  );
  const links = isServed ? [html("p", { class: "bar" }, games, spar)] : [];
  return html(
    "section",
    {},
    html("h2", {}, `What sets ${name} apart`),
    html("p", {}, `${resultsText(results)}.${spelt}`),
    traitList(player),
    ...links,
  );
}

function showSheet(sheet: ProfileSheet, isServed: boolean): void {
  const { players, meetings, notes } = sheet;
  document.title = players.map((player) => player.name).join(" and ");
  part("title").textContent = document.title;
  const met =
    meetings &&
    (meetings.games
      ? `${players[0].name} met ${players[1].name} in ${resultsText(meetings)}.`
      : "They did not meet in these games.");
  part("status").textContent = met ?? "";
  part("sheet").replaceChildren(
    ...notes.map((note) => html("p", { class: "note" }, note)),
    ...players.map((player) => overview(player, isServed)),
    ...players.flatMap(costliestSection),
    ...players.map((player) => repertoireSection(player, isServed)),
    ...findingSections(sheet),
  );
}

function startServedProfile(): void {
  const fields = ["player", "against"].map((id) => byId(id, HTMLInputElement));
  let controller = new AbortController();
  const load = async () => {
    const { player = "", against = "" } = readAddress();
    [fields[0].value, fields[1].value] = [player, against];
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    part("sheet").replaceChildren();
    part("title").textContent = "Profile";
    part("status").textContent = player ? "Analysing the games…" : "Choose a player.";
    try {
      if (player) showSheet(await askServer("api/", "profile", { player, against: against || null }, signal), true);
    } catch (fault) {
      if (!signal.aborted)
        part("status").textContent = fault instanceof Refusal ? sentence(fault.message) : "The server does not answer.";
    }
  };
  part("choice").addEventListener("submit", (event) => {
    event.preventDefault();
    writeAddress({ player: fields[0].value.trim(), against: fields[1].value.trim() }, true);
    load();
  });
  addEventListener("hashchange", load);
  for (const id of ["links", "choice"]) part(id).hidden = false;
  offerNames("api/");
  load();
}

const ownSheet: ProfileSheet | null = JSON.parse(byId("data", HTMLScriptElement).text);
if (ownSheet) showSheet(ownSheet, false);
else startServedProfile();
