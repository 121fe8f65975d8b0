//! Figures and pages.

mod axis;
mod board;
mod canvas;
mod caption;
mod chart;
mod charts;
mod comparison;
mod error;
mod figure;
mod figure_style;
mod fonts;
mod game;
mod games;
mod heading;
mod heat;
mod key;
mod lab;
mod pages;
mod palette;
mod panel;
mod pdf;
mod pen;
mod position;
mod profile;
mod rankings;
mod raster;
mod situations;
mod stamp;
mod style;

pub(crate) use caption::{describe, file_stem, plain_name};
pub(crate) use comparison::{auc_by_lead, auc_by_run, auc_of_margins, median_scn};
pub use error::RenderError;
pub use figure::Figure;
pub use figure_style::{FigureStyle, ImageFormat};
pub(crate) use game::{game_panels, value_panels};
pub(crate) use games::{MOST_IN_GRID, grid_of_games, median_of_games};
pub(crate) use heat::HeatMap;
pub(crate) use lab::{OpeningMap, fitness_curve, learning_curve, length_by_strength};
pub(crate) use pages::{
    APP_SCRIPT, ASSETS, INDEX_PAGE, LIST_SCRIPT, PROFILE_SCRIPT, game_page, list_script, page_name,
    profile_page,
};
pub(crate) use profile::profile_figure;
pub(crate) use rankings::{RunScores, deepening_figure, sweep_figure};
