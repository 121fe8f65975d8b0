//! The two kinds of evaluation, and the names that users know them by.

use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::definition::{Definition, fault};
use super::scoring::LineEvaluation;
use crate::search::network::Network;
use crate::support::encoding::{decode_text, read_within};
use crate::support::invalid::{Invalid, InvalidValue};

/// Far more than all patterns, or a network, need.
const MOST_MEGABYTES: u64 = 1;

/// How a position is scored at the end of the search: by its lines, or by the engine's network.
///
/// ```
/// use gobang_scn::{Evaluation, Settings};
///
/// let own = Evaluation::from_toml("format = 1\nthresholds = [3000]\n[patterns]\n'.XXX.' = 3000")?;
/// let settings = Settings::default().with_evaluation(own.with_enemy_weight(0.5)?);
/// assert_eq!(settings.thresholds(), [3000]);
/// # Ok::<(), gobang_scn::InvalidValue>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Lines(LineEvaluation),
    Network(NetworkEvaluation),
}

/// A network scores the leaves, and also chooses the tree's moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NetworkEvaluation {
    pub network: Arc<Network>,
    /// How many moves are kept at each ply. The last holds for deeper plies too.
    pub widths: Vec<u8>,
}

impl NetworkEvaluation {
    pub const NAME: &str = "network";
    pub const THRESHOLDS: [i32; 3] = [50, 70, 90];
    pub const USUAL_WIDTHS: [u8; 4] = [8, 6, 4, 3];
    const WIDEST: u8 = 30;
    const MOST_WIDTHS: usize = 8;

    pub fn new(network: Arc<Network>) -> NetworkEvaluation {
        NetworkEvaluation {
            network,
            widths: NetworkEvaluation::USUAL_WIDTHS.into(),
        }
    }

    /// One for each ply of a tree that is so deep.
    pub fn widths_to(&self, depth: u8) -> Vec<u8> {
        let last = self.widths.len() - 1;
        (0..depth.into())
            .map(|ply: usize| self.widths[ply.min(last)])
            .collect()
    }
}

impl From<LineEvaluation> for Evaluation {
    fn from(lines: LineEvaluation) -> Evaluation {
        Evaluation(Kind::Lines(lines))
    }
}

impl Evaluation {
    /// The paper's evaluation: 2,000, 5,000 and 8,000 for runs of two, three and four that have
    /// room to become five, with the enemy's runs counted against at half weight.
    pub fn paper() -> Evaluation {
        Evaluation::from_toml(include_str!("../../../evaluations/paper.toml"))
            .expect("the built-in file is tested")
    }

    /// Line patterns weighed by how often they win renju games. For five in a row only.
    pub fn fitted() -> Evaluation {
        Evaluation::from_toml(include_str!("../../../evaluations/fitted.toml"))
            .expect("the built-in file is tested")
    }

