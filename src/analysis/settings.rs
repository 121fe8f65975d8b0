//! What is computed for each ply.

use std::time::Duration;

use super::{Margins, Method, Thresholds, Unit};
use crate::game::{IllegalMove, Variant};
use crate::search::budget::Budget;
use crate::search::engine::is_trained_for;
use crate::search::evaluation::{Evaluation, Kind};
use crate::search::exact::{Radius, Tree};
use crate::search::gomocup::OutsideEngine;
use crate::support::cancel::Cancelled;
use crate::support::invalid::{Invalid, InvalidValue};
use crate::support::message::setting;

/// The network's tree is kept in memory while it is searched.
const MOST_NETWORK_LEAVES: u64 = 2_000_000;

/// What is computed for each ply. The default is the paper's: depth 4, radius 1, and its
/// evaluation with the thresholds 2,000, 5,000 and 8,000.
///
/// ```
/// use gobang_scn::{Evaluation, Radius, Settings};
///
/// let settings = Settings::default()
///     .with_depth(2)?
///     .with_radius(Radius::All)
///     .with_evaluation(Evaluation::fitted());
/// assert_eq!(settings.thresholds(), [-2000, 0, 2000]);
/// # Ok::<(), gobang_scn::InvalidValue>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) method: Method,
    pub(crate) evaluation: Evaluation,
    /// Whether the thresholds were given, and so stay when the evaluation changes.
    has_given_thresholds: bool,
    pub(crate) engine: Option<OutsideEngine>,
}

impl Default for Settings {
    fn default() -> Settings {
        let evaluation = Evaluation::paper();
        let method = method_of(&evaluation, Tree::default(), evaluation.thresholds());
        Settings {
            method,
            evaluation,
            has_given_thresholds: false,
            engine: None,
        }
    }
}

fn method_of(evaluation: &Evaluation, tree: Tree, thresholds: &[i32]) -> Method {
    let (enemy_weight, widths) = match &evaluation.0 {
        Kind::Lines(lines) => (lines.definition().enemy_weight, Vec::new()),
        Kind::Network(own) => (1.0, own.widths.clone()),
    };
    let own_highest = evaluation.thresholds().iter().max();
    let situation_threshold = own_highest
        .filter(|own| thresholds.contains(own))
        .or(thresholds.iter().max());
    Method {
        depth: tree.depth,
        radius: tree.radius,
        widths,
        thresholds: thresholds.to_vec(),
        enemy_weight,
        eval: evaluation.name(),
        eval_fingerprint: evaluation.fingerprint(),
        situation_threshold: situation_threshold.copied().unwrap_or_default(),
        proof_nodes: None,
        margins: Vec::new(),
        review_nodes: None,
        engine: None,
        engine_seconds: None,
    }
}

impl Settings {
    /// The search that gave some saved values, with no proofs or advice.
    pub(crate) fn repeating(method: &Method, evaluation: Evaluation) -> Option<Settings> {
        let settings = Settings::default()
            .with_depth(method.depth)
            .ok()?
            .with_radius(method.radius)
            .with_evaluation(evaluation)
            .with_thresholds(method.thresholds.iter().copied())
            .ok()?;
        settings.with_margins(method.margins.iter().copied()).ok()
    }

    /// The settings that were taken apart into these. They run the method's outside engine, so the
    /// method must come from the user's own settings, and never from a stored file.
    pub(crate) fn assembled(method: Method, evaluation: Evaluation) -> Settings {
        let engine = |(program, seconds): (&String, f64)| OutsideEngine {
            program: program.into(),
            time: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
        };
        Settings {
            engine: method
                .engine
                .as_ref()
                .zip(method.engine_seconds)
                .map(engine),
            method,
            evaluation,
            has_given_thresholds: true,
        }
    }

    /// Searches so many plies deep, from 1 to 9. Two more plies cost some forty times as much.
    /// Depth 9 is meant for boards of up to 25 points, which only [`Settings::check`] can tell.
    pub fn with_depth(mut self, depth: u8) -> Result<Settings, InvalidValue> {
        self.method.depth = Tree::check_depth(depth)?;
        Ok(self)
    }

