//! What the lab's commands share.

use std::path::PathBuf;

use crate::cli::console::{self, tell};
use crate::failure::{Done, Failure};
use crate::flags::{FigureFlags, Plot, Quiet, worded};
use crate::game::{Rule, Size, Variant};
use crate::job::lab::Output;
use crate::lab::{Player, playable_variant};

#[derive(clap::Args)]
pub(super) struct BoardFlags {
    /// The board, from 3x3 to 20x20
    #[arg(long, default_value = "3x3", value_name = "WxH")]
    board: Size,
    /// The winning length [default: 5, or the longer side if that is less]
    #[arg(long, value_name = "3|4|5", value_parser = clap::value_parser!(u8).range(3..=5))]
    k: Option<u8>,
}

impl BoardFlags {
    pub fn variant(&self, rule: Rule) -> Done<Variant> {
        Ok(playable_variant(self.board, rule, self.k)?)
    }
}

#[derive(clap::Args)]
pub(super) struct GameFlags {
    #[command(flatten)]
    board: BoardFlags,
    /// freestyle, standard or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
}

impl GameFlags {
    pub fn variant(&self) -> Done<Variant> {
        self.board.variant(self.rule)
    }
}

#[derive(clap::Args)]
#[command(mut_args = worded("quiet", "Print nothing but errors"))]
pub(super) struct OutputFlags {
    /// The folder for the tables and figures
    #[arg(short, long, default_value = "out/lab", value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    pub quiet: Quiet,
    #[command(flatten)]
    figures: FigureFlags,
}

impl OutputFlags {
    /// `panels` are those of the experiment's figures.
    pub fn output(&self, panels: &[&str]) -> Done<Output> {
        let style = self.figures.style()?;
        if let Some(format) = self.plot.format {
            style.check(format, panels)?;
        }
        Ok(Output {
            folder: self.output.clone(),
            figures: self.plot.format,
            style,
        })
    }

    pub fn print(&self, findings: &str) -> Done {
        if !self.quiet.is_on {
            console::print(findings)?;
            tell(&format!("The files are in {}", self.output.display()));
        }
        Ok(())
    }
}

/// The players that a flag's value stands for.
pub(super) fn players(flag: &str, name: &str, variant: Variant) -> Done<Vec<Player>> {
    Player::all_named(name, variant).map_err(|fault| Failure::Usage(format!("{flag} {fault}")))
}
