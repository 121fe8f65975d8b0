// gobang-scn: all that a game's page shows. Its parts read it, change it, and redraw when it changes.
/* global RULES, spellVariations, parseVariations, plantGame */
/* exported Study */
"use strict";

/**
 * What is known of a ply under one rule.
 * @typedef {object} Facts
 * @property {Scene} [scene]
 * @property {string} [fault] why the rule does not allow its move, or an earlier one
 * @property {PlyValues} [values]
 * @property {AdviceAnswer} [advice]
 */

/** @typedef {{point: Point, kind: string, label?: string}} Sign */

class Study {
  /**
   * @param {GamePage} page
   * @param {Sheet} sheet
   */
  constructor(page, sheet) {
    this.page = page;
    this.sheet = sheet;
    this.isServed = page.home === "server" || page.home === "board";
    this.game = plantGame(sheet.line);
    this.root = this.game[0];
    /** The plies from the root to the end of the line that the arrows follow. */
    this.line = this.game;
    this.cursor = this.root;
    /** @type {State} the part of the address that is no moves */
    this.settings = {};
    /** Stands in place of the usual status until the next move. */
    this.notice = "";
    /** @type {State[]} the variations and the place before each change */
    this.undoable = [];
    /** @type {Map<string, Facts>} */
    this.knowledge = new Map();
    /** @type {{review: Review, line: Ply[], rule: Rule}[]} the latest first */
    this.reviews = [];
    /** @type {(() => void)[]} */
    this.listeners = [];
    /** What the served app adds to the common parts. */
    this.hooks = {
      /** @type {(() => boolean)[]} whether the moves that follow are kept from the user */
      surprises: [],
      /** @type {(() => Sign[] | null)[]} the first that has any replaces the advice on the board */
      signs: [],
      /** @type {(() => "hints" | "values" | null)[]} */
      hides: [],
      /** @type {(() => void)[]} each may move the cursor before a click is looked at */
      beforeClicks: [],
      /** @type {((point: Point) => boolean)[]} each tells whether it has dealt with a click */
      clicks: [],
      /** @type {(() => string)[]} the first that has anything to say replaces the usual status */
      statuses: [],
      /** @type {((ply: Ply) => Child)[]} */
      besideMarks: [],
    };
    sheet.scenes.forEach((scene, done) => (this.facts(this.game[done]).scene = scene));
    sheet.values.forEach((values, done) => (this.facts(this.game[done]).values = values));
    if (sheet.review) this.addReview(sheet.review, this.game, this.rule);
  }

  /** @returns {Rule} */
  get rule() {
    return RULES.find((rule) => this.isServed && rule === this.settings.rule) ?? this.sheet.line.start.rule;
  }

  get hasGame() {
    return this.game.length > 1;
  }

  /** @returns {Ply | undefined} the move that the line goes on with */
  get next() {
    return this.line[this.cursor.done + 1];
  }

  /** The place of the chosen threshold. */
  get threshold() {
    const { thresholds, situationThreshold } = this.page.search;
    const place = thresholds.findIndex((threshold) => String(threshold) === this.settings.t);
    return place >= 0 ? place : thresholds.indexOf(situationThreshold);
  }

  /** The place of the chosen margin. */
  get margin() {
    return Math.max(0, this.page.search.margins.indexOf(Number(this.settings.margin)));
  }

  get hidesValues() {
    return this.hooks.hides.some((hides) => hides() === "values");
  }

  /** @returns {Ply | undefined} the next move, unless it is to be a surprise */
  get shownNext() {
    return this.hooks.surprises.some((hook) => hook()) ? undefined : this.next;
  }

  get hidesHints() {
    return this.hooks.hides.some((hides) => hides());
  }

  /**
   * @param {Ply} ply
   * @param {Rule} rule
   * @returns {Facts}
   */
  facts(ply, rule = this.rule) {
    const key = `${rule} ${ply.id}`;
    const facts = this.knowledge.get(key) ?? {};
    this.knowledge.set(key, facts);
    return facts;
  }

  /**
   * @param {Review} review
   * @param {Ply[]} line
   * @param {Rule} rule
   */
  addReview(review, line, rule) {
    this.reviews.unshift({ review, line, rule });
    review.plies.forEach(({ advice, proof }, done) => {
      for (const shown of [advice, proof?.[1]]) {
        let ply = line[done];
        shown?.points.forEach((point, place) => {
          ply = ply.after(point);
          this.facts(ply, rule).scene ??= shown.scenes[place];
        });
      }
    });
  }

  /** The review of the line on show, or else of one that it left, or of the game. */
  get review() {
    const own = this.reviews.filter(({ rule }) => rule === this.rule);
    const departure = this.line.findLast((ply) => own.some(({ line }) => line[ply.done] === ply));
    const sharing = own.filter(({ line }) => departure && line[departure.done] === departure);
    return (
      sharing.find(({ line }) => line.at(-1) === this.line.at(-1)) ?? sharing.find(({ line }) => line === this.game) ?? sharing[0]
    );
  }