    /// Which empty points are moves in the tree. A network chooses its own.
    pub fn with_radius(mut self, radius: Radius) -> Settings {
        self.method.radius = radius;
        self
    }

    /// How leaves are scored.
    pub fn with_evaluation(self, evaluation: Evaluation) -> Settings {
        let thresholds = if self.has_given_thresholds {
            &self.method.thresholds
        } else {
            evaluation.thresholds()
        };
        let method = self.method_with(&evaluation, thresholds);
        Settings {
            method,
            evaluation,
            ..self
        }
    }

    /// Replaces the evaluation's own thresholds. Each is above -1,000,000 and at most 1,000,000.
    pub fn with_thresholds(
        self,
        thresholds: impl IntoIterator<Item = i32>,
    ) -> Result<Settings, InvalidValue> {
        let thresholds = Thresholds::new(thresholds)?;
        Ok(Settings {
            method: self.method_with(&self.evaluation, &thresholds.0),
            has_given_thresholds: true,
            ..self
        })
    }

    fn method_with(&self, evaluation: &Evaluation, thresholds: &[i32]) -> Method {
        Method {
            proof_nodes: self.method.proof_nodes,
            margins: self.method.margins.clone(),
            review_nodes: self.method.review_nodes,
            engine: self.method.engine.clone(),
            engine_seconds: self.method.engine_seconds,
            ..method_of(evaluation, self.method.tree(), thresholds)
        }
    }

