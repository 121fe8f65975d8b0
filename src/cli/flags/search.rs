use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::analysis::{Settings, Thresholds};
use crate::cli::{Done, Failure};
use crate::eval::Evaluation;
use crate::game::{InvalidValue, Variant};
use crate::record::read_text;
use crate::search::{Radius, Tree};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The search")]
pub(in crate::cli) struct SearchFlags {
    /// Plies to look ahead, from 1 to 8 (9 on boards of up to 25 points) [default: 4]
    #[arg(long, value_name = "N", value_parser = depth, allow_negative_numbers = true)]
    depth: Option<u8>,
    /// Numbers and ranges, such as -3000,0 or 1000..12000:1000 [default: the evaluation's; 2000,5000,8000 for paper]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub thresholds: Option<Thresholds>,
    /// Moves are the empty points within so many steps of a stone [default: 1]
    #[arg(long, value_name = "N|all", allow_negative_numbers = true)]
    radius: Option<Radius>,
    /// The evaluation: paper, fitted, or a TOML file [default: paper]
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<PathBuf>,
    /// The factor on the enemy's weights, from 0 to 100 [default: the evaluation's; 0.5 for paper]
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    enemy_weight: Option<f64>,
}

fn depth(text: &str) -> Result<u8, InvalidValue> {
    text.parse().map_err(|_| Tree::depth_limit()).and_then(Tree::check_depth)
}

pub(in crate::cli) fn evaluation(path: &Path) -> Done<Evaluation> {
    /// Far more than all patterns need.
    const LARGEST: u64 = 1 << 20;
    match path.to_str() {
        Some("paper") => return Ok(Evaluation::paper()),
        Some("fitted") => return Ok(Evaluation::fitted()),
        _ => {}
    }
    let fault = |cause: &dyn Display| Failure::usage(format!("--eval {}: {cause}", path.display()));
    let text = read_text(path, LARGEST)
        .map_err(|cause| fault(&format!("it is not paper, fitted or a file that can be read: {cause}")))?;
    Evaluation::from_toml(&text).map_err(|cause| fault(&cause))
}

/// Refuses settings that do not go with a game's board.
pub(in crate::cli) fn check_variant(settings: &Settings, variant: Variant) -> Done {
    settings.tree.check_board(variant.size).map_err(|fault| Failure::usage(format!("--depth: {fault}")))?;
    match settings.evaluation.definition().k.filter(|&k| k != variant.k) {
        Some(k) => {
            Err(Failure::usage(format!("--eval: it is made for {k} in a row, and a game here needs {}", variant.k)))
        }
        None => Ok(()),
    }
}

impl SearchFlags {
    /// Whether a flag is given that only a new search could follow.
    pub fn shape_the_search(&self) -> bool {
        self.depth.is_some() || self.radius.is_some() || self.eval.is_some() || self.enemy_weight.is_some()
    }

    pub fn settings(&self) -> Done<Settings> {
        let mut evaluation = self.eval.as_deref().map_or_else(|| Ok(Evaluation::paper()), evaluation)?;
        if let Some(weight) = self.enemy_weight {
            evaluation = evaluation
                .with_enemy_weight(weight)
                .map_err(|fault| Failure::usage(format!("--enemy-weight {weight}: {fault}")))?;
        }
        let settings = Settings::default().with_evaluation(evaluation).with_radius(self.radius.unwrap_or_default());
        let settings = settings.with_depth(self.depth.unwrap_or(Tree::default().depth))?;
        Ok(match &self.thresholds {
            Some(thresholds) => settings.with_thresholds(thresholds.0.iter().copied())?,
            None => settings,
        })
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(in crate::cli) struct ThreadFlags {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadFlags {
    /// Sets up the pool. The calling thread is part of it, so `--threads 1` means one thread.
    pub fn start(self) -> Done {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .use_current_thread()
            .build_global()?)
    }
}
