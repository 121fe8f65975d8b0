//! What each kind of player would choose from.

use rustc_hash::FxHashMap;

use super::lookahead::{Lookahead, Sight};
use super::player::SMALL;
use super::{Choice, LiveGame, Player};
use crate::game::{Point, Symmetry, Variant};
use crate::search::evaluation::Evaluation;
use crate::search::exact::{Asked, Radius, Searcher, Tree, Tuning};
use crate::search::proof;
use crate::support::cancel::{Cancel, Cancelled};

/// What all players of a game share.
#[derive(Clone)]
pub(crate) struct Conditions {
    pub variant: Variant,
    /// Whether a player who looks ahead resigns, or takes a draw that is certain.
    pub stops: bool,
    /// The rest is for `minimax`.
    pub evaluation: Evaluation,
    pub radius: Option<Radius>,
    pub random_plies: Option<usize>,
}

/// A player with what one thread remembers for it.
pub(crate) struct Bot<'a> {
    player: &'a Player,
    conditions: &'a Conditions,
    cancel: &'a Cancel,
    lookahead: Lookahead<'a>,
    searcher: Option<Searcher>,
    choices: FxHashMap<u128, Choice>,
}

impl<'a> Bot<'a> {
    pub fn new(player: &'a Player, conditions: &'a Conditions, cancel: &'a Cancel) -> Bot<'a> {
        Bot {
            player,
            conditions,
            cancel,
            lookahead: Lookahead::new(cancel),
            searcher: None,
            choices: FxHashMap::default(),
        }
    }

    /// For a game that is not over.
    pub fn choose(&mut self, game: &mut LiveGame) -> Result<Choice, Cancelled> {
        const REMEMBERED: usize = 1 << 16;
        self.cancel.check()?;
        if let Some(choice) = self.choices.get(&game.threats.key) {
            return Ok(choice.clone());
        }
        let choice = match self.player {
            Player::Random => return Ok(Choice::Among(game.position().legal_moves())),
            Player::Saved { strategy, .. } => return Ok(Choice::Among(strategy.moves(game))),
            Player::SemiRandom(plies) => self.look_ahead(game, *plies, false)?,
            Player::DieHard(plies) => self.look_ahead(game, *plies, true)?,
            Player::Minimax(depth) => Choice::Among(self.search(game, *depth)?),
        };
        if self.choices.len() < REMEMBERED && self.conditions.variant.size.area() <= SMALL {
            self.choices.insert(game.threats.key, choice.clone());
        }
        Ok(choice)
    }

    fn look_ahead(
        &mut self,
        game: &mut LiveGame,
        horizon: u8,
        dies_hard: bool,
    ) -> Result<Choice, Cancelled> {
        let turn = game.turn();
        let sights = self.lookahead.sights(&mut game.threats, turn, horizon);
        self.cancel.check()?;
        let best = sights
            .iter()
            .map(|&(_, sight)| sight)
            .max()
            .unwrap_or(Sight::Open);
        let is_lost = matches!(best, Sight::LossIn(_));
        if self.conditions.stops && is_lost {
            return Ok(Choice::Resign);
        }
        if self.conditions.stops
            && best == Sight::Open
            && u32::from(horizon) >= game.threats.empty.len()
        {
            return Ok(Choice::Draw);
        }
        let kept = sights
            .into_iter()
            .filter(|&(_, sight)| sight == best || (is_lost && !dies_hard));
        Ok(Choice::Among(
            kept.map(|(spot, _)| proof::point(spot)).collect(),
        ))
    }

    fn search(&mut self, game: &LiveGame, depth: u8) -> Result<Vec<Point>, Cancelled> {
        let Conditions {
            variant,
            evaluation,
            radius,
            random_plies,
            ..
        } = self.conditions;
        let is_small = variant.size.area() <= SMALL;
        let mut moves = game.position().legal_moves();
        if game.plies() < random_plies.unwrap_or(if is_small { 1 } else { variant.k as usize - 1 })
        {
            // As in renju's openings: the centre, a point next to it, and then points within two.
            let reach = if is_small {
                u8::MAX
            } else {
                game.plies().min(2) as u8
            };
            let nearest = moves
                .iter()
                .map(|point| point.distance(variant.size.centre()))
                .min()
                .unwrap_or(0);
            moves.retain(|point| point.distance(variant.size.centre()) <= reach.max(nearest));
            return Ok(moves);
        }
        let tree = Tree {
            depth,
            radius: radius.unwrap_or(if is_small {
                Radius::All
            } else {
                Radius::default()
            }),
        };
        let searcher = self
            .searcher
            .get_or_insert_with(|| Searcher::new(evaluation, *variant, tree, Tuning::default()));
        let values = searcher.search(
            game.position(),
            Asked::default(),
            Symmetry::IDENTITY,
            self.cancel,
        )?;
        Ok(values.best_move.map_or(moves, |best| vec![best]))
    }
}
