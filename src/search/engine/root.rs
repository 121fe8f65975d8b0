//! Iterative deepening, for one best line or several.

use serde::{Deserialize, Serialize};

use super::Score;
use super::score::{BOUNDLESS, DECIDED};
use super::search::{Candidates, Search, Stopped};
use super::worker::{Node, PLY, Window};
use crate::game::{Color, Point};
use crate::search::budget::{Budget, Limits};
use crate::search::threats::{Spot, Spots, Urgency, point, spot, urgency};

const DEEPEST: usize = 80;

/// What the engine is asked about a position.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub budget: Budget,
    /// How many of the best moves are wanted.
    pub lines: usize,
    /// Moves that are left out.
    pub without: &'a [Point],
    /// The depth of the last iteration.
    pub most_plies: Option<usize>,
}

impl Question<'_> {
    pub fn best(budget: Budget) -> Question<'static> {
        Question {
            budget,
            lines: 1,
            without: &[],
            most_plies: None,
        }
    }
}

/// A move, the play that the search expects after it, and its score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Variation {
    pub score: Score,
    /// Never empty.
    pub line: Vec<Point>,
}

impl Variation {
    fn new(score: i32, line: &[Spot]) -> Variation {
        Variation {
            score: Score(score),
            line: line.iter().copied().map(point).collect(),
        }
    }

    pub fn first(&self) -> Point {
        self.line[0]
    }
}

/// How far a search has got.
pub(crate) struct Thought {
    pub plies: usize,
    pub nodes: u64,
    pub variations: Vec<Variation>,
}

/// One of the best lines, as deep as it has been searched.
struct Found {
    score: i32,
    line: Vec<Spot>,
}

impl<'a> Search<'a> {
    /// Variations that start with different moves, the best first.
    pub fn deepen(
        &mut self,
        mut root: Node,
        question: Question<'_>,
        limits: Limits<'a>,
        mut listener: Option<&mut dyn FnMut(&Thought)>,
    ) -> Vec<Variation> {
        /// An iteration that started after this share of the nodes would seldom get far.
        const LAST_START: f64 = 0.7;
        /// The iterations that look for a quicker win, or a longer defence.
        const AFTER_DECISION: usize = 3;
        let left_out: Spots = question.without.iter().copied().map(spot).collect();
        let allowed = self.worker.board.legal_moves(root.turn) - left_out;
        let last_start = (LAST_START * limits.nodes as f64) as u64;
        let mut found: Vec<Found> = Vec::new();
        let mut decided_iterations = 0;
        for plies in 1..=question.most_plies.unwrap_or(DEEPEST).min(DEEPEST) {
            root.depth += PLY;
            if self
                .iterate(&root, allowed, question.lines, &mut found)
                .is_err()
            {
                break;
            }
            // The first iteration always ends, so that there is a move.
            self.limits = Some(limits);
            let nodes = self.worker.board.nodes;
            if let Some(listener) = &mut listener {
                let variations = self.variations(&found, root.turn);
                listener(&Thought {
                    plies,
                    nodes,
                    variations,
                });
            }
            if found.iter().all(|found| found.score.abs() > DECIDED) {
                decided_iterations += 1;
            }
            if nodes >= last_start || decided_iterations > AFTER_DECISION {
                break;
            }
        }
        found.truncate(question.lines);
        self.variations(&found, root.turn)
    }

    fn variations(&mut self, found: &[Found], turn: Color) -> Vec<Variation> {
        let variation = |found: &Found| {
            let line = self.played_out(found.line.clone(), turn, found.score);
            Variation::new(found.score, &line)
        };
        let mut variations: Vec<Variation> = found.iter().map(variation).collect();
        variations.sort_by_key(|variation| -variation.score);
        variations
    }

    fn iterate(
        &mut self,
        root: &Node,
        mut allowed: Spots,
        count: usize,
        found: &mut Vec<Found>,
    ) -> Result<(), Stopped> {
        for place in 0..count {
            if allowed.is_empty() {
                break;
            }
            self.search_place(root, allowed, place, found)?;
            allowed.set(found[place].line[0], false);
        }
        found.truncate(count);
        Ok(())
    }

