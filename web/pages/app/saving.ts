// Saving the tree as SGF, which the server writes.

import { html, part } from "../common/dom.ts";
import type { Study } from "../game/study.ts";
import type { Ply } from "../game/tree.ts";
import type { SaveQuestion, SavedMove } from "../types.ts";
import { Query, lineForServer } from "./server.ts";

function saveQuestion(study: Study): SaveQuestion {
  const moves: SavedMove[] = [];
  const addBelow = (ply: Ply, parent: number | null): void => {
    for (const child of ply.children) {
      const turn = { player: child.player, point: child.point };
      moves.push({ parent, turn, isGame: child.isGame, mark: study.reviewOf(child)?.mark ?? null });
      addBelow(child, moves.length - 1);
    }
  };
  addBelow(study.root, null);
  const { black, white, event, date, result } = study.sheet.entry;
  return { start: lineForServer(study, [study.root]), black, white, event, date, result, moves };
}

/** While the server is away, the file waits for it. */
export function startSaving(study: Study): void {
  const query = new Query(study, "sgf");
  const download = study.page.home === "board" ? "board.sgf" : `game-${study.sheet.entry.number}.sgf`;
  let isWanted = false;
  const take = (sgf: string): void => {
    isWanted = false;
    html("a", { href: URL.createObjectURL(new Blob([sgf], { type: "application/x-go-sgf" })), download }).click();
  };
  const refused = (cause: string): void => {
    isWanted = false;
    study.notice = `Not saved: ${cause}.`;
  };
  part("save").addEventListener("click", () => {
    isWanted = true;
    study.changed();
  });
  study.watch(() => (isWanted ? query.ask("save", () => saveQuestion(study), take, refused) : query.stop()));
}
