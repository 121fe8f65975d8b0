use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::analysis::{Margins, Method, Settings, Thresholds};
use crate::eval::Evaluation;
use crate::failure::{Done, Failure};
use crate::invalid::InvalidValue;
use crate::job::{AutoThresholds, Monitor, Sweep};
use crate::note::Note;
use crate::search::{Radius, Tree};

// The depth, radius, evaluation and enemy weight are lists, which only `compare` can follow.
#[derive(clap::Args)]
#[command(next_help_heading = "The search")]
pub(crate) struct SearchFlags {
    /// Plies to look ahead, from 1 to 8 (9 on boards of up to 25 points) [default: 4]
    #[arg(long, value_name = "N", value_parser = depths, allow_negative_numbers = true)]
    depth: Option<List<u8>>,
    /// Numbers and ranges, such as -3000,0 or 1000..12000:1000, and auto for round values that span
    /// the games' M [default: the evaluation's; 2000,5000,8000 for paper]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub thresholds: Option<WantedThresholds>,
    /// Also count the leaves that must change for M to rise, and to fall, by each of these, such
    /// as 1000,3000
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub margins: Option<Margins>,
    /// Moves are the empty points within so many steps of a stone [default: 1]
    #[arg(long, value_name = "N|all", value_parser = radii, allow_negative_numbers = true)]
    radius: Option<List<Radius>>,
    /// The evaluation: paper, fitted, or a TOML file [default: paper]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<PathBuf>,
    /// The factor on the enemy's weights, from 0 to 100 [default: the evaluation's; 0.5 for paper]
    #[arg(long, value_name = "E", value_parser = weights, allow_negative_numbers = true)]
    enemy_weight: Option<List<f64>>,
}

/// Distinct values, parted by commas.
#[derive(Clone)]
struct List<T>(Vec<T>);

impl<T: Clone + PartialEq> List<T> {
    fn parse<E: ToString>(text: &str, one: fn(&str) -> Result<T, E>) -> Result<List<T>, String> {
        let mut values = Vec::new();
        for part in text.split(',') {
            let value = one(part.trim()).map_err(|fault| fault.to_string())?;
            if values.contains(&value) {
                return Err(format!("{part} is given twice"));
            }
            values.push(value);
        }
        Ok(List(values))
    }

    /// Each value, or one `None` where the flag is not given.
    fn each(list: &Option<List<T>>) -> Vec<Option<T>> {
        match list {
            Some(list) => list.0.iter().cloned().map(Some).collect(),
            None => vec![None],
        }
    }
}

fn depths(text: &str) -> Result<List<u8>, String> {
    List::parse(text, |part| {
        part.parse()
            .map_err(|_| Tree::depth_limit())
            .and_then(Tree::check_depth)
    })
}

fn radii(text: &str) -> Result<List<Radius>, String> {
    List::parse(text, str::parse)
}

fn weights(text: &str) -> Result<List<f64>, String> {
    List::parse(text, str::parse)
}

#[derive(Clone)]
pub(crate) struct WantedThresholds {
    pub given: Option<Thresholds>,
    pub has_auto: bool,
}

impl FromStr for WantedThresholds {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<WantedThresholds, InvalidValue> {
        let (auto, numbers): (Vec<&str>, Vec<&str>) = text
            .split(',')
            .partition(|part| part.trim().eq_ignore_ascii_case("auto"));
        Ok(WantedThresholds {
            given: match numbers[..] {
                [] => None,
                _ => Some(numbers.join(",").parse()?),
            },
            has_auto: !auto.is_empty(),
        })
    }
}

pub(crate) fn evaluation(name: &Path) -> Done<Evaluation> {
    Evaluation::named(name)
        .map_err(|fault| Failure::Usage(format!("--eval {}: {fault}", name.display())))
}

/// One run's settings, with the `--eval` that they come from.
pub(crate) struct Combination {
    pub settings: Settings,
    pub eval: PathBuf,
}

impl SearchFlags {
    /// Whether a flag is given that only a new search could follow.
    pub fn shape_the_search(&self) -> bool {
        self.depth.is_some()
            || self.radius.is_some()
            || self.eval.is_some()
            || self.enemy_weight.is_some()
            || self.auto_thresholds().is_some()
    }

    pub fn auto_thresholds(&self) -> Option<AutoThresholds> {
        let wanted = self.thresholds.as_ref().filter(|wanted| wanted.has_auto)?;
        Some(match wanted.given {
            Some(_) => AutoThresholds::Besides,
            None => AutoThresholds::Instead,
        })
    }

