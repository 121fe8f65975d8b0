//! Searches single positions, with a cache of those that it has seen.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use super::Settings;
use super::position_cache::{HoldsPoints, PositionCache, Seen};
use crate::analysis::review::{Memory, Searches};
use crate::analysis::win_chance::{Glance, WinModel, agreeing, has_win_chance, probability};
use crate::game::{Point, Position, Variant};
use crate::search::engine::{Variation, is_trained_for};
use crate::search::exact::{Asked, Searcher, Tuning, Values, WIN};
use crate::search::proof::{Goal, Proof, Verdict};
use crate::support::cancel::{Cancel, Cancelled};

/// What the exact search finds.
#[derive(Clone)]
pub(crate) struct Findings {
    pub static_value: i32,
    pub values: Values,
}

/// What the win model, the solver and the engine make of a position.
#[derive(Clone, Default)]
pub(super) struct Judgement {
    pub win_chance: Option<f64>,
    pub proof: Option<Proof>,
    /// In a review, unless a proof has given a line.
    pub first_look: Option<Variation>,
}

impl HoldsPoints for Findings {
    fn points(&mut self) -> impl Iterator<Item = &mut Point> {
        self.values.best_move.iter_mut()
    }
}

impl HoldsPoints for Judgement {
    fn points(&mut self) -> impl Iterator<Item = &mut Point> {
        let line = self.proof.iter_mut().flat_map(|proof| &mut proof.line);
        line.chain(self.first_look.iter_mut().flat_map(|look| &mut look.line))
    }
}

pub(crate) struct PositionAnalyzer {
    pub settings: Settings,
    tuning: Tuning,
    findings: PositionCache<Findings>,
    judgements: PositionCache<Judgement>,
    pub memory: Memory,
    searchers: Searchers,
    nodes: AtomicU64,
}

impl PositionAnalyzer {
    pub fn new(settings: Settings, resources: Resources) -> PositionAnalyzer {
        let half = resources.cache_bytes / 2;
        PositionAnalyzer {
            findings: PositionCache::new(half, settings.method.counts().len()),
            judgements: PositionCache::new(half / 2, 0),
            memory: Memory::new(half / 2),
            settings,
            tuning: resources.tuning,
            searchers: Searchers::default(),
            nodes: 0.into(),
        }
    }

    pub fn examine(&self, seen: &Seen<'_>, cancel: &Cancel) -> Result<Findings, Cancelled> {
        cancel.check()?;
        let position = seen.position;
        let asked = self.settings.method.asked();
        self.findings.get_or_find(seen, || {
            self.with_searcher(position.variant, |searcher| {
                Ok(Findings {
                    values: searcher.search(position, asked, seen.frame, cancel)?,
                    static_value: searcher.static_value(position),
                })
            })
        })
    }

    pub(super) fn searches<'a>(&'a self, cancel: &'a Cancel) -> Searches<'a> {
        Searches::remembering(&self.memory, cancel)
    }

    /// `m` is the position's own.
    pub(super) fn judge(
        &self,
        seen: &Seen<'_>,
        m: i32,
        cancel: &Cancel,
    ) -> Result<Judgement, Cancelled> {
        cancel.check()?;
        let position = seen.position;
        let method = &self.settings.method;
        self.judgements.get_or_find(seen, || {
            let mut judgement = Judgement::default();
            if let Some(nodes) = method.proof_nodes {
                judgement.proof = self.searches(cancel).prove(position, Goal::Either, nodes)?;
            }
            let proof = judgement.proof.as_ref();
            if let Some(nodes) = method.review_nodes
                && is_trained_for(position.variant)
                && proof.is_none_or(|proof| proof.line.is_empty())
            {
                judgement.first_look = self.searches(cancel).best(position, &[], nodes)?;
            }
            if has_win_chance(position.variant) {
                judgement.win_chance = Some(self.win_chance(position, m, &judgement));
            }
            Ok(judgement)
        })
    }

    /// It takes nothing but what is known of the position itself.
    fn win_chance(&self, position: &Position, m: i32, judgement: &Judgement) -> f64 {
        let model = WinModel::built_in();
        let odds = model.odds(Glance::knowing(position, m));
        let verdict = judgement.proof.as_ref().map(|proof| proof.verdict);
        let odds = match (verdict, &judgement.first_look) {
            _ if self.settings.method.proof_nodes.is_none() => odds,
            (None, Some(look)) => model.with_engine(odds, look.score),
            _ => model.with_verdict(odds, verdict),
        };
        let forced = match m {
            WIN => Some(Verdict::Win),
            _ if m == -WIN => Some(Verdict::Loss),
            _ => None,
        };
        agreeing(probability(odds), verdict.or(forced))
    }

