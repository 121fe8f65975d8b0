//! What is typical of a player, set against everyone else in the same games.

mod appearance;
mod comparing;
mod costliest;
mod measure;
mod readable;
mod repertoire;
mod sheet;
mod tables;

pub(crate) use appearance::Appearance;
pub(crate) use comparing::{FEWEST_GAMES, Standing};
pub(crate) use measure::Unit;
pub(crate) use sheet::{Finding, PlayerProfile, ProfileSheet};
