//! Reads one file that is no archive.

use std::cell::Cell;
use std::io::Read;

use super::formats::{
    bdt, ccgc, json, moves, playok, pos, psq, rec, renjuoffline, renlib, rif, sav, sgf, table, xml,
};
use super::limits::{self, Allowance};
use super::reading::{Halt, Reading, Sink, deliver};
use super::sniff::{self, Kind};
use super::text::{CHUNK, Text};
use super::{Content, Entry, Format, ReadCause, ReadOptions};
use crate::support::encoding::Hints;
use crate::support::layout;

/// Enough of a file's start to tell what it is.
pub(super) fn read_head(bytes: &mut dyn Read, head: &mut Vec<u8>) -> std::io::Result<usize> {
    head.reserve(4096);
    bytes.take(CHUNK as u64).read_to_end(head)
}

pub(super) fn read(
    origin: Origin<'_>,
    head: &[u8],
    rest: &mut dyn Read,
    options: &ReadOptions,
    sink: &mut Sink<'_>,
) -> Result<(), Halt> {
    let ending = origin.ending();
    let hints = Hints::of(head, options.encoding);
    let charset = Cell::new(None);
    let may_be_aside = !origin.is_named && !sniff::promises_a_record(&ending);
    let kind = match options.format {
        _ if may_be_aside && sniff::is_document(&ending) => Kind::Other("a document"),
        Some(format) if origin.is_named => Kind::Record(format),
        _ if layout::is_own_table(origin.file_name(), head) => Kind::Other("a table of results"),
        Some(format) => Kind::Record(format),
        None => {
            let mut text = String::new();
            Text::new(&mut &head[..], hints, &charset).append_to(&mut text, 3 * CHUNK)?;
            sniff::kind(head, &text, &ending)
        }
    };
    let format = match kind {
        Kind::Record(format) => format,
        Kind::Other(sniff::BINARY) if matches!(ending.as_str(), "txt" | "csv") => {
            return Err(ReadCause::NotText.into());
        }
        Kind::Other(_) if may_be_aside => {
            return deliver(sink, Entry::about_file(origin.source, Content::SideFile));
        }
        Kind::Other(_) if head.is_empty() => return Err(ReadCause::Empty.into()),
        Kind::Other(sniff::BINARY) => return Err(ReadCause::NotText.into()),
        Kind::Other(seeming) => return Err(ReadCause::NoRecord(seeming).into()),
        Kind::OtherGame(game) => return Err(ReadCause::other_game(game, "format").into()),
    };
    let allowance = Allowance::new("the file", limits::FILE);
    let mut bytes = allowance.meter(head.chain(rest));
    let mut reading = Reading {
        options,
        source: origin.source.into(),
        format,
        charset: &charset,
        sink,
        count: 0,
    };
    match read_format(head, &mut bytes, hints, &mut reading) {
        Ok(()) if reading.count == 0 => Err(ReadCause::NoGame(format.name()).into()),
        Err(Halt::Fault(mut place, cause)) if reading.count > 0 => {
            place.after_game = Some(reading.count);
            Err(Halt::Fault(place, cause))
        }
        result => result,
    }
}

fn read_format(
    head: &[u8],
    bytes: &mut dyn Read,
    mut hints: Hints,
    reading: &mut Reading<'_, '_>,
) -> Result<(), Halt> {
    let read_text: fn(&mut Text<'_>, &mut Reading<'_, '_>) -> Result<(), Halt> =
        match reading.format {
            Format::Lib => {
                let file = Allowance::new("the library", limits::TREE).read_all(bytes)?;
                return renlib::read(&file, reading);
            }
            Format::Pos => return pos::read(head, reading),
            Format::Sgf => return sgf::read(bytes, hints, reading),
            Format::Psq => psq::read,
            Format::Rec => rec::read,
            Format::Rif => rif::read,
            Format::Renjuoffline => renjuoffline::read,
            Format::Playok => playok::read,
            Format::Sav => sav::read,
            Format::Bdt => bdt::read,
            Format::Ccgc => ccgc::read,
            Format::Moves => moves::read,
            Format::Csv => table::read,
            Format::Json => json::read,
        };
    hints.stated = match reading.format {
        Format::Rif | Format::Renjuoffline => xml::declared_encoding(head),
        Format::Ccgc => Some(ccgc::ENCODING),
        _ => None,
    };
    read_text(&mut Text::new(bytes, hints, reading.charset), reading)
}

/// A file's name, and how it came to be read.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub source: &'a str,
    /// Whether the user named this very file, so that it is never passed over in silence.
    pub is_named: bool,
}

impl Origin<'_> {
    pub fn file_name(&self) -> &str {
        names_upward(self.source).next().unwrap_or_default()
    }

    /// The name's ending in lower case, not counting a compression's after another.
    pub fn ending(&self) -> String {
        let name = self.file_name().to_ascii_lowercase();
        let endings: Vec<&str> = name.split('.').skip(1).collect();
        match endings[..] {
            [.., ending, "gz" | "xz" | "bz2" | "zst"] | [.., ending] => ending.into(),
            [] => String::new(),
        }
    }

    /// Hidden files, macOS's shadow copies, and the dummy chess moves that Gomocup writes for
    /// rating tools.
    pub fn is_clutter(&self) -> bool {
        !self.is_named && (self.file_name().starts_with('.') || self.file_name() == "result.pgn")
    }
}

/// The file's name, then its folder's, and so on.
pub(super) fn names_upward(source: &str) -> impl Iterator<Item = &str> {
    source.rsplit(['/', '\\'])
}

/// The file's name up to its first dot.
pub(super) fn stem(source: &str) -> &str {
    let name = names_upward(source).next().unwrap_or_default();
    name.split('.').next().unwrap_or_default()
}
