//! What the experiments share: the board, the players, and where the files go.

use std::path::{Path, PathBuf};

use crate::game::{Rule, Size, Variant};
use crate::output::figures::{Figure, FigureStyle, ImageFormat};
use crate::output::results::{Folder, Stage};
use crate::study::lab::{Player, playable_variant};
use crate::support::layout::USUAL_RESULTS;
use crate::support::table::Table;
use crate::tasks::options::{Figures, Plot, options};
use crate::tasks::{Error, Monitor};

options! {
    /// The board of an experiment.
    pub struct Board {
        /// The board, from 3x3 to 20x20 [default: 3x3]
        #[arg(long, value_name = "WxH")]
        pub board: Option<Size>,
        /// The winning length [default: 5, or the longer side if that is less]
        #[arg(long, value_name = "3|4|5")]
        pub k: Option<u8>,
    }
}

impl Board {
    pub(super) fn variant(&self, rule: Option<Rule>) -> Result<Variant, Error> {
        let size = self.board.unwrap_or(Size::new(3, 3)?);
        Ok(playable_variant(
            size,
            rule.unwrap_or(Rule::Freestyle),
            self.k,
        )?)
    }
}

/// The players that the value of a setting stands for.
pub(super) fn players(name: &str, value: &str, variant: Variant) -> Result<Vec<Player>, Error> {
    Player::all_named(value, variant).map_err(|fault| Error::setting(name, fault))
}

options! {
    /// Where an experiment's tables and figures go.
    pub struct Files {
        /// The folder for the tables and figures [default: out/lab]
        #[arg(short, long, value_name = "DIR")]
        pub output: Option<PathBuf>,
        /// The kind of figure
        #[arg(long, value_enum, default_value_t)]
        pub plot: Plot,
    }
    flatten { figures: Figures }
}

/// What an experiment found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The findings in words.
    pub summary: String,
    /// The tables that were written.
    pub tables: Vec<Table>,
    /// The folder that holds them, unless nothing was written.
    pub folder: Option<PathBuf>,
}

/// Files that are being written, and are not yet in their place.
pub(super) struct Output {
    pub stage: Stage,
    format: Option<ImageFormat>,
    style: FigureStyle,
}

impl Files {
    /// `panels` are those of the experiment's figures.
    pub(super) fn open(&self, panels: &[&str]) -> Result<Output, Error> {
        let style = self.figures.style()?;
        let format = self.plot.format();
        if let Some(format) = format {
            style.check(format, panels)?;
        }
        let folder = self
            .output
            .clone()
            .unwrap_or(Path::new(USUAL_RESULTS).join("lab"));
        Ok(Output {
            stage: Folder::open(&folder)?.stage("lab")?,
            format,
            style,
        })
    }
}

impl Output {
    pub fn draw(&self, stem: &str, figure: Figure<'_>) -> Result<(), Error> {
        if let Some(format) = self.format {
            let figure = figure.with_style(self.style.clone());
            self.stage
                .write(&format!("{stem}.{format}"), &figure.render(format)?)?;
        }
        Ok(())
    }

    /// Writes the tables, and replaces the experiment's earlier files, which have these names or
    /// `stems`.
    pub fn publish(
        self,
        tables: Vec<Table>,
        summary: String,
        stems: &[&str],
        monitor: &Monitor<'_>,
    ) -> Result<Report, Error> {
        for table in &tables {
            self.stage.write_table(table)?;
        }
        let is_replaced = |name: &str| {
            stems.contains(&name)
                || name
                    .split_once('.')
                    .is_some_and(|(stem, _)| stems.contains(&stem))
        };
        let folder = self
            .stage
            .publish(is_replaced, &|note| monitor.note(note))?;
        Ok(Report {
            summary,
            tables,
            folder: Some(folder.path().into()),
        })
    }
}
