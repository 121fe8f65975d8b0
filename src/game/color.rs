use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

use crate::support::table::cells_as_text;

/// The colour of a stone or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Side"))]
pub enum Color {
    /// Moves first, unless the record says otherwise.
    Black,
    /// Moves second.
    White,
}

impl Color {
    pub(crate) const ALL: [Color; 2] = [Color::Black, Color::White];

    /// The player who has the move after `plies` alternating moves.
    pub(crate) fn after(plies: usize) -> Color {
        Color::ALL[plies % 2]
    }

    /// The colour as a player's name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Color::Black => "Black",
            Color::White => "White",
        }
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Color::Black => "black",
            Color::White => "white",
        })
    }
}

/// One value for each colour.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub(crate) struct ByColor<T>([T; 2]);

impl<T> ByColor<T> {
    pub fn new(black: T, white: T) -> Self {
        ByColor([black, white])
    }

    /// `color`'s, and then the other's.
    #[inline(always)]
    pub fn both_mut(&mut self, color: Color) -> [&mut T; 2] {
        let [black, white] = &mut self.0;
        match color {
            Color::Black => [black, white],
            Color::White => [white, black],
        }
    }

    pub fn from_fn(value: impl FnMut(Color) -> T) -> Self {
        ByColor(Color::ALL.map(value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    pub fn swap(&mut self) {
        self.0.swap(0, 1);
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self.0[color as usize]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color as usize]
    }
}

cells_as_text!(Color);
