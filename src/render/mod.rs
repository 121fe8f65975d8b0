//! Figures and pages.

mod axis;
mod board;
mod caption;
mod figure;
mod fonts;
mod game;
mod overlay;
mod panel;
mod raster;
mod style;

pub(crate) use caption::{Method, file_stem};
pub(crate) use figure::{ImageFormat, render};
pub(crate) use game::GameFigure;
pub(crate) use overlay::OverlayFigure;
pub(crate) use style::grouped;
