// gobang-scn: pasting, dropping and saving.
/* global API, sgfOf, spellState, flushAddress, Refusal, post, byId, part, html, refill, tableOf, rowOf, resultText, counted,
   sentence, spellGame, spellVariations, plantGame */
/* exported startFiles */
"use strict";

/**
 * The address of a board with a game that was read, at its end.
 * @type {(game: ReadGame, variations: Turn[][]) => string}
 */
function boardAddress({ line, entry }, variations) {
  const plies = plantGame(line);
  for (const moves of variations) plies[0].grow(moves.map((move) => move.point));
  const state = { ply: String(plies.length), lines: spellVariations(plies[0].variationEnds()), ...spellGame(line, entry) };
  return `board.html#${spellState(state)}`;
}

/** @type {(study: Study, answer: ReadAnswer) => void} */
function showRead(study, { games, variations, notes }) {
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

/** @type {(study: Study, content: File | string) => Promise<void>} */
async function openContent(study, content) {
  const { width, height, k } = study.sheet.line.start;
  const name = content instanceof File ? content.name : "";
  const query = spellState({ name, rule: study.rule, size: `${width}x${height}`, k: String(k) });
  /** @param {string} cause */
  const refuse = (cause) => {
    if (typeof content === "string") byId("paste", HTMLTextAreaElement).value = content;
    refill(part("read-games"), [html("p", { class: "fault" }, `Not opened: ${cause}.`)]);
    study.settings.tab = "files";
    study.say(`Not opened: ${cause}.`);
  };
  // The server has the same limit, but a browser shows no answer to a request that it has not finished sending.
  if (new Blob([content]).size > 16 << 20)
    return refuse("a dropped file may have up to 16 MB; gobang-scn serve FILE opens a larger one");
  try {
    showRead(study, /** @type {ReadAnswer} */ (await post(`${API}read?${query}`, { body: content })));
  } catch (fault) {
    refuse(fault instanceof Refusal ? fault.message : "the file cannot be read, or the server does not answer");
  }
}

/** @param {Study} study */
function saveSgf(study) {
  const href = URL.createObjectURL(new Blob([sgfOf(study)], { type: "application/x-go-sgf" }));
  html("a", { href, download: study.page.home === "board" ? "board.sgf" : `game-${study.sheet.entry.number}.sgf` }).click();
}

/** @param {Study} study */
function startFiles(study) {
  const chooser = byId("file", HTMLInputElement);
  /** @param {File | string | undefined} content */
  const open = (content) => content && openContent(study, content);
  part("paste-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open(byId("paste", HTMLTextAreaElement).value.trim());
  });
  part("open-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  });
  part("save").addEventListener("click", () => saveSgf(study));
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
