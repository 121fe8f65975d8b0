// Pasting and dropping.

import { flushAddress, spellState } from "../common/address.ts";
import { Refusal, post } from "../common/asking.ts";
import { byId, html, part, refill, rowOf, tableOf } from "../common/dom.ts";
import { counted, resultText, sentence } from "../common/words.ts";
import { spellGame, spellVariations } from "../game/spelling.ts";
import type { Study } from "../game/study.ts";
import { plantGame } from "../game/tree.ts";
import type { ReadAnswer, ReadGame, Turn } from "../types.ts";
import { API } from "./server.ts";

/** The address of a board with a game that was read, at its end. */
function boardAddress({ line, entry }: ReadGame, variations: Turn[][]): string {
  const plies = plantGame(line);
  for (const moves of variations) plies[0].grow(moves.map((move) => move.point));
  const state = { ply: String(plies.length), lines: spellVariations(plies[0].variationEnds()), ...spellGame(line, entry) };
  return `board.html#${spellState(state)}`;
}

function showRead(study: Study, { games, variations, notes }: ReadAnswer): void {
  const [first] = games;
  if (games.length === 1 && !notes.length && !first.warnings.length) {
    flushAddress();
    location.assign(boardAddress(first, variations));
    return;
  }
  const rows = games.map((game) => {
    const { number, black, white, result, plies } = game.entry;
    const link = html("a", { href: boardAddress(game, variations) }, `${number}. ${black || "Black"} – ${white || "White"}`);
    const warnings = game.warnings.map((warning) => html("p", { class: "muted" }, sentence(warning)));
    return rowOf([html("div", {}, link, ...warnings), resultText(result), String(plies)]);
  });
  refill(part("read-games"), [...notes.map((note) => html("p", {}, note)), tableOf(["Game", "Result", "Plies"], rows)]);
  study.settings.tab = "files";
  study.say(
    games.length > 1
      ? `${counted(games.length, "game")} were read. Choose one under File.`
      : "The game was read, with remarks. Open it under File.",
  );
}

async function openContent(study: Study, content: File | string): Promise<void> {
  const { width, height, k } = study.sheet.line.start;
  const name = content instanceof File ? content.name : "";
  const query = spellState({ name, rule: study.rule, size: `${width}x${height}`, k: String(k) });
  const refuse = (cause: string) => {
    if (typeof content === "string") byId("paste", HTMLTextAreaElement).value = content;
    refill(part("read-games"), [html("p", { class: "fault" }, `Not opened: ${cause}.`)]);
    study.settings.tab = "files";
    study.say(`Not opened: ${cause}.`);
  };
  // The server has the same limit, but a browser shows no answer to a request that it has not finished sending.
  if (new Blob([content]).size > 16 << 20)
    return refuse("a dropped file may have up to 16 MB; gobang-scn serve FILE opens a larger one");
  try {
    showRead(study, (await post(`${API}read?${query}`, { body: content })) as ReadAnswer);
  } catch (fault) {
    refuse(fault instanceof Refusal ? fault.message : "the file cannot be read, or the server does not answer");
  }
}

export function startFiles(study: Study): void {
  const chooser = byId("file", HTMLInputElement);
  const open = (content: File | string | undefined) => content && openContent(study, content);
  part("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open(byId("paste", HTMLTextAreaElement).value.trim());
  });
  part("open-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  });
  part("remove").addEventListener("click", () => study.remove());
  study.watch(() => part("remove").toggleAttribute("disabled", study.cursor.isGame));
  document.addEventListener("paste", (event) => {
    if (event.target !== part("paste")) open(event.clipboardData?.files[0] ?? event.clipboardData?.getData("text").trim());
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text").trim());
  });
}
