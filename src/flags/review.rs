//! The flags that ask for proofs and advice.

use std::path::PathBuf;
use std::time::Duration;

use super::common::seconds;
use crate::analysis::Settings;
use crate::failure::{Done, Failure};
use crate::gomocup::OutsideEngine;
use crate::proof::Budget;
use crate::review::USUAL_NODES;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("proving").multiple(true))]
pub(crate) struct ReviewFlags {
    /// Search each ply for a forced win, and mark the moves that matter
    #[arg(long, group = "proving")]
    prove: bool,
    /// The solver's budget for each ply
    #[arg(
        long,
        default_value_t = Budget::NODES_PER_PLY,
        value_name = "N",
        requires = "proving",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    proof_nodes: u64,
    /// Advise a move at each ply, and say what the played one cost; includes --prove
    #[arg(long, group = "proving")]
    review: bool,
    /// The engine's budget for its first look at a ply; where the game turns it spends more
    #[arg(
        long,
        default_value_t = USUAL_NODES,
        value_name = "N",
        requires = "review",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    review_nodes: u64,
    /// Take the advice from this Gomocup engine
    #[arg(long, value_name = "PATH", requires = "review")]
    engine: Option<PathBuf>,
    /// That engine's time for each ply
    #[arg(
        long,
        default_value = "0.2",
        value_name = "S",
        requires = "engine",
        value_parser = seconds,
        allow_negative_numbers = true
    )]
    engine_seconds: Duration,
}

impl ReviewFlags {
    pub fn is_on(&self) -> bool {
        self.prove || self.review
    }

    pub fn apply(&self, mut settings: Settings) -> Done<Settings> {
        if self.is_on() {
            settings = settings.with_proofs(self.proof_nodes);
        }
        if self.review {
            settings = settings.with_review(self.review_nodes);
        }
        if let Some(program) = &self.engine {
            let engine = OutsideEngine {
                program: program.clone(),
                time: self.engine_seconds,
            };
            engine.check().map_err(|fault| {
                Failure::Usage(format!(
                    "--engine {}: cannot run it: {fault}",
                    program.display()
                ))
            })?;
            settings = settings.with_engine(engine);
        }
        Ok(settings)
    }
}
