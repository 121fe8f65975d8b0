//! Everything that is found out about one position, whatever game it is in.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::cache::{Key, PositionCache};
use super::{Resources, Settings};
use crate::chance::{Clues, Layer, WinModel};
use crate::game::{Point, Position, Symmetry, Variant};
use crate::proof::{self, Budget, Goal, Proof};
use crate::search::{Searcher, Tuning, Values};

#[derive(Clone)]
pub(crate) struct Findings {
    pub static_value: i32,
    /// With an SCN for each of the settings' thresholds, and perhaps more.
    pub values: Values,
    pub clues: Option<Clues>,
    pub proof: Option<Proof>,
}

impl Findings {
    fn moved(mut self, image: impl Fn(Point) -> Point) -> Findings {
        let line = self.proof.iter_mut().flat_map(|proof| &mut proof.line);
        line.chain(&mut self.values.best_move).for_each(|point| *point = image(*point));
        self
    }
}

pub(crate) struct Examiner {
    pub settings: Settings,
    /// The settings' thresholds, then those that only the win chance needs.
    thresholds: Vec<i32>,
    heads: Vec<(Variant, &'static Layer)>,
    tuning: Tuning,
    cache: PositionCache<Findings>,
    /// Each thread's searchers, the latest used first.
    searchers: Vec<Mutex<Vec<Searcher>>>,
    nodes: AtomicU64,
}

impl Examiner {
    pub fn new(settings: Settings, resources: Resources) -> Examiner {
        let (asked, own) = (settings.thresholds(), &settings.evaluation.definition().thresholds);
        let thresholds: Vec<i32> = asked.iter().chain(own.iter().filter(|own| !asked.contains(own))).copied().collect();
        Examiner {
            cache: PositionCache::new(resources.cache_bytes, thresholds.len()),
            heads: settings.win_chance_heads(),
            thresholds,
            settings,
            tuning: resources.tuning,
            searchers: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
            nodes: 0.into(),
        }
    }

    /// The network that gives this variant's win chance, if there is one.
    pub fn head(&self, variant: Variant) -> Option<&'static Layer> {
        self.heads.iter().find(|head| head.0 == variant).map(|head| head.1)
    }

    pub fn examine(&self, position: &Position) -> Findings {
        let ((key, frame), size) = (Key::of(position), position.variant.size);
        let is_cached = position.stone_count() <= PositionCache::<Findings>::MOST_STONES;
        if let Some(findings) = is_cached.then(|| self.cache.get(&key)).flatten() {
            return findings.moved(|point| frame.undo(point, size));
        }
        let findings = self.find_out(position, frame);
        if is_cached {
            self.cache.insert(key, findings.clone().moved(|point| frame.apply(point, size)));
        }
        findings
    }

    fn find_out(&self, position: &Position, frame: Symmetry) -> Findings {
        let has_chance = self.head(position.variant).is_some();
        let thresholds = if has_chance { &self.thresholds } else { self.settings.thresholds() };
        let values = self.with_searcher(position.variant, |searcher| searcher.search(position, thresholds, frame));
        let static_value = self.settings.evaluation.value(position, position.turn);
        let clues = has_chance.then(|| {
            let own = &self.settings.evaluation.definition().thresholds;
            let scn = |place: usize| values.scn[thresholds.iter().position(|&asked| asked == own[place]).unwrap_or(0)];
            let outlook = WinModel::built_in().board.outlook(position);
            Clues::new(position, outlook, static_value, values.m, std::array::from_fn(scn))
        });
        let proof = self.settings.proof_nodes.and_then(|nodes| prove(position, Goal::Either, nodes));
        Findings { static_value, values, clues, proof }
    }

    pub fn with_searcher<R>(&self, variant: Variant, work: impl FnOnce(&mut Searcher) -> R) -> R {
        /// Collections mix few boards and rules, and each searcher holds some megabytes.
        const KEPT: usize = 3;
        let thread = rayon::current_thread_index().unwrap_or(0) % self.searchers.len();
        let mut searchers = self.searchers[thread].lock().unwrap_or_else(PoisonError::into_inner);
        match searchers.iter().position(|searcher| searcher.variant() == variant) {
            Some(place) => searchers[..=place].rotate_right(1),
            None => {
                searchers.truncate(KEPT - 1);
                searchers.insert(0, Searcher::new(&self.settings.evaluation, variant, self.settings.tree, self.tuning));
            }
        }
        let before = searchers[0].nodes();
        let result = work(&mut searchers[0]);
        self.nodes.fetch_add(searchers[0].nodes() - before, Relaxed);
        result
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// Solves the image that all mirrored positions share, so that a budget gets as far in each.
pub(crate) fn prove(position: &Position, goal: Goal, nodes: u64) -> Option<Proof> {
    let frame = Key::of(position).1;
    let mut proof = proof::solve(&position.transformed(frame), goal, Budget::nodes(nodes))?;
    proof.line.iter_mut().for_each(|point| *point = frame.undo(*point, position.variant.size));
    Some(proof)
}