    /// The values below some moves, from the side of the root's player.
    pub fn search_line(
        &self,
        root: &Position,
        line: &[Point],
        asked: Asked<'_>,
        cancel: &Cancel,
    ) -> Result<Values, Cancelled> {
        cancel.check()?;
        self.with_searcher(root.variant, |searcher| {
            searcher.search_line(root, line, asked, cancel)
        })
    }

    /// The tree's moves after some legal ones.
    pub fn moves(
        &self,
        root: &Position,
        line: &[Point],
        cancel: &Cancel,
    ) -> Result<Vec<Point>, Cancelled> {
        self.with_searcher(root.variant, |searcher| searcher.moves(root, line, cancel))
    }

    fn with_searcher<R>(&self, variant: Variant, work: impl FnOnce(&mut Searcher) -> R) -> R {
        let make = || {
            Searcher::new(
                &self.settings.evaluation,
                variant,
                self.settings.method.tree(),
                self.tuning,
            )
        };
        self.searchers.lend(variant, make, |searcher| {
            let before = searcher.nodes();
            let result = work(searcher);
            self.nodes.fetch_add(searcher.nodes() - before, Relaxed);
            result
        })
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// Collections mix few boards and rules, and each searcher holds some megabytes.
const KEPT_PER_THREAD: usize = 3;

#[derive(Default)]
pub(super) struct Searchers(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    /// Each with the thread that used it last, the latest last.
    idle: Vec<(ThreadId, Searcher)>,
    lent: usize,
    most_lent: usize,
}

impl Searchers {
    /// No lock is held during `work`, so no thread waits for another's search.
    pub fn lend<R>(
        &self,
        variant: Variant,
        make: impl FnOnce() -> Searcher,
        work: impl FnOnce(&mut Searcher) -> R,
    ) -> R {
        let thread = thread::current().id();
        let idle = self.shelf().take(thread, variant);
        let mut searcher = idle.unwrap_or_else(make);
        let result = work(&mut searcher);
        self.shelf().put_back(thread, searcher);
        result
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shelf {
    /// The thread's own comes first: its tables are still in that core's cache.
    fn take(&mut self, thread: ThreadId, variant: Variant) -> Option<Searcher> {
        self.lent += 1;
        self.most_lent = self.most_lent.max(self.lent);
        let own = self
            .idle
            .iter()
            .rposition(|(user, searcher)| *user == thread && searcher.variant() == variant);
        let place = own.or_else(|| {
            self.idle
                .iter()
                .position(|(_, searcher)| searcher.variant() == variant)
        })?;
        Some(self.idle.remove(place).1)
    }

    fn put_back(&mut self, thread: ThreadId, searcher: Searcher) {
        self.lent -= 1;
        self.idle.push((thread, searcher));
        if self.idle.len() + self.lent > KEPT_PER_THREAD * self.most_lent {
            self.idle.remove(0);
        }
    }
}

/// The memory and the instructions that an analysis may use. They change no result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub tuning: Tuning,
    pub cache_bytes: usize,
}

impl Resources {
    pub const DEFAULT_MEGABYTES: u32 = 128;

    /// Half for the position cache, and half for the threads' transposition tables.
    pub fn with_hash(megabytes: u32) -> Resources {
        let half = (megabytes as usize).saturating_mul(1 << 19);
        Resources {
            tuning: Tuning {
                table_bytes: half / rayon::current_num_threads(),
                ..Tuning::default()
            },
            cache_bytes: half,
        }
    }
}

impl Default for Resources {
    fn default() -> Resources {
        Resources::with_hash(Resources::DEFAULT_MEGABYTES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::search::evaluation::Evaluation;
    use crate::search::exact::{Tree, Tuning};

    #[test]
    fn a_searcher_is_used_again_and_few_are_kept() {
        let searchers = Searchers::default();
        let mut made = Vec::new();
        for rule in [0, 1, 0, 2, 3, 0, 1].map(|place| Rule::ALL[place]) {
            let make = || {
                made.push(rule);
                Searcher::new(
                    &Evaluation::paper(),
                    rule.into(),
                    Tree::default(),
                    Tuning::default(),
                )
            };
            searchers.lend(rule.into(), make, |searcher| {
                assert_eq!(searcher.variant().rule, rule)
            });
        }
        assert_eq!(made, [0, 1, 2, 3, 1].map(|place| Rule::ALL[place]));
    }
}