    /// For a command that searches single positions.
    pub fn settings(&self) -> Done<Settings> {
        if self.auto_thresholds().is_some() {
            return Err(Failure::usage(
                "--thresholds auto fits whole games, so only analyze and compare take it",
            ));
        }
        self.only_settings()
    }

    /// As [`SearchFlags::settings`], but where no flag shapes the search, that of saved results is
    /// repeated.
    pub fn settings_like(&self, saved: Option<&Method>, monitor: &Monitor<'_>) -> Done<Settings> {
        let given = self.settings()?;
        let Some(saved) = saved.filter(|_| !self.shape_the_search()) else {
            return Ok(given);
        };
        let Some(repeated) = Settings::repeating(saved) else {
            monitor.note(Note::OtherEvaluation(saved.evaluation_name().into()));
            return Ok(given);
        };
        self.with_counts(repeated)
    }

    /// For a command that makes one run.
    pub fn only_settings(&self) -> Done<Settings> {
        match self.lengths().into_iter().find(|list| list.1 > 1) {
            Some((flag, _)) => Err(Failure::Usage(format!(
                "{flag} takes one value here, with a point for decimals; compare takes a list"
            ))),
            None => Ok(self.combinations()?.swap_remove(0).settings),
        }
    }

    fn lengths(&self) -> [(&'static str, usize); 4] {
        [
            ("--depth", List::each(&self.depth).len()),
            ("--radius", List::each(&self.radius).len()),
            ("--eval", self.evaluation_names().len()),
            ("--enemy-weight", List::each(&self.enemy_weight).len()),
        ]
    }

    /// A file's name may hold a comma.
    fn evaluation_names(&self) -> Vec<PathBuf> {
        let Some(path) = &self.eval else {
            return vec!["paper".into()];
        };
        match path.to_str() {
            Some(list) if !path.exists() => list.split(',').map(PathBuf::from).collect(),
            _ => vec![path.clone()],
        }
    }

    /// Every combination of the lists' values. There is at least one.
    pub fn combinations(&self) -> Done<Vec<Combination>> {
        let lengths = self.lengths().map(|list| list.1);
        Sweep::check_size(lengths.into_iter().fold(1, usize::saturating_mul))?;
        let evaluations = self.evaluations()?;
        let mut all = Vec::new();
        for depth in List::each(&self.depth) {
            for radius in List::each(&self.radius) {
                for (name, evaluation) in &evaluations {
                    all.push(Combination {
                        settings: self.combined(depth, radius, evaluation)?,
                        eval: name.clone(),
                    });
                }
            }
        }
        Ok(all)
    }

    /// Each evaluation with each enemy weight.
    fn evaluations(&self) -> Done<Vec<(PathBuf, Evaluation)>> {
        let mut all: Vec<(PathBuf, Evaluation)> = Vec::new();
        for name in self.evaluation_names() {
            if all.iter().any(|earlier| earlier.0 == name) {
                return Err(Failure::Usage(format!(
                    "--eval: {} is given twice",
                    name.display()
                )));
            }
            let plain = evaluation(&name)?;
            for weight in List::each(&self.enemy_weight) {
                let weighted = match weight {
                    None => plain.clone(),
                    Some(weight) => plain.clone().with_enemy_weight(weight).map_err(|fault| {
                        Failure::Usage(format!("--enemy-weight {weight}: {fault}"))
                    })?,
                };
                all.push((name.clone(), weighted));
            }
        }
        Ok(all)
    }

    fn combined(
        &self,
        depth: Option<u8>,
        radius: Option<Radius>,
        evaluation: &Evaluation,
    ) -> Done<Settings> {
        let mut settings = Settings::default().with_evaluation(evaluation.clone());
        if let Some(depth) = depth {
            settings = settings.with_depth(depth)?;
        }
        if let Some(radius) = radius {
            settings = settings.with_radius(radius);
        }
        self.with_counts(settings)
    }

    fn with_counts(&self, mut settings: Settings) -> Done<Settings> {
        if let Some(thresholds) = self
            .thresholds
            .as_ref()
            .and_then(|wanted| wanted.given.as_ref())
        {
            settings = settings.with_thresholds(thresholds.0.iter().copied())?;
        }
        if let Some(margins) = &self.margins {
            settings = settings.with_margins(margins.0.iter().copied())?;
        }
        Ok(settings)
    }
}
