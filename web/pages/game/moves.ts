// The tree of moves as text, with variations in brackets.

import { type Child, button, html, part, refill } from "../common/dom.ts";
import { MARKS } from "../common/words.ts";
import type { Study } from "./study.ts";
import type { Ply } from "./tree.ts";

function moveButton(study: Study, ply: Ply): HTMLElement {
  const { fault } = study.facts(ply);
  const review = study.reviewOf(ply);
  const mark = review?.mark ? MARKS[review.mark] : null;
  const label = html("span", {}, html("small", {}, String(ply.done)), ply.point ?? "pass", html("b", {}, mark?.sign ?? ""));
  const attributes = {
    class: `move ${ply.player}${fault ? " impossible" : ""}`,
    title: mark?.name ?? false,
    "aria-current": ply === study.cursor,
    // The arrows lead through the moves.
    tabindex: -1,
  };
  return button(String(ply.id), label, () => study.go(ply, study.lineThrough(ply)), attributes);
}

/** A move and those after it. Each is followed by the variations that could have stood in its place. */
function movesFrom(study: Study, first: Ply): Child[] {
  const parts: Child[] = first.parent ? [moveButton(study, first)] : [];
  for (let ply = first; ply.children.length; ply = ply.children[0]) {
    const [main] = ply.children;
    const isPastTheGame = ply.isGame && !main.isGame && study.hasGame;
    if (!isPastTheGame) parts.push(moveButton(study, main));
    for (const child of ply.children.slice(isPastTheGame ? 0 : 1)) {
      parts.push(html("span", { class: "variation" }, ...movesFrom(study, child)));
    }
    if (isPastTheGame) break;
  }
  return parts;
}

export function startMoves(study: Study): void {
  const holder = part("moves");
  let shown: Ply | null = null;
  const reveal = () => {
    const current = holder.querySelector("[aria-current]");
    holder.scrollTop = current instanceof HTMLElement ? current.offsetTop - (holder.clientHeight - current.offsetHeight) / 2 : 0;
  };
  study.watch(() => {
    const moves = movesFrom(study, study.root);
    refill(
      holder,
      moves.length ? moves : [html("span", { class: "muted" }, "Click a point to play it, paste moves, or drop a file.")],
    );
    if (shown !== study.cursor) requestAnimationFrame(reveal);
    shown = study.cursor;
  });
}