    /// The engine's network, on a tree of the few moves that it ranks highest, which also sees
    /// forced blocks and wins by fours. M, thresholds and margins are then chances in per cent. For
    /// five in a row, under freestyle, standard or renju.
    ///
    /// ```
    /// use gobang_scn::{Analyzer, Cancel, Evaluation, Point, Position, Rule, Settings};
    ///
    /// let settings = Settings::default().with_evaluation(Evaluation::network());
    /// assert_eq!(settings.thresholds(), [50, 70, 90]);
    /// let position = Position::from_moves(Rule::Renju.into(), Point::list("h8 a1 i9 o1")?)?;
    /// assert!(Analyzer::new(settings).search(&position, &Cancel::new())?.m > 90);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn network() -> Evaluation {
        let network = NetworkEvaluation::new(Network::built_in().clone());
        Evaluation(Kind::Network(network))
    }

    pub(crate) fn built_in() -> [Evaluation; 3] {
        [
            Evaluation::paper(),
            Evaluation::fitted(),
            Evaluation::network(),
        ]
    }

    /// Reads the text of an evaluation file. An error names the key.
    pub fn from_toml(text: &str) -> Result<Evaluation, InvalidValue> {
        let lines = LineEvaluation::new(Definition::parse(text)?);
        Ok(lines
            .map_err(|cause| fault("enemy_weight or patterns", cause))?
            .into())
    }

    /// `paper`, `fitted`, `network`, or else the path of an evaluation file or a network file, as
    /// `--eval` takes them.
    ///
    /// ```
    /// use gobang_scn::Evaluation;
    ///
    /// assert_eq!(Evaluation::named("evaluations/fitted.toml")?, Evaluation::named("fitted")?);
    /// assert_eq!(Evaluation::named("evaluations/network.bin")?, Evaluation::named("network")?);
    /// # Ok::<(), gobang_scn::InvalidValue>(())
    /// ```
    pub fn named(name: impl AsRef<Path>) -> Result<Evaluation, InvalidValue> {
        let path = name.as_ref();
        match path.to_str() {
            Some("paper") => return Ok(Evaluation::paper()),
            Some("fitted") => return Ok(Evaluation::fitted()),
            Some(NetworkEvaluation::NAME) => return Ok(Evaluation::network()),
            _ => {}
        }
        let bytes = read_within(path, MOST_MEGABYTES)
            .map_err(|error| Invalid::EvaluationName(error.kind(), error.to_string()))?;
        Evaluation::from_bytes(&bytes)
    }

    /// The content of its file, which holds no widths.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        match &self.0 {
            Kind::Lines(lines) => lines.definition().to_toml().into_bytes(),
            Kind::Network(own) => own.network.file().to_vec(),
        }
    }

    /// Reads the content of a file of either kind.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Evaluation, InvalidValue> {
        if !Network::is_meant_by(bytes) {
            return Evaluation::from_toml(&decode_text(bytes));
        }
        let network = Network::from_file(bytes.to_vec()).map_err(|_| Invalid::DamagedNetwork)?;
        let network = NetworkEvaluation::new(network.into());
        Ok(Evaluation(Kind::Network(network)))
    }

    /// The same evaluation with another factor, from 0 to 100, on the enemy's weights. A network
    /// has no such factor.
    pub fn with_enemy_weight(self, enemy_weight: f64) -> Result<Evaluation, InvalidValue> {
        let Kind::Lines(lines) = self.0 else {
            return Err(Invalid::NotForNetwork.into());
        };
        let definition = Definition {
            enemy_weight,
            ..lines.definition().clone()
        };
        Ok(LineEvaluation::new(definition)?.into())
    }

    /// The same network, keeping so many moves at each ply of its tree, from 1 to 30. The last
    /// number holds for deeper plies too.
    pub fn with_widths(
        self,
        widths: impl IntoIterator<Item = u8>,
    ) -> Result<Evaluation, InvalidValue> {
        let Kind::Network(own) = self.0 else {
            return Err(Invalid::OnlyForNetwork.into());
        };
        let most = NetworkEvaluation::MOST_WIDTHS;
        let widest = NetworkEvaluation::WIDEST;
        let widths: Vec<u8> = widths.into_iter().take(most + 1).collect();
        let is_allowed = |width: &u8| (1..=widest).contains(width);
        if !(1..=most).contains(&widths.len()) || !widths.iter().all(is_allowed) {
            return Err(Invalid::Widths { most, widest }.into());
        }
        Ok(Evaluation(Kind::Network(NetworkEvaluation {
            widths,
            ..own
        })))
    }

    pub(crate) fn is_network(&self) -> bool {
        matches!(self.0, Kind::Network(_))
    }

    /// A network file holds no name, so one is made from its hash.
    pub(crate) fn name(&self) -> String {
        let name = NetworkEvaluation::NAME;
        match &self.0 {
            Kind::Lines(lines) => lines.definition().name.clone(),
            Kind::Network(own) if own.network == *Network::built_in() => name.into(),
            Kind::Network(_) => format!("{name}-{}", &self.fingerprint()[..8]),
        }
    }

    /// Those that are used unless others are given.
    pub(crate) fn thresholds(&self) -> &[i32] {
        match &self.0 {
            Kind::Lines(lines) => &lines.definition().thresholds,
            Kind::Network(_) => &NetworkEvaluation::THRESHOLDS,
        }
    }

    /// A hash of the weights.
    pub(crate) fn fingerprint(&self) -> String {
        format!("{:016x}", xxh3_64(&self.to_bytes()))
    }
}
