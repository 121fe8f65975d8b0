// gobang-scn: a game against the engine.
/* global placeOf, isOpen, hasEngine, Errand, part, button, refill, SIDES, BOTH_SIDES, other, sentence, bindSwitch */
/* exported startPlay */
"use strict";

/** @type {(study: Study) => Side | undefined} */
const userSide = (study) => BOTH_SIDES.find((side) => side === study.settings.play);

/** @type {(study: Study) => string} */
const levelOf = (study) => ["1", "2", "3", "4", "5", "player"].find((level) => level === study.settings.level) ?? "2";

/** @type {(study: Study) => string} */
const helpOf = (study) => ["none", "all"].find((help) => help === study.settings.help) ?? "curves";

/** @param {Study} study */
function startPlay(study) {
  const engine = new Errand(study, "move");
  const model = new Errand(study, "imitation");
  /** @type {Ply | null} where the engine is to move even if the line goes on; stepping through a game wakes it nowhere else */
  let prompted = null;
  const isEnginesTurn = () => userSide(study) === other(study.cursor.turn);
  const isThinking = () => isEnginesTurn() && (prompted === study.cursor || !study.next);
  const isOver = () => Boolean(study.facts(study.cursor).scene?.outcome);

  /** @param {Side} side */
  const begin = (side) => {
    prompted = study.cursor;
    study.undoable.push(study.place());
    study.set({ play: side, retry: "", tab: helpOf(study) === "none" ? "sparring" : "curves" });
    scrollTo(0, 0);
  };
  const tools = () => {
    if (!hasEngine(study)) return ["The engine plays only five in a row without captures."];
    const side = userSide(study);
    if (side)
      return [`You play ${SIDES[side]}.`, button("stop", "Stop playing", () => study.set({ play: "" }), { id: "stop-playing" })];
    return BOTH_SIDES.map((own) => button(own, `Play as ${SIDES[own]}`, () => begin(own), { id: `play-${own}`, class: "main" }));
  };
  /** @param {Point | null} point none while the games are being indexed */
  const take = (point) => {
    if (!point) return model.askAgainSoon();
    prompted = null;
    study.extend([point]);
  };
  /** @param {string} cause */
  const refused = (cause) => {
    study.settings.play = "";
    study.notice = sentence(cause);
  };

  bindSwitch(study, "level", "level", () => levelOf(study));
  bindSwitch(study, "help", "help", () => helpOf(study));
  study.watch(() => {
    refill(part("play-tools"), tools());
    part("tab-sparring").textContent = userSide(study) ? "Playing" : "Play";
    part("tab-sparring").classList.toggle("busy", userSide(study) !== undefined);
    if (prompted !== study.cursor) prompted = null;
    const level = levelOf(study);
    const asked = isThinking() && isOpen(study, study.cursor) ? (level === "player" ? model : engine) : null;
    part("sparring-player-label").hidden = level !== "player";
    for (const errand of [engine, model].filter((one) => one !== asked)) errand.stop();
    const key = String(study.cursor.id);
    const common = () => ({ place: placeOf(study, study.cursor), seed: Math.floor(Math.random() * 2 ** 32) });
    if (asked === engine) engine.ask(key, () => ({ ...common(), level: Number(level) }), take, refused);
    if (asked === model) model.ask(key, () => ({ ...common(), player: study.settings.opponent ?? "" }), take, refused);
  });
  study.hooks.hides.push(() =>
    !userSide(study) || isOver() || helpOf(study) === "all" ? null : helpOf(study) === "none" ? "values" : "hints",
  );
  study.hooks.surprises.push(() => userSide(study) !== undefined);
  study.hooks.clicks.push((point) => {
    if (!userSide(study)) return false;
    if (isEnginesTurn()) {
      prompted = study.cursor;
      study.say("It is the engine's turn.");
    } else {
      prompted = study.cursor.after(point);
      study.play([point]);
    }
    return true;
  });
}
