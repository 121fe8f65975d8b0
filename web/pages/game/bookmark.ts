// Keeps a study and its address the same.

import { type State, readAddress, writeAddress } from "../common/address.ts";
import { GAME_KEYS } from "./spelling.ts";
import type { Study } from "./study.ts";

export const addressOf = (study: Study): State => ({ ...study.place(), ...study.settings });

export function startBookmark(study: Study): void {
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
  // Before a `hashchange` is told, an answer from the server could write the old address back.
  addEventListener("popstate", restore);
  study.watch(() => writeAddress(addressOf(study)));
  restore();
}
