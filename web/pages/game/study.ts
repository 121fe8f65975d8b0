// All that a game's page shows. Its parts read it, change it, and redraw when it changes.

import type { State } from "../common/address.ts";
import type { Child } from "../common/dom.ts";
import type { AdviceAnswer, GamePage, PlyReview, PlyValues, Point, Review, Rule, Scene, Search, Sheet, Side } from "../types.ts";
import { RULES, parseVariations, spellVariations } from "./spelling.ts";
import { type Ply, plantGame } from "./tree.ts";

/** What is known of a ply under one rule. */
export interface Facts {
  scene?: Scene;
  /** Why the rule does not allow its move, or an earlier one. */
  fault?: string;
  /** By the search's tree. */
  values: Record<string, PlyValues | undefined>;
  advice?: AdviceAnswer;
}

export type Sign = { point: Point; kind: string; label?: string };

/** A review, with the line and the rule that it is of. */
interface ReviewedLine {
  review: Review;
  line: Ply[];
  rule: Rule;
}

/** What the served app adds to the common parts. */
interface Hooks {
  /** Whether the moves that follow are kept from the user. */
  surprises: (() => boolean)[];
  /** The first that has any replaces the advice on the board. */
  signs: (() => Sign[] | null)[];
  hides: (() => "hints" | "values" | null)[];
  /** Each may move the cursor before a click is looked at. */
  beforeClicks: (() => void)[];
  /** Each tells whether it has dealt with a click. */
  clicks: ((point: Point) => boolean)[];
  /** The first that has anything to say replaces the usual status. */
  statuses: (() => string)[];
  besideMarks: ((ply: Ply) => Child)[];
}

export class Study {
  readonly page: GamePage;
  readonly sheet: Sheet;
  readonly isServed: boolean;
  readonly game: Ply[];
  readonly root: Ply;
  /** The plies from the root to the end of the line that the arrows follow. */
  line: Ply[];
  cursor: Ply;
  /** The part of the address that is no moves. */
  settings: State = {};
  /** Stands in place of the usual status until the next move. */
  notice = "";
  /** The variations and the place before each change. */
  undoable: State[] = [];
  /** The latest first. */
  readonly reviews: ReviewedLine[] = [];
  listeners: (() => void)[] = [];
  readonly hooks: Hooks = { surprises: [], signs: [], hides: [], beforeClicks: [], clicks: [], statuses: [], besideMarks: [] };
  private readonly knowledge = new Map<string, Facts>();

  constructor(page: GamePage, sheet: Sheet) {
    this.page = page;
    this.sheet = sheet;
    this.isServed = page.home === "server" || page.home === "board";
    this.game = plantGame(sheet.line);
    this.root = this.game[0];
    this.line = this.game;
    this.cursor = this.root;
    sheet.scenes.forEach((scene, done) => (this.facts(this.game[done]).scene = scene));
    sheet.values.forEach((values, done) => (this.facts(this.game[done]).values[page.searches[0].tree] = values));
    if (sheet.review) this.addReview(sheet.review, this.game, this.rule);
  }

  get rule(): Rule {
    return RULES.find((rule) => this.isServed && rule === this.settings.rule) ?? this.sheet.line.start.rule;
  }

  get hasGame(): boolean {
    return this.game.length > 1;
  }

  /** The move that the line goes on with. */
  get next(): Ply | undefined {
    return this.line[this.cursor.done + 1];
  }

  /** An address that names no tree means the one that has its threshold or margin. */
  get wantedSearch(): Search {
    const { searches } = this.page;
    const { tree, t, margin } = this.settings;
    const fits = ({ thresholds, margins }: Search): boolean =>
      thresholds.includes(Number(t || NaN)) || margins.includes(Number(margin));
    return searches.find((search) => search.tree === tree) ?? searches.find(fits) ?? searches[0];
  }

  /** The wanted search, unless that does not know this game. */
  get search(): Search {
    const knows = ({ onlyFor }: Search): boolean =>
      !onlyFor || (onlyFor[0] === this.sheet.line.start.k && onlyFor[1].includes(this.rule));
    return [this.wantedSearch, ...this.page.searches].find(knows) ?? this.wantedSearch;
  }

  /** The place of the chosen threshold. */
  get threshold(): number {
    const { thresholds, situationThreshold } = this.search;
    const place = thresholds.findIndex((threshold) => String(threshold) === this.settings.t);
    return place >= 0 ? place : thresholds.indexOf(situationThreshold);
  }

  /** The place of the chosen margin. */
  get margin(): number {
    return Math.max(0, this.search.margins.indexOf(Number(this.settings.margin)));
  }

  get hidesValues(): boolean {
    return this.hooks.hides.some((hides) => hides() === "values");
  }

  /** The next move, unless it is to be a surprise. */
  get shownNext(): Ply | undefined {
    return this.hooks.surprises.some((hook) => hook()) ? undefined : this.next;
  }

  get hidesHints(): boolean {
    return this.hooks.hides.some((hides) => hides());
  }

  facts(ply: Ply, rule: Rule = this.rule): Facts {
    const key = `${rule} ${ply.id}`;
    const facts = this.knowledge.get(key) ?? { values: {} };
    this.knowledge.set(key, facts);
    return facts;
  }

