//! What the lab's commands share.

use std::path::{Path, PathBuf};

use crate::cli::console::{self, tell};
use crate::cli::flags::Plot;
use crate::cli::{Done, Failure};
use crate::game::{Rule, Size, Variant};
use crate::lab::{Player, Strategy};
use crate::record::read_text;
use crate::render::{Figure, render};
use crate::results::{Folder, Stage};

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
        if rule == Rule::Capture {
            return Err(Failure::usage("--rule: the lab plays freestyle, standard and renju"));
        }
        let longest = self.board.width().max(self.board.height()) as u8;
        Variant::new(self.board, rule, self.k.unwrap_or(longest.min(Variant::USUAL_K)))
            .map_err(|fault| Failure::usage(format!("{fault}; see --board and --k")))
    }
}

#[derive(clap::Args)]
pub(super) struct OutputFlags {
    /// The folder for the tables and figures
    #[arg(short, long, default_value = "out/lab", value_name = "DIR")]
    output: PathBuf,
    /// The kind of figure
    #[arg(long, default_value = "png")]
    plot: Plot,
    /// Print nothing but errors
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputFlags {
    pub fn stage(&self) -> Done<Stage> {
        Ok(Folder::open(&self.output)?.stage("lab")?)
    }

    pub fn draw(&self, stage: &Stage, stem: &str, figure: &impl Figure) -> Done {
        let Some(format) = self.plot.format() else { return Ok(()) };
        Ok(stage.write(&format!("{stem}.{format}"), &render(figure, format)?)?)
    }

    /// Replaces the command's earlier files, which have these names or `stems`, and prints `text`.
    pub fn publish(&self, stage: Stage, stems: &[&str], text: &str) -> Done {
        stage.publish(|name| {
            stems.contains(&name) || name.split_once('.').is_some_and(|(stem, _)| stems.contains(&stem))
        })?;
        if !self.quiet {
            console::print(text)?;
            tell(&format!("The files are in {}", self.output.display()));
        }
        Ok(())
    }
}

/// A strategy is read whole, so none may be larger than this.
const LARGEST_STRATEGY: u64 = 256 << 20;

pub(super) fn strategy(flag: &str, path: &Path, variant: Variant) -> Done<Strategy> {
    let fault = |cause: String| Failure::usage(format!("{flag} {}: {cause}", path.display()));
    let text = read_text(path, LARGEST_STRATEGY).map_err(|cause| fault(format!("the file cannot be read: {cause}")))?;
    let strategy = Strategy::from_json(&text).map_err(|cause| fault(cause.0))?;
    strategy.check(variant).map(|()| strategy).map_err(|cause| fault(cause.0))
}

/// The players that a flag's value stands for.
pub(super) fn players(flag: &str, name: &str, variant: Variant) -> Done<Vec<Player>> {
    let players = match Player::named(name) {
        Some(players) => players.map_err(|fault| Failure::usage(format!("{flag} {name}: {fault}")))?,
        None if Path::new(name).exists() => {
            vec![Player::Saved { name: name.into(), strategy: strategy(flag, Path::new(name), variant)?.into() }]
        }
        None => {
            let kinds = "random, semi-random:N, die-hard:N, minimax:N or a strategy file";
            return Err(Failure::usage(format!("{flag} {name}: a player is {kinds}")));
        }
    };
    let check =
        |player: &Player| player.check(variant).map_err(|fault| Failure::usage(format!("{flag} {player}: {fault}")));
    players.iter().try_for_each(check).map(|()| players)
}

/// "3 in a row on 3x3".
pub(super) fn described(Variant { size, rule, k }: Variant) -> String {
    format!(
        "{k} in a row on {}{}",
        size.in_full(),
        if rule == Rule::Freestyle { String::new() } else { format!(", {rule}") }
    )
}
