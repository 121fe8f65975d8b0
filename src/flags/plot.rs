//! The settings of `plot`, apart from the kind of file.

use clap::builder::TypedValueParser;

use super::{Choice, ChooseFlags, FigureFlags, Quiet, Threads, one_of};
use crate::failure::{Done, Failure};
use crate::job::{Perspective, PlotOptions};

#[derive(clap::Args)]
pub(crate) struct PlotFlags {
    /// Draw one player's M and SCN on one chart, like the paper's Figure 1(a)
    #[arg(long, value_name = "PLAYER", value_parser = perspectives())]
    overlay: Option<Perspective>,
    /// The threshold for --overlay [default: the highest]
    #[arg(
        long,
        value_name = "T",
        requires = "overlay",
        allow_negative_numbers = true
    )]
    threshold: Option<i32>,
    /// Draw the chosen games in one figure, with a chart for each
    #[arg(long, conflicts_with = "overlay")]
    grid: bool,
    /// Draw the games of --player in one figure, behind their median
    #[arg(long, requires = "player", conflicts_with_all = ["overlay", "grid"])]
    median: bool,
    #[command(flatten)]
    pub quiet: Quiet,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    choose: ChooseFlags,
    #[command(flatten)]
    figures: FigureFlags,
}

fn perspectives() -> impl TypedValueParser<Value = Perspective> {
    one_of([
        Choice::new("black", Perspective::Black),
        Choice::new("white", Perspective::White),
        Choice::new("winner", Perspective::Winner),
        Choice::new("loser", Perspective::Loser),
    ])
}

impl PlotFlags {
    pub fn options(&self) -> Done<PlotOptions> {
        let selection = self.choose.selection()?;
        let mut options = PlotOptions::default()
            .with_style(self.figures.style()?)
            .with_selection(selection);
        if self.grid {
            options = options.with_grid();
        }
        if self.median {
            let [player] = &self.choose.player[..] else {
                return Err(Failure::usage("--median takes one --player"));
            };
            options = options.with_median(player);
        }
        if let Some(player) = self.overlay {
            options = options.with_overlay(player, self.threshold);
        }
        Ok(options)
    }
}