  values(ply: Ply): PlyValues | undefined {
    return this.facts(ply).values[this.search.tree];
  }

  addReview(review: Review, line: Ply[], rule: Rule): void {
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
  get review(): ReviewedLine | undefined {
    const own = this.reviews.filter(({ rule }) => rule === this.rule);
    const departure = this.line.findLast((ply) => own.some(({ line }) => line[ply.done] === ply));
    const sharing = own.filter(({ line }) => departure && line[departure.done] === departure);
    return (
      sharing.find(({ line }) => line.at(-1) === this.line.at(-1)) ?? sharing.find(({ line }) => line === this.game) ?? sharing[0]
    );
  }

  /** What a review says of a move, and of the position before it. */
  reviewOf(move: Ply): PlyReview {
    const holds = this.reviews.filter(({ line, rule }) => rule === this.rule && line[move.done] === move);
    const shown = holds.length > 1 ? this.review : undefined;
    return (shown && holds.includes(shown) ? shown : holds[0])?.review.plies[move.done - 1];
  }

  /** What a review says of a position, whichever move it followed from there. */
  reviewAt(ply: Ply): PlyReview | undefined {
    const moves = this.line[ply.done] === ply ? [...this.line.slice(ply.done + 1, ply.done + 2), ...ply.children] : ply.children;
    return moves.map((move) => this.reviewOf(move)).find(Boolean);
  }

  /** The chance of the player to move: a proof's, else the engine's, else the network's. */
  chanceAt(ply: Ply): number | undefined {
    return this.searchedChanceAt(ply) ?? this.values(ply)?.winChance ?? undefined;
  }

  /** A review knows more than a look at the position, unless that has a proof. */
  searchedChanceAt(ply: Ply): number | undefined {
    const { advice } = this.facts(ply);
    const review = this.reviewAt(ply);
    const verdict = (review?.proof ?? advice?.proof)?.[0];
    return verdict ? Number(verdict === "win") : (review?.chance ?? advice?.choices[0]?.chance);
  }

  stones(): Map<Point, { side: Side; ply?: Ply }> {
    const stones: Map<Point, { side: Side; ply?: Ply }> = new Map(
      this.sheet.line.start.stones.map(([point, side]) => [point, { side }]),
    );
    for (const ply of this.cursor.path()) {
      const { scene, fault } = this.facts(ply);
      for (const point of scene?.captured ?? []) stones.delete(point);
      if (ply.point && !fault) stones.set(ply.point, { side: ply.player, ply });
    }
    return stones;
  }

  watch(listener: () => void): void {
    this.listeners.push(listener);
  }

  changed(): void {
    for (const listener of this.listeners) listener();
  }

  set(changes: State): void {
    Object.assign(this.settings, changes);
    this.changed();
  }

  say(notice: string): void {
    this.notice = notice;
    this.changed();
  }

  /** The line from the root through a ply, and on by the first moves. */
  lineThrough(ply: Ply): Ply[] {
    if (ply.isGame && this.hasGame) return this.game;
    let end = ply;
    while (end.children.length) end = end.children[0];
    return end.path();
  }

  /** @param line one that holds it */
  go(ply: Ply, line: Ply[] = this.line[ply.done] === ply ? this.line : this.lineThrough(ply)): void {
    this.line = line;
    this.cursor = ply;
    this.notice = "";
    this.changed();
  }

  goAlong(done: number): void {
    this.go(this.line[Math.max(0, Math.min(this.line.length - 1, done))]);
  }

  goToGame(): void {
    if (this.hasGame) this.go(this.cursor.departure(), this.game);
  }

  /** Plays moves from the cursor, and stops after so many of them. */
  play(points: (Point | null)[], shown: number = points.length): void {
    this.undoable.push(this.place());
    this.extend(points, shown);
  }

  /** As `play`, but Undo takes it back together with the change before. */
  extend(points: (Point | null)[], shown: number = points.length): void {
    const line = this.lineThrough(this.cursor.grow(points));
    this.go(line[this.cursor.done + shown], line);
  }

  /** Removes a variation's move, with all after it. */
  remove(): void {
    const { parent, isGame } = this.cursor;
    if (!parent || isGame) return;
    this.undoable.push(this.place());
    this.cursor.dropVariations();
    parent.children = parent.children.filter((child) => child !== this.cursor);
    this.go(parent, this.lineThrough(parent));
  }

  undo(): void {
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

  get canUndo(): boolean {
    return this.undoable.length > 0 || (!this.cursor.isGame && !this.cursor.children.length);
  }

  /** @returns the variations, and where the cursor is among them */
  place(): State {
    const ends = this.root.variationEnds();
    const followed = ends.indexOf(this.line[this.line.length - 1]);
    return { ply: String(this.cursor.done + 1), lines: spellVariations(ends), line: followed < 0 ? "" : String(followed + 1) };
  }

  returnTo({ ply, lines, line }: State): void {
    this.root.dropVariations();
    const ends = parseVariations(lines).map(({ shared, points }) => this.game[shared]?.grow(points));
    this.line = this.lineThrough(ends[Number(line) - 1] ?? this.root);
    this.goAlong((Math.trunc(Number(ply)) || 1) - 1);
  }
}
