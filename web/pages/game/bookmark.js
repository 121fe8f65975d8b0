// gobang-scn: keeps a study and its address the same.
/* global readAddress, writeAddress, GAME_KEYS */
/* exported addressOf, startBookmark */
"use strict";

/** @type {(study: Study) => State} */
const addressOf = (study) => ({ ...study.place(), ...study.settings });

/** @param {Study} study */
function startBookmark(study) {
  const opened = readAddress();
  const restore = () => {
    const { ply, lines, line, ...settings } = readAddress();
    if (study.page.home === "board" && GAME_KEYS.some((key) => settings[key] !== opened[key])) {
      // Another game needs another study, and this one must not write its own address back.
      study.listeners = [];
      location.reload();
      return;
    }
    study.settings = settings;
    study.undoable = [];
    study.returnTo({ ply, lines, line });
  };
  addEventListener("hashchange", restore);
  study.watch(() => writeAddress(addressOf(study)));
  restore();
}
