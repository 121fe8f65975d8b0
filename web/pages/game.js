// gobang-scn: stepping through one game.
/* global WIN, SIDES, byId, html, pageData, other, resultText, drawBoard, drawCharts */
"use strict";

(() => {
  const review = /** @type {Review} */ (pageData());
  const { game, plies, thresholds, margins } = review;
  const marginSwitch = byId("margin", HTMLSelectElement);
  const thresholdSwitch = byId("threshold", HTMLSelectElement);
  const lineSwitch = byId("show-line", HTMLInputElement);
  const marked = plies.flatMap((ply, index) => (ply.mark ? [index] : []));
  const hasAdvice = plies.some((ply) => ply.advice);
  let done = 0;
  /** @type {(done: number) => void} */
  let moveCursors;

  /** @type {(m: number | null) => string} */
  const mText = (m) => (m === WIN ? "win" : m === -WIN ? "loss" : String(m ?? ""));

  /** @type {(count: Scn) => string} */
  const countText = (count) => String(count).replace("inf", "∞");

  /** @type {(share: number | null | undefined) => string} */
  const percent = (share) => (typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "");

  /** @param {Ply | undefined} ply */
  function adviceValues(ply) {
    if (!hasAdvice) return [];
    return [
      ["advice", "Advice", ply?.advice?.line.at(0)],
      ["chance", "Chance", percent(ply?.advice?.chance)],
      ["cost", "Cost", percent(ply?.advice?.cost)],
    ];
  }

  /** @param {Ply | undefined} ply */
  function marginValues(ply) {
    const place = marginSwitch.selectedIndex;
    if (!margins.length) return [];
    return [
      ["rise", `Rise by ${margins[place]}`, ply && countText(ply.rise[place])],
      ["fall", `Fall by ${margins[place]}`, ply && countText(ply.fall[place])],
    ];
  }

  /** @param {Ply} ply */
  function status(ply) {
    const [mover, line] = [SIDES[ply.player], ply.line.join(" ")];
    const winner = ply.proof === "win" ? mover : SIDES[other(ply.player)];
    const played = `Ply ${done + 1}: ${mover} is to move, and ${ply.move ? `plays ${ply.move}` : "passes"}`;
    const sentences = [`${played}${ply.mark ? ` (${ply.mark})` : ""}.`];
    if (ply.mark && ply.advice) {
      const [better, ...sequel] = ply.advice.line;
      sentences.push(`Better was ${better}${ply.proof || !sequel.length ? "" : `, and then ${sequel.join(" ")}`}.`);
    }
    if (ply.proof) sentences.push(`${winner} has a proven win${line && `: ${line}`}.`);
    return sentences.join(" ");
  }

  /** @param {Ply | undefined} ply */
  function values(ply) {
    const place = thresholdSwitch.selectedIndex;
    return [
      ["player", "For", ply && SIDES[ply.player]],
      ...adviceValues(ply),
      ["win_chance", "Win chance", percent(ply?.winChance)],
      ["m", "M", ply && mText(ply.m)],
      ["scn", `SCN at ${thresholds[place]}`, ply && countText(ply.scn[place])],
      ...marginValues(ply),
      ["best_move", "Search's move", ply?.best],
      ["m_played", "M as played", ply && mText(ply.mPlayed)],
      ["situation", "Situation", ply?.situation],
    ].map(([id, name, value]) => html("div", {}, html("dt", {}, name ?? ""), html("dd", { id: `value-${id}` }, value ?? "")));
  }

  /** @param {number} wanted the plies to have been played */
  function go(wanted) {
    done = Math.max(0, Math.min(plies.length, wanted));
    const ply = plies.at(done);
    drawBoard(byId("board", SVGSVGElement), review, done, lineSwitch.checked);
    byId("status", HTMLElement).textContent = ply ? status(ply) : `The final position: ${resultText(game)}.`;
    byId("values", HTMLElement).replaceChildren(...values(ply));
    moveCursors(done);
  }

  function redraw() {
    const shown = { threshold: thresholdSwitch.selectedIndex, margin: marginSwitch.selectedIndex };
    moveCursors = drawCharts(byId("charts", HTMLElement), review, shown, go);
    go(done);
  }

  function showHeader() {
    /** @type {(side: Side) => string} */
    const name = (side) => (game[side] ? `${game[side]} (${SIDES[side]})` : SIDES[side]);
    document.title = `Game ${game.number}: ${name("black")} vs ${name("white")}, ${resultText(game)}`;
    byId("title", HTMLElement).textContent = document.title;
    const occasion = [game.event, game.date].filter(Boolean).join(", ");
    byId("conditions", HTMLElement).textContent = [occasion, review.conditions].filter(Boolean).join(". ");
    ["previous-game", "next-game"].forEach((id, place) => {
      const number = review.neighbours[place];
      Object.assign(byId(id, HTMLAnchorElement), number === null ? { hidden: true } : { href: `${number}.html` });
    });
  }

  function showMarks() {
    const items = marked.map((index) => {
      const { player, move, mark, advice } = plies[index];
      const better = advice ? `; better ${advice.line[0]}` : "";
      const button = html("button", { type: "button" }, `${index + 1}. ${SIDES[player]} ${move ?? "pass"}: ${mark}${better}`);
      button.addEventListener("click", () => {
        go(index);
        byId("board", SVGSVGElement).scrollIntoView({ block: "nearest" });
      });
      return html("li", {}, button);
    });
    const none = review.hasProofs ? "None." : "Moves are marked, and better ones advised, by analyze --review.";
    byId("marks", HTMLElement).replaceChildren(...(items.length ? items : [html("li", { class: "muted" }, none)]));
    byId("next-mark", HTMLElement).hidden = !items.length;
    byId("line-switch", HTMLElement).hidden = !review.hasProofs;
  }

  function showAdvice() {
    for (const id of ["summary", "advice-help"]) byId(id, HTMLElement).hidden = !hasAdvice;
    if (!hasAdvice) return;
    byId("square-name", HTMLElement).textContent = "the advice";
    byId("line-name", HTMLElement).textContent = "a proven or better line";
    const [black, white] = game.accuracy.map((share) => (share === null ? "not known" : `${Math.round(100 * share)}%`));
    const decided = review.decidingPly === null ? "" : ` Ply ${review.decidingPly} decided the game.`;
    byId("summary", HTMLElement).textContent = `Accuracy: Black ${black}, White ${white}.${decided}`;
  }

  /** @type {[string, string, () => void][]} */
  const controls = [
    ["first", "Home", () => go(0)],
    ["back", "ArrowLeft", () => go(done - 1)],
    ["forward", "ArrowRight", () => go(done + 1)],
    ["last", "End", () => go(plies.length)],
    ["next-mark", "n", () => go(marked.find((index) => index > done) ?? marked.at(0) ?? done)],
  ];
  for (const [id, , action] of controls) byId(id, HTMLElement).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const control = controls.find((entry) => entry[1] === key);
    if (key === "t") {
      thresholdSwitch.selectedIndex = (thresholdSwitch.selectedIndex + 1) % thresholds.length;
      redraw();
    } else if (control) {
      event.preventDefault();
      control[2]();
    }
  });

  const followLink = () => go(Number(/^#ply=(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
  thresholdSwitch.append(...thresholds.map((threshold) => new Option(String(threshold))));
  thresholdSwitch.value = String(review.situationThreshold);
  marginSwitch.append(...margins.map((margin) => new Option(String(margin))));
  for (const id of ["margin-switch", "margin-help"]) byId(id, HTMLElement).hidden = !margins.length;
  for (const input of [thresholdSwitch, marginSwitch, lineSwitch]) input.addEventListener("change", redraw);
  // Redrawing changes the charts' height, which must not count as another resize.
  let width = byId("charts", HTMLElement).clientWidth;
  new ResizeObserver(([{ target }]) => {
    if (target.clientWidth !== width) requestAnimationFrame(redraw);
    width = target.clientWidth;
  }).observe(byId("charts", HTMLElement));
  addEventListener("hashchange", followLink);
  showHeader();
  showMarks();
  showAdvice();
  redraw();
  followLink();
})();
