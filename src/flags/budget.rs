//! How long `solve` works on a position.

use std::time::Duration;

use super::seconds;
use crate::proof::Budget;

#[derive(clap::Args)]
pub(crate) struct BudgetFlags {
    /// The budget for each position; the same budget gives the same answers
    #[arg(
        long,
        default_value_t = Budget::USUAL_NODES,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    nodes: u64,
    /// A time limit for each position, in place of a budget
    #[arg(
        long,
        value_name = "S",
        conflicts_with = "nodes",
        value_parser = seconds,
        allow_negative_numbers = true
    )]
    seconds: Option<Duration>,
}

impl BudgetFlags {
    pub fn budget(&self) -> Budget {
        self.seconds.map_or(Budget::nodes(self.nodes), Budget::time)
    }
}
