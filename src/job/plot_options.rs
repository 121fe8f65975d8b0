//! Which figures are wanted of saved results.

use crate::game::{Color, Game};
use crate::record::Selection;
use crate::render::{FigureStyle, ImageFormat};

/// Which figures [`Results::plot`](crate::Results::plot) draws. The default is each game's usual figure, as PNG.
#[derive(Clone, Debug)]
pub struct PlotOptions {
    pub(super) format: ImageFormat,
    pub(super) selection: Selection,
    pub(crate) style: FigureStyle,
    pub(super) kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Usual,
    Overlay(Perspective, Option<i32>),
    Grid,
    Median(String),
}

impl Default for PlotOptions {
    fn default() -> PlotOptions {
        PlotOptions {
            format: ImageFormat::Png,
            selection: Selection::default(),
            style: FigureStyle::default(),
            kind: Kind::Usual,
        }
    }
}

impl PlotOptions {
    /// The kind of file.
    pub fn with_format(self, format: ImageFormat) -> PlotOptions {
        PlotOptions { format, ..self }
    }

    /// Which games are drawn.
    pub fn with_selection(self, selection: Selection) -> PlotOptions {
        PlotOptions { selection, ..self }
    }

    /// Draws one player's M and SCN on one chart, at this threshold or else the highest.
    pub fn with_overlay(self, player: Perspective, threshold: Option<i32>) -> PlotOptions {
        PlotOptions {
            kind: Kind::Overlay(player, threshold),
            ..self
        }
    }

    /// Draws up to 60 games in one figure, with a chart for each game and each of the style's
    /// panels, or else for the SCN of the situations.
    pub fn with_grid(self) -> PlotOptions {
        PlotOptions {
            kind: Kind::Grid,
            ..self
        }
    }

    /// Draws in one figure the curves of the player whose name contains this, in any case, behind
    /// their median.
    pub fn with_median(self, player: impl Into<String>) -> PlotOptions {
        PlotOptions {
            kind: Kind::Median(player.into()),
            ..self
        }
    }

    /// The figures' size and panels. The names of chosen panels go into those of the files.
    pub fn with_style(self, style: FigureStyle) -> PlotOptions {
        PlotOptions { style, ..self }
    }
}

/// Whose curves an overlay shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Perspective {
    /// Black's.
    Black,
    /// White's.
    White,
    /// The winner's, where there is one.
    Winner,
    /// The loser's, where there is one.
    Loser,
}

impl Perspective {
    pub(super) fn side(self, game: &Game) -> Option<Color> {
        match self {
            Perspective::Black => Some(Color::Black),
            Perspective::White => Some(Color::White),
            Perspective::Winner => game.winner(),
            Perspective::Loser => game.winner().map(|winner| !winner),
        }
    }
}
