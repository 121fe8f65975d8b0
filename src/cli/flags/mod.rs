//! Flags that several subcommands share, and their checked forms.

mod choose;
mod read;
mod search;

pub(super) use choose::ChooseFlags;
pub(super) use read::{ReadFlags, Source};
pub(super) use search::{SearchFlags, ThreadFlags, check_variant, evaluation};

use clap::ValueEnum;

use crate::render::ImageFormat;

/// The kind of figure to write, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Plot {
    Png,
    Svg,
    None,
}

impl Plot {
    pub fn format(self) -> Option<ImageFormat> {
        match self {
            Plot::Png => Some(ImageFormat::Png),
            Plot::Svg => Some(ImageFormat::Svg),
            Plot::None => None,
        }
    }
}
