//! What the model sees of a position: a very small tree of the network's, which still has the forced
//! blocks and the wins by fours.

use std::cell::RefCell;

use crate::game::{Position, Symmetry};
use crate::search::evaluation::Evaluation;
use crate::search::exact::{Asked, Searcher, Tree, Tuning, WIN};
use crate::support::cancel::Cancel;

/// The tree is one ply of so many moves. More would tell the winner little better, and slow down
/// every analysis.
const WIDTH: u8 = 2;

pub(crate) type Inputs = [f32; 5];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glance {
    /// Both in per cent, but for a forced M.
    m: i32,
    static_value: i32,
    stones: usize,
}

thread_local! {
    /// The last position's. The next is usually the same with a stone more.
    static SEARCHER: RefCell<Option<(Searcher, Cancel)>> = const { RefCell::new(None) };
}

fn new_searcher(position: &Position) -> Searcher {
    let evaluation = Evaluation::network().with_widths([WIDTH]);
    let evaluation = evaluation.expect("the width is allowed");
    let tree = Tree {
        depth: 1,
        ..Tree::default()
    };
    Searcher::new(&evaluation, position.variant, tree, Tuning::default())
}

impl Glance {
    pub fn at(position: &Position) -> Glance {
        SEARCHER.with_borrow_mut(|kept| {
            kept.take_if(|kept| kept.0.variant() != position.variant);
            let (searcher, never) =
                kept.get_or_insert_with(|| (new_searcher(position), Cancel::new()));
            let values = searcher.search(position, Asked::default(), Symmetry::IDENTITY, never);
            Glance {
                m: values.expect("nobody else has the signal").m,
                static_value: searcher.static_value(position),
                stones: position.stone_count(),
            }
        })
    }

    /// With the M of a larger search in place of its own, if that is a forced win or loss.
    pub fn knowing(self, m: i32) -> Glance {
        if m.abs() == WIN {
            Glance { m, ..self }
        } else {
            self
        }
    }

    /// Each changes its sign with the player, so the model favours no colour under any rule. People
    /// turn a small advantage into a win less surely than a large one, and an early one than a late
    /// one.
    pub fn inputs(self) -> Inputs {
        let log_odds = |chance: i32| libm::logf(chance as f32 / (100 - chance) as f32);
        if self.m.abs() == WIN {
            return [0.0, 0.0, 0.0, 0.0, self.m.signum() as f32];
        }
        let odds = log_odds(self.m);
        let stage = self.stones.min(60) as f32 / 60.0;
        let own = log_odds(self.static_value);
        [odds, odds.clamp(-1.5, 1.5), odds * stage, own, 0.0]
    }
}
