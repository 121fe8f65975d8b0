// gobang-scn: puts a game's page together.
/* global readAddress, byId, startBoard, startBookmark, startCharts, startSteps, startSwitches, startTabs, startKeys,
   startHeader, startLines, startMarks, startMoves, parseGame, Study, startValues */
/* exported pageStudy */
"use strict";

/** @returns {Study} */
function startStudy() {
  /** @type {GamePage} */
  const page = JSON.parse(byId("data", HTMLScriptElement).text);
  const made = new Study(page, page.home === "board" ? parseGame(readAddress(), page.sheet) : page.sheet);
  const parts = [
    startHeader,
    startBoard,
    startSteps,
    startValues,
    startSwitches,
    startLines,
    startMoves,
    startTabs,
    startCharts,
    startMarks,
    startKeys,
  ];
  for (const start of parts) start(made);
  // A served page adds its own parts before anything is shown.
  addEventListener("DOMContentLoaded", () => startBookmark(made));
  return made;
}

const pageStudy = startStudy();
