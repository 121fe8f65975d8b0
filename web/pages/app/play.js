// gobang-scn: a game against the engine.
/* global placeOf, isOpen, Errand, part, button, refill, SIDES, BOTH_SIDES, other, sentence, bindSwitch */
/* exported startPlay */
"use strict";

/** @type {(study: Study) => Side | undefined} */
const userSide = (study) => BOTH_SIDES.find((side) => side === study.settings.play);

/** @type {(study: Study) => number} */
const levelOf = (study) => [1, 2, 3, 4, 5].find((level) => String(level) === study.settings.level) ?? 2;

/** @type {(study: Study) => string} */
const helpOf = (study) => ["none", "all"].find((help) => help === study.settings.help) ?? "curves";

/** @param {Study} study */
function startPlay(study) {
  const errand = new Errand(study, "move");
  /** @type {Ply | null} where the engine is to move even if the line goes on; stepping through a game wakes it nowhere else */
  let prompted = null;
  const isEnginesTurn = () => userSide(study) === other(study.cursor.turn);
  const isThinking = () => isEnginesTurn() && (prompted === study.cursor || !study.next);
  const isOver = () => Boolean(study.facts(study.line[study.line.length - 1]).scene?.outcome) && study.line !== study.game;

  /** @param {Side} side */
  const begin = (side) => {
    prompted = study.cursor;
    study.undoable.push(study.place());
    study.set({ play: side, retry: "", tab: helpOf(study) === "none" ? "sparring" : "curves" });
  };
  const tools = () => {
    const side = userSide(study);
    if (side) return [`You play ${SIDES[side]}.`, button("stop", "Stop playing", () => study.set({ play: "" }), { id: "stop-playing" })];
    return BOTH_SIDES.map((own) => button(own, `Play as ${SIDES[own]}`, () => begin(own), { id: `play-${own}`, class: "main" }));
  };
  /** @param {Point} point */
  const take = (point) => {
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
    if (prompted !== study.cursor) prompted = null;
    if (!isThinking() || !isOpen(study, study.cursor)) return errand.stop();
    const question = () => ({ place: placeOf(study, study.cursor), level: levelOf(study), seed: Math.floor(Math.random() * 2 ** 32) });
    errand.ask(String(study.cursor.id), question, take, refused);
  });
  study.hooks.hides.push(() => (!userSide(study) || isOver() || helpOf(study) === "all" ? null : helpOf(study) === "none" ? "values" : "hints"));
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
