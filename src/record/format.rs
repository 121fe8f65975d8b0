use std::fmt;

use clap::ValueEnum;

/// The record formats that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Format {
    Sgf,
    Psq,
    Rec,
    Rif,
    Renjuoffline,
    Playok,
    Lib,
    Pos,
    Sav,
    Bdt,
    Ccgc,
    Moves,
    Csv,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