  /**
   * What a review says of a move, and of the position before it.
   * @param {Ply} move
   */
  reviewOf(move) {
    const holds = this.reviews.filter(({ line, rule }) => rule === this.rule && line[move.done] === move);
    const shown = holds.length > 1 ? this.review : undefined;
    return (shown && holds.includes(shown) ? shown : holds[0])?.review.plies[move.done - 1];
  }

  /**
   * What a review says of a position, whichever move it followed from there.
   * @param {Ply} ply
   */
  reviewAt(ply) {
    const moves = this.line[ply.done] === ply ? [...this.line.slice(ply.done + 1, ply.done + 2), ...ply.children] : ply.children;
    return moves.map((move) => this.reviewOf(move)).find(Boolean);
  }

  /**
   * The chance of the player to move. A review knows more than a look at the position, unless that
   * has a proof.
   * @param {Ply} ply
   */
  chanceAt(ply) {
    const { advice } = this.facts(ply);
    const review = this.reviewAt(ply);
    const verdict = (review?.proof ?? advice?.proof)?.[0];
    return verdict ? Number(verdict === "win") : (review?.chance ?? advice?.choices[0]?.chance);
  }

  /** @returns {Map<Point, {side: Side, ply?: Ply}>} */
  stones() {
    /** @type {Map<Point, {side: Side, ply?: Ply}>} */
    const stones = new Map(this.sheet.line.start.stones.map(([point, side]) => [point, { side }]));
    for (const ply of this.cursor.path()) {
      const { scene, fault } = this.facts(ply);
      for (const point of scene?.captured ?? []) stones.delete(point);
      if (ply.point && !fault) stones.set(ply.point, { side: ply.player, ply });
    }
    return stones;
  }

  /** @param {() => void} listener */
  watch(listener) {
    this.listeners.push(listener);
  }

  changed() {
    for (const listener of this.listeners) listener();
  }

  /** @param {State} changes */
  set(changes) {
    Object.assign(this.settings, changes);
    this.changed();
  }

  /** @param {string} notice */
  say(notice) {
    this.notice = notice;
    this.changed();
  }

  /**
   * The line from the root through a ply, and on by the first moves.
   * @param {Ply} ply
   */
  lineThrough(ply) {
    if (ply.isGame && this.hasGame) return this.game;
    let end = ply;
    while (end.children.length) end = end.children[0];
    return end.path();
  }

  /**
   * @param {Ply} ply
   * @param {Ply[]} line one that holds it
   */
  go(ply, line = this.line[ply.done] === ply ? this.line : this.lineThrough(ply)) {
    this.line = line;
    this.cursor = ply;
    this.notice = "";
    this.changed();
  }

  /** @param {number} done */
  goAlong(done) {
    this.go(this.line[Math.max(0, Math.min(this.line.length - 1, done))]);
  }

  goToGame() {
    if (this.hasGame) this.go(this.cursor.departure(), this.game);
  }

  /**
   * Plays moves from the cursor, and stops after so many of them.
   * @param {(Point | null)[]} points
   * @param {number} shown
   */
  play(points, shown = points.length) {
    this.undoable.push(this.place());
    this.extend(points, shown);
  }

  /**
   * As `play`, but Undo takes it back together with the change before.
   * @param {(Point | null)[]} points
   * @param {number} shown
   */
  extend(points, shown = points.length) {
    const line = this.lineThrough(this.cursor.grow(points));
    this.go(line[this.cursor.done + shown], line);
  }

  /** Removes a variation's move, with all after it. */
  remove() {
    const { parent, isGame } = this.cursor;
    if (!parent || isGame) return;
    this.undoable.push(this.place());
    this.cursor.dropVariations();
    parent.children = parent.children.filter((child) => child !== this.cursor);
    this.go(parent, this.lineThrough(parent));
  }

  undo() {
    const place = this.undoable.pop();
    if (place) {
      this.returnTo(place);
    } else if (this.canUndo) {
      // After a reload, only the moves themselves are left to take back.
      this.remove();
      this.undoable.pop();
      this.changed();
    }
  }

  get canUndo() {
    return this.undoable.length > 0 || (!this.cursor.isGame && !this.cursor.children.length);
  }

  /** @returns {State} the variations, and where the cursor is among them */
  place() {
    const ends = this.root.variationEnds();
    const followed = ends.indexOf(this.line[this.line.length - 1]);
    return { ply: String(this.cursor.done + 1), lines: spellVariations(ends), line: followed < 0 ? "" : String(followed + 1) };
  }

  /** @param {State} place */
  returnTo({ ply, lines, line }) {
    this.root.dropVariations();
    const ends = parseVariations(lines).map(({ shared, points }) => this.game[shared]?.grow(points));
    this.line = this.lineThrough(ends[Number(line) - 1] ?? this.root);
    this.goAlong((Math.trunc(Number(ply)) || 1) - 1);
  }
}
