use crate::analysis::{Settings, Thresholds};
use crate::cli::{Done, Failure};
use crate::eval::Evaluation;
use crate::game::InvalidValue;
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
    /// The evaluation [default: paper]
    #[arg(long, value_name = "paper", value_parser = ["paper"])]
    eval: Option<String>,
    /// The factor on the enemy's weights, from 0 to 100 [default: 0.5]
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    enemy_weight: Option<f64>,
}

fn depth(text: &str) -> Result<u8, InvalidValue> {
    text.parse().map_err(|_| Tree::depth_limit()).and_then(Tree::check_depth)
}

impl SearchFlags {
    pub fn settings(&self) -> Done<Settings> {
        let mut evaluation = Evaluation::paper();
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
