//! One reader for each format, and the few parts that several share.

pub(super) mod bdt;
pub(super) mod ccgc;
mod move_line;
pub(super) mod moves;
mod notation;
pub(super) mod playok;
pub(super) mod pos;
pub(super) mod psq;
pub(super) mod rec;
pub(super) mod renjuoffline;
pub(super) mod renlib;
pub(super) mod rif;
pub(super) mod sav;
mod sequence;
pub(super) mod sgf;
pub(super) mod table;
mod variations;
mod words;
mod xml;

/// A nom result on text, with no error detail: readers word their own messages.
type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;