    /// Finds the best of `allowed`, in a window around the last score that widens until it holds.
    fn search_place(
        &mut self,
        root: &Node,
        allowed: Spots,
        place: usize,
        found: &mut Vec<Found>,
    ) -> Result<(), Stopped> {
        const FIRST_MARGIN: i32 = 50;
        let mut margin = FIRST_MARGIN;
        let mut window = Window {
            alpha: -BOUNDLESS,
            beta: BOUNDLESS,
        };
        if let Some(last) = found.get(place)
            && last.score.abs() < DECIDED
        {
            window.alpha = last.score - margin;
            window.beta = last.score + margin;
        }
        loop {
            let first = found.get(place).map(|found| found.line[0]);
            let choice = self.root_choice(root, allowed, first);
            self.worker.levels[0].line.clear();
            let outcome = self.try_moves(root, window, &choice);
            let line = self.worker.best_line();
            let Ok(entry) = outcome else {
                // A move that has beaten the last best one in this iteration is better known.
                if let Some(last) = found.get_mut(place)
                    && line.first().is_some_and(|&spot| spot != last.line[0])
                {
                    let score = last.score;
                    record(found, place, Found { score, line });
                }
                return Err(Stopped);
            };
            let score = entry.score;
            if !line.is_empty() {
                record(found, place, Found { score, line });
            } else if score.abs() < DECIDED {
                found[place].score = score;
            }
            margin *= 2;
            let is_far = score.abs() > DECIDED;
            if score <= window.alpha {
                window.alpha = if is_far {
                    -BOUNDLESS
                } else {
                    (score - margin).max(-BOUNDLESS)
                };
            } else if score >= window.beta {
                window.beta = if is_far {
                    BOUNDLESS
                } else {
                    (score + margin).min(BOUNDLESS)
                };
            } else {
                return Ok(());
            }
        }
    }

    /// Some of `allowed`, all of which are legal, and at least one.
    fn root_choice(&mut self, root: &Node, allowed: Spots, first: Option<Spot>) -> Candidates {
        let first = first.or_else(|| self.known_move(root.turn));
        let board = &mut self.worker.board;
        let only = |spot: Spot| Spots::from_iter([spot]);
        let mut is_threatened = false;
        let moves = match urgency(board, root.turn) {
            Urgency::Wins(five) => only(five),
            Urgency::MustBlock(block, other) => other.into_iter().chain([block]).collect(),
            Urgency::Loses => board.fives(!root.turn),
            Urgency::Free => match self.worker.tactics.win(board, root.turn) {
                Some(fours) if allowed.contains(fours[0]) => board.fours(root.turn),
                _ => {
                    let choice = self.choice(root, first);
                    is_threatened = choice.is_threatened;
                    choice.moves
                }
            },
        };
        let sets = [moves & allowed, root.near & allowed];
        Candidates {
            moves: sets
                .into_iter()
                .find(|set| !set.is_empty())
                .unwrap_or(allowed),
            first,
            otherwise: -BOUNDLESS,
            is_threatened,
            estimate: None,
        }
    }

    /// A search that is cut short leaves a short line, and one that sees a win leaves out its
    /// fours. Both are continued as far as is known.
    fn played_out(&mut self, mut line: Vec<Spot>, mut turn: Color, score: i32) -> Vec<Spot> {
        /// An undecided line is continued up to so many plies.
        const ENOUGH: usize = 8;
        let stones = self.worker.board.depth();
        for place in 0.. {
            if place == line.len() {
                let is_wanted = place < ENOUGH || score.abs() > DECIDED;
                match self.sequel(turn) {
                    Some(next) if is_wanted => line.push(next),
                    _ => break,
                }
            }
            if self.worker.board.fives(turn).contains(line[place]) {
                break;
            }
            self.worker.board.put(line[place], turn);
            turn = !turn;
        }
        self.worker.board.return_to(stones);
        line
    }

    /// A legal move that is forced, wins by fours, or is in the table.
    fn sequel(&mut self, turn: Color) -> Option<Spot> {
        let known = self.known_move(turn);
        let board = &mut self.worker.board;
        match urgency(board, turn) {
            Urgency::MustBlock(_, Some(other)) if known == Some(other) => known,
            Urgency::Wins(spot) | Urgency::MustBlock(spot, _) => Some(spot),
            Urgency::Loses => {
                let mut blocks = board.fives(!turn).into_iter();
                blocks.find(|&block| !board.is_foul(block, turn))
            }
            Urgency::Free => match self.worker.tactics.win(board, turn) {
                Some(fours) => Some(fours[0]),
                None => {
                    known.filter(|&spot| board.empty.contains(spot) && !board.is_foul(spot, turn))
                }
            },
        }
    }
}

/// Puts a line at `place`, and drops an older one that starts with the same move.
fn record(found: &mut Vec<Found>, place: usize, new: Found) {
    found.retain(|old| old.line[0] != new.line[0]);
    found.insert(place, new);
}
