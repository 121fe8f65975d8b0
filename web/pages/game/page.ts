// Puts together the parts that every game's page has.

import { readAddress } from "../common/address.ts";
import { byId } from "../common/dom.ts";
import type { GamePage } from "../types.ts";
import { startBoard } from "./board.ts";
import { startCharts } from "./charts.ts";
import { startKeys, startSteps, startSwitches, startTabs } from "./controls.ts";
import { startHeader } from "./header.ts";
import { startLines } from "./lines.ts";
import { startMarks } from "./marks.ts";
import { startMoves } from "./moves.ts";
import { parseGame } from "./spelling.ts";
import { Study } from "./study.ts";
import { startValues } from "./values.ts";

export function startStudy(): Study {
  const page: GamePage = JSON.parse(byId("data", HTMLScriptElement).text);
  const study = new Study(page, page.home === "board" ? parseGame(readAddress(), page.sheet) : page.sheet);
  startHeader(study);
  startBoard(study);
  startSteps(study);
  startValues(study);
  startSwitches(study);
  startLines(study);
  startMoves(study);
  startTabs(study);
  startCharts(study);
  startMarks(study);
  startKeys(study);
  return study;
}
