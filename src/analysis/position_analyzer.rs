//! Everything that is found out about one position, whatever game it is in.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cache::PositionCache;
use super::searchers::Searchers;
use super::{Resources, Settings};
use crate::cancel::{Cancel, Cancelled};
use crate::chance::{self, Clues, Layer, WinModel};
use crate::engine::{Variation, can_play};
use crate::eval::Evaluation;
use crate::game::{Point, Position, Symmetry, Variant};
use crate::proof::{Goal, Proof, prove};
use crate::review::first_look;
use crate::search::{Asked, Searcher, Tree, Tuning, Values};

#[derive(Clone)]
pub(crate) struct Findings {
    pub static_value: i32,
    /// With an SCN for each of the settings' thresholds, and perhaps more.
    pub values: Values,
    pub clues: Option<Clues>,
    pub proof: Option<Proof>,
    /// In a review, unless a proof has given a line.
    pub first_look: Option<Variation>,
}

impl Findings {
    fn moved(mut self, image: impl Fn(Point) -> Point) -> Findings {
        let line = self.proof.iter_mut().flat_map(|proof| &mut proof.line);
        let look = self.first_look.iter_mut().flat_map(|look| &mut look.line);
        for point in line.chain(look).chain(&mut self.values.best_move) {
            *point = image(*point);
        }
        self
    }
}

pub(crate) struct PositionAnalyzer {
    pub settings: Settings,
    /// The settings' thresholds, then those that only the win chance needs.
    thresholds: Vec<i32>,
    /// The variants that have a win chance under the settings, each with its network.
    heads: Vec<(Variant, &'static Layer)>,
    tuning: Tuning,
    cache: PositionCache<Findings>,
    searchers: Searchers,
    nodes: AtomicU64,
}

impl PositionAnalyzer {
    pub fn new(settings: Settings, resources: Resources) -> PositionAnalyzer {
        let mut thresholds = settings.thresholds().to_vec();
        for own in &settings.evaluation.definition().thresholds {
            if !thresholds.contains(own) {
                thresholds.push(*own);
            }
        }
        PositionAnalyzer {
            cache: PositionCache::new(
                resources.cache_bytes,
                thresholds.len() + 2 * settings.method.margins.len(),
            ),
            heads: heads(&settings),
            thresholds,
            settings,
            tuning: resources.tuning,
            searchers: Searchers::default(),
            nodes: 0.into(),
        }
    }

    /// The network that gives this variant's win chance, if there is one.
    pub fn head(&self, variant: Variant) -> Option<&'static Layer> {
        self.heads
            .iter()
            .find(|head| head.0 == variant)
            .map(|head| head.1)
    }

    pub fn has_any_head(&self) -> bool {
        !self.heads.is_empty()
    }

    pub fn examine(&self, position: &Position, cancel: &Cancel) -> Result<Findings, Cancelled> {
        cancel.check()?;
        let size = position.variant.size;
        let (key, frame) = position.canonical_key();
        let is_cached = position.stone_count() <= PositionCache::<Findings>::MOST_STONES;
        if is_cached && let Some(findings) = self.cache.get(&key) {
            return Ok(findings.moved(|point| frame.undo(point, size)));
        }
        let findings = self.find_out(position, frame, cancel)?;
        if is_cached {
            self.cache.insert(
                key,
                findings.clone().moved(|point| frame.apply(point, size)),
            );
        }
        Ok(findings)
    }

    fn find_out(
        &self,
        position: &Position,
        frame: Symmetry,
        cancel: &Cancel,
    ) -> Result<Findings, Cancelled> {
        let has_chance = self.head(position.variant).is_some();
        let thresholds = if has_chance {
            &self.thresholds
        } else {
            self.settings.thresholds()
        };
        let asked = Asked::new(thresholds, &self.settings.method.margins);
        let values = self.with_searcher(position.variant, |searcher| {
            searcher.search(position, asked, frame, cancel)
        })?;
        let static_value = self.settings.evaluation.value(position, position.turn);
        let mut findings = Findings {
            static_value,
            values,
            clues: None,
            proof: None,
            first_look: None,
        };
        if has_chance {
            findings.clues = Some(self.clues(position, &findings));
        }
        if let Some(nodes) = self.settings.method.proof_nodes {
            findings.proof = prove(position, Goal::Either, nodes, cancel)?;
        }
        if let Some(nodes) = self.settings.method.review_nodes
            && can_play(position.variant)
            && findings
                .proof
                .as_ref()
                .is_none_or(|proof| proof.line.is_empty())
        {
            findings.first_look = first_look(position, nodes, cancel)?;
        }
        Ok(findings)
    }

    /// What a win model with this `board` takes from a position's findings. The evaluation must be
    /// a built-in one.
    pub fn clues(&self, position: &Position, findings: &Findings) -> Clues {
        let own = &self.settings.evaluation.definition().thresholds;
        let scn = std::array::from_fn(|rank| {
            let place = self
                .thresholds
                .iter()
                .position(|&searched| searched == own[rank]);
            findings.values.scn[place.unwrap_or(0)]
        });
        Clues::new(position, findings.static_value, findings.values.m, scn)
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

/// The model is fitted on what the built-in evaluations find in the default tree, and on nothing
/// else.
fn heads(settings: &Settings) -> Vec<(Variant, &'static Layer)> {
    let is_built_in = || {
        settings.evaluation == Evaluation::paper() || settings.evaluation == Evaluation::fitted()
    };
    if settings.method.tree() != Tree::default() || !is_built_in() {
        return Vec::new();
    }
    let head = |rule| {
        let name = WinModel::head_name(&settings.method.eval, rule);
        Some((Variant::from(rule), WinModel::built_in().heads.get(&name)?))
    };
    chance::RULES.into_iter().filter_map(head).collect()
}
