// The data that src/render/pages.rs puts into the pages.

type Side = "black" | "white";
type Scn = number | "inf";

interface Game {
  number: number;
  black: string;
  white: string;
  event: string;
  date: string;
  opening: string;
  result: Side | "draw" | null;
  plies: number;
  marks: [number, number];
  accuracy: [number | null, number | null];
}

interface Advice {
  line: string[];
  chance: number;
  cost: number | null;
}

interface Ply {
  player: Side;
  move: string | null;
  m: number;
  mPlayed: number | null;
  best: string | null;
  scn: Scn[];
  rise: Scn[];
  fall: Scn[];
  winChance: number | null;
  situation: string | null;
  proof: "win" | "loss" | null;
  line: string[];
  mark: string | null;
  advice: Advice | null;
  forbidden: string[];
  captured: string[];
}

interface Review {
  game: Game;
  conditions: string;
  width: number;
  height: number;
  setup: [string, Side][];
  thresholds: number[];
  margins: number[];
  situationThreshold: number;
  hasProofs: boolean;
  decidingPly: number | null;
  neighbours: [number | null, number | null];
  forbiddenAtEnd: string[];
  plies: Ply[];
}

interface Index {
  games: Game[];
  method: string;
  hasMarks: boolean;
}

/** The places of the threshold and the margin that are on show. */
interface Shown {
  threshold: number;
  margin: number;
}
