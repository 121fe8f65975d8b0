//! Matches with paired openings: each opening is played twice, with the colours swapped.

use std::collections::{BTreeMap, HashSet};

use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::player::SMALL;
use super::selfplay::CHUNK;
use super::{Choice, Conditions, LiveGame, Pairing, Player};
use crate::game::{ByColor, Color, Game, Point, Scoresheet, Symmetry, Variant};
use crate::search::engine::is_trained_for;
use crate::search::evaluation::Evaluation;
use crate::search::exact::{Asked, Searcher, Tree, Tuning};
use crate::study::statistics::{FEWEST_GAMES, Measured, Portion};
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::random::stream;

/// The network's M in an opening that leaves both players a game.
const BALANCED: std::ops::RangeInclusive<i32> = 30..=70;
const MOST_TRIES: usize = 200;

pub(crate) struct RandomOpening {
    moves: Vec<Point>,
    /// The same for mirror images.
    key: u64,
}

impl RandomOpening {
    /// Enough for a thousand different ones on the usual board, and too few for a win.
    pub fn usual_plies(variant: Variant) -> usize {
        match variant.k {
            _ if variant.size.area() <= SMALL => 1,
            Variant::USUAL_K => 6,
            k => usize::from(k) - 1,
        }
    }

    /// Random moves near the centre. Where the network knows the game, it finds them balanced.
    pub fn draw(
        count: u64,
        plies: usize,
        variant: Variant,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Vec<RandomOpening>, Cancelled> {
        let tools = || {
            let tree = Tree {
                depth: 2,
                ..Tree::default()
            };
            let judge = || Searcher::new(&Evaluation::network(), variant, tree, Tuning::default());
            (LiveGame::new(variant), is_trained_for(variant).then(judge))
        };
        let draw = |(game, judge): &mut (LiveGame, Option<Searcher>), number: u64| {
            // The games take their streams from the other end.
            let mut random = stream(seed, !number);
            for _ in 0..MOST_TRIES {
                cancel.check()?;
                play_at_random(game, plies, &mut random);
                let Some(judge) = judge else { break };
                let m = judge
                    .search(
                        game.position(),
                        Asked::default(),
                        Symmetry::IDENTITY,
                        cancel,
                    )?
                    .m;
                if BALANCED.contains(&m) {
                    break;
                }
            }
            Ok(RandomOpening {
                moves: game.points(),
                key: game.position().canonical().0.hash(),
            })
        };
        (0..count).into_par_iter().map_init(tools, draw).collect()
    }
}

/// It stops short of a move that ends the game.
fn play_at_random(game: &mut LiveGame, plies: usize, random: &mut ChaCha8Rng) {
    game.return_to(0);
    for ply in 0..plies {
        game.follow(&Choice::Among(game.opening_moves()), random);
        if game.outcome().is_some() {
            return game.return_to(ply);
        }
    }
}

/// How one player fared.
#[derive(Default)]
pub(crate) struct MatchResult {
    pub results: ByColor<Scoresheet>,
    /// The points and games of each trial. Games from one opening go together, so a trial is a
    /// different opening or, where those are too few for an interval, each draw of one.
    by_trial: BTreeMap<u64, Portion>,
    pub different_openings: usize,
}

impl MatchResult {
    pub fn score(&self) -> Measured {
        Measured::share(&self.by_trial.values().copied().collect::<Vec<_>>())
    }

    /// Its score less that of another match from the same openings.
    pub fn gain_over(&self, base: &MatchResult) -> Measured {
        let pairs = self.by_trial.values().zip(base.by_trial.values());
        let gain = |(own, other): (&Portion, &Portion)| Portion {
            sum: own.sum - other.sum,
            rows: own.rows,
        };
        Measured::mean(&pairs.map(gain).collect::<Vec<_>>())
    }
}

pub(crate) struct Match<'a> {
    pub player: &'a Player,
    pub opponent: &'a Player,
    pub conditions: &'a Conditions,
    pub openings: &'a [RandomOpening],
    pub seed: u64,
}

impl<'a> Match<'a> {
    /// Calls `after_game` as each game ends, and gives them to `keep`, first those in which the
    /// player has Black.
    pub fn play<E: From<Cancelled>>(
        &self,
        cancel: &'a Cancel,
        after_game: impl Fn() + Sync,
        mut keep: impl FnMut(Game) -> Result<(), E>,
    ) -> Result<MatchResult, E> {
        let keys: HashSet<u64> = self.openings.iter().map(|opening| opening.key).collect();
        let mut result = MatchResult {
            different_openings: keys.len(),
            ..MatchResult::default()
        };
        for side in Color::ALL {
            let players = ByColor::from_fn(|color| {
                if color == side {
                    self.player
                } else {
                    self.opponent
                }
            });
            let names = ByColor::from_fn(|color| players[color].to_string());
            let pairing = Pairing {
                players,
                conditions: self.conditions,
            };
            let all_seats = pairing.seats_for_all(cancel);
            let play = |&(number, opening): &(u64, &RandomOpening)| {
                let mut seats = all_seats.own();
                seats.play_out(
                    &opening.moves,
                    &mut stream(self.seed, 2 * number + side as u64),
                )?;
                after_game();
                let event = format!("lab match, seed {}, opening {}", self.seed, number + 1);
                let trial = if keys.len() < FEWEST_GAMES {
                    number
                } else {
                    opening.key
                };
                Ok((seats.game.to_game(names.clone(), event), trial))
            };
            let numbered: Vec<(u64, &RandomOpening)> = (0..).zip(self.openings).collect();
            for chunk in numbered.chunks(CHUNK as usize) {
                let played: Vec<(Game, u64)> = chunk
                    .par_iter()
                    .map(play)
                    .collect::<Result<_, Cancelled>>()?;
                for (game, key) in played {
                    result.results[side].add(game.result(), side);
                    let portion = result.by_trial.entry(key).or_default();
                    portion.sum += game
                        .winner()
                        .map_or(0.5, |winner| f64::from(winner == side));
                    portion.rows += 1.0;
                    keep(game)?;
                }
            }
        }
        Ok(result)
    }
}
