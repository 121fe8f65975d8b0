// gobang-scn: questions to the server, and what happens when it does not answer.
/* global Refusal, askServer, part, refill, sentence */
/* exported API, raiseAlarm, lineForServer, placeOf, isOpen, hasEngine, Errand */
"use strict";

const API = "../api/";
const RETRY_MS = 1500;
const SERVER_GONE = "The server does not answer; start it again. Your variations are kept in the address, and File saves them.";

/** @param {string} text empty once all is well */
function raiseAlarm(text) {
  part("alarm").hidden = !text;
  refill(part("alarm"), [text]);
}

/** @type {(study: Study, line: Ply[]) => Line} */
function lineForServer(study, line) {
  const moves = line.slice(1).map(({ player, point }) => ({ player, point }));
  return { start: { ...study.sheet.line.start, rule: study.rule }, moves, next: line[line.length - 1].turn };
}

/** @type {(study: Study, ply: Ply) => Place} */
const placeOf = (study, ply) => ({ line: lineForServer(study, study.lineThrough(ply)), done: ply.done });

/** @type {(study: Study, ply: Ply) => boolean} whether a move can be made there */
function isOpen(study, ply) {
  const { scene, fault } = study.facts(ply);
  return Boolean(scene && !scene.outcome && !fault);
}

/** @type {(study: Study) => boolean} */
const hasEngine = (study) => study.rule !== "capture" && study.sheet.line.start.k === 5;

/**
 * Has at most one question under way. A new one ends the old, and with it the server's search.
 * @template {keyof Api} Path
 */
class Errand {
  /**
   * @param {Study} study
   * @param {Path} path
   */
  constructor(study, path) {
    this.study = study;
    this.path = path;
    this.key = "";
    this.controller = new AbortController();
  }

  /**
   * Asks, unless the last question had the same key under the same rule.
   * @param {string} key
   * @param {() => Api[Path][0]} question
   * @param {(answer: Api[Path][1], rule: Rule) => void} take
   * @param {(cause: string) => void} refused
   */
  async ask(key, question, take, refused = (cause) => (this.study.notice = sentence(cause))) {
    const { rule } = this.study;
    if (this.key === `${rule} ${key}`) return;
    this.stop();
    this.key = `${rule} ${key}`;
    const { signal } = this.controller;
    let answer;
    try {
      answer = await askServer(API, this.path, question(), signal);
    } catch (fault) {
      if (signal.aborted) return;
      if (!(fault instanceof Refusal)) {
        raiseAlarm(SERVER_GONE);
        this.askAgainSoon();
        return;
      }
      refused(fault.message);
    }
    if (part("alarm").textContent === SERVER_GONE) raiseAlarm("");
    if (answer !== undefined) take(answer, rule);
    this.study.changed();
  }

  askAgainSoon() {
    const { signal } = this.controller;
    setTimeout(() => {
      if (signal.aborted) return;
      this.key = "";
      this.study.changed();
    }, RETRY_MS);
  }

  stop() {
    this.controller.abort();
    this.controller = new AbortController();
    this.key = "";
  }
}