    /// Also counts, for each of these margins from 1 to 100,000, the leaves that would have to
    /// change for M to rise by that much, and for M to fall by that much.
    ///
    /// ```
    /// use gobang_scn::{Analyzer, Cancel, Point, Position, Scn, Settings, Variant};
    ///
    /// let position = Position::from_moves(Variant::default(), Point::list("h8 h9 i9 g7")?)?;
    /// let analyzer = Analyzer::new(Settings::default().with_margins([1000, 3000])?);
    /// let values = analyzer.search(&position, &Cancel::new())?;
    /// assert!(Scn::ZERO < values.fall[0] && values.fall[0] < values.fall[1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_margins(
        mut self,
        margins: impl IntoIterator<Item = i32>,
    ) -> Result<Settings, InvalidValue> {
        self.method.margins = Margins::new(margins)?.0;
        Ok(self)
    }

    /// Also searches each ply for a forced win, with a budget of so many nodes, and marks the moves
    /// that matter. The command's `--prove` spends 60,000.
    ///
    /// ```
    /// use gobang_scn::{Analyzer, Cancel, Game, Mark, Point, Settings, Variant, Verdict};
    ///
    /// // White lets an open three stand.
    /// let moves = Point::list("h8 a1 o1 o15 i8 a15 j8 c1 k8")?;
    /// let game = Game::from_moves(Variant::default(), moves)?;
    /// let analyzer = Analyzer::new(Settings::default().with_proofs(300));
    /// let analyzed = analyzer.try_analyze(&game, &Cancel::new())?;
    /// let rows = analyzed.rows();
    /// assert_eq!(rows[7].mark, Some(Mark::AllowedWin));
    /// assert_eq!(rows[8].verdict(), Some(Verdict::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_proofs(mut self, nodes: u64) -> Settings {
        self.method.proof_nodes = Some(nodes);
        self
    }

    /// Also has the engine advise a move at each ply, and marks the played moves by what they cost.
    /// Its first look at a ply gets so many nodes, and plies where the game turns get several times
    /// more. The command's `--review` spends 100,000. Proofs are sought too, with the usual budget
    /// unless [`with_proofs`](Settings::with_proofs) gives another.
    ///
    /// ```
    /// use gobang_scn::{Analyzer, Cancel, Game, Point, Settings, Variant};
    ///
    /// // White lets an open three stand.
    /// let moves = Point::list("h8 h9 a1 g9 i8 a15 j8 o1")?;
    /// let game = Game::from_moves(Variant::default(), moves)?;
    /// let analyzer = Analyzer::new(Settings::default().with_proofs(300).with_review(1000));
    /// let analyzed = analyzer.try_analyze(&game, &Cancel::new())?;
    /// let advice = analyzed.rows()[7].advice.as_ref().unwrap();
    /// assert!(Point::list("g8 k8")?.contains(&advice.line[0]));
    /// assert_eq!(advice.cost, Some(advice.chance));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_review(mut self, nodes: u64) -> Settings {
        self.method.review_nodes = Some(nodes);
        self.method.proof_nodes.get_or_insert(Budget::NODES_PER_PLY);
        self
    }

    /// Takes a review's advice from another engine.
    pub(crate) fn with_engine(mut self, engine: OutsideEngine) -> Settings {
        self.method.engine = Some(engine.program.display().to_string());
        self.method.engine_seconds = Some(engine.time.as_secs_f64());
        self.engine = Some(engine);
        self
    }

    /// The thresholds, in the order of [`Row::scn`](crate::Row::scn).
    pub fn thresholds(&self) -> &[i32] {
        &self.method.thresholds
    }

    /// Every setting, as results record them.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// Refuses a variant that these settings are not made for.
    ///
    /// ```
    /// use gobang_scn::{Evaluation, Mismatch, Rule, Settings, Variant};
    ///
    /// let four_in_a_row = Variant::new("7x6".parse()?, Rule::Freestyle, 4)?;
    /// let fitted = Settings::default().with_evaluation(Evaluation::fitted());
    /// assert!(matches!(fitted.check(four_in_a_row), Err(Mismatch::WinningLength { .. })));
    /// # Ok::<(), gobang_scn::InvalidValue>(())
    /// ```
    pub fn check(&self, variant: Variant) -> Result<(), Mismatch> {
        self.check_alone()?;
        self.method
            .tree()
            .check_board(variant.size)
            .map_err(Mismatch::Depth)?;
        match &self.evaluation.0 {
            Kind::Network(_) if !is_trained_for(variant) => Err(Mismatch::Network(variant)),
            Kind::Network(_) => Ok(()),
            Kind::Lines(lines) => match lines.definition().k {
                Some(k) if k != variant.k => Err(Mismatch::WinningLength {
                    evaluation: k,
                    game: variant.k,
                }),
                _ => Ok(()),
            },
        }
    }

    /// Refuses settings that do not go with one another.
    pub(crate) fn check_alone(&self) -> Result<(), Mismatch> {
        let Kind::Network(network) = &self.evaluation.0 else {
            return Ok(());
        };
        let stray = |values: &[i32]| {
            let value = values
                .iter()
                .find(|value| !Unit::PerCent.thresholds().contains(*value))?;
            Some(Invalid::PerCent(*value).into())
        };
        if let Some(fault) = stray(&self.method.thresholds) {
            return Err(Mismatch::Thresholds(fault));
        }
        if let Some(fault) = stray(&self.method.margins) {
            return Err(Mismatch::Margins(fault));
        }
        let widths = network.widths_to(self.method.depth).into_iter();
        let most = MOST_NETWORK_LEAVES;
        if widths.map(u64::from).product::<u64>() > most {
            return Err(Mismatch::Depth(Invalid::TreeSize { most }.into()));
        }
        Ok(())
    }
}

/// Why some settings do not go with a variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The search is too deep for a board this large, or for its widths.
    #[error("{depth}: {0}", depth = setting("depth"))]
    Depth(InvalidValue),
    /// A threshold is not in the evaluation's unit.
    #[error("{thresholds}: {0}", thresholds = setting("thresholds"))]
    Thresholds(InvalidValue),
    /// A margin is not in the evaluation's unit.
    #[error("{margins}: {0}", margins = setting("margins"))]
    Margins(InvalidValue),
    /// The network does not know this game.
    #[error(
        "{eval}: the network knows five in a row under freestyle, standard and renju, and a game \
         here is {}",
        .0.phrase(),
        eval = setting("eval")
    )]
    Network(Variant),
    /// The evaluation is for another winning length.
    #[error(
        "{eval}: it is made for {evaluation} in a row, and a game here needs {game}",
        eval = setting("eval")
    )]
    #[non_exhaustive]
    WinningLength {
        /// The length that the evaluation is made for.
        evaluation: u8,
        /// The length that wins the game.
        game: u8,
    },
}

/// Why an [`Analyzer`](crate::Analyzer) gives no numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The settings do not go with the variant.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// The game has been won, or the move that was asked about cannot be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The search was stopped.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
