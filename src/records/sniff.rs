//! Tells the formats apart by their content.

use super::Format;
use super::formats::{bdt, ccgc, json, moves, playok, pos, psq, rec, renlib, sav, sgf, table};

/// What a file seems to be.
pub(super) enum Kind {
    Record(Format),
    /// The record of another game, which a user would want to hear of.
    OtherGame(&'static str),
    /// No record at all.
    Other(&'static str),
}

/// Endings that promise a record, so that a failure to read one is always reported.
const RECORD_ENDINGS: [&str; 26] = [
    "jsonl", "ndjson", "tar", "txz", "tbz2", "zst", "z01", "001", "sgf", "psq", "rec", "rif",
    "lib", "pos", "sav", "bdt", "renju", "wzq", "ban", "pdb", "ren", "zbd", "zip", "rar", "7z",
    "tgz",
];
/// Endings of documents and programs, which may quote a few moves and still be no records.
const DOCUMENT_ENDINGS: [&str; 15] = [
    "md", "rst", "htm", "html", "js", "css", "py", "rs", "c", "cpp", "h", "java", "toml", "ini",
    "svg",
];

pub(super) fn promises_a_record(ending: &str) -> bool {
    RECORD_ENDINGS.contains(&ending)
}

pub(super) const BINARY: &str = "binary data";

pub(super) fn is_document(ending: &str) -> bool {
    DOCUMENT_ENDINGS.contains(&ending)
}

/// `head` is the start of the file, or all of it, and `text` is `head` decoded.
pub(super) fn kind(head: &[u8], text: &str, ending: &str) -> Kind {
    if renlib::fits(head, ending) {
        return Kind::Record(Format::Lib);
    }
    let is_binary = is_binary(text) && sgf::start(text.trim_start()) != Some(0);
    let as_text = if is_binary {
        None
    } else {
        text_kind(text.trim_start(), ending)
    };
    match (as_text, pos::fits(head, ending)) {
        (Some(_), true) if ending == "pos" => Kind::Record(Format::Pos),
        (Some(kind), _) => kind,
        (None, true) => Kind::Record(Format::Pos),
        (None, false) if text.trim().is_empty() => Kind::Other("an empty file"),
        (None, false) if head.starts_with(b"%PDF") => Kind::Other("a PDF document"),
        (None, false) if head.starts_with(b"\x89PNG") || head.starts_with(b"\xff\xd8\xff") => {
            Kind::Other("a picture")
        }
        (None, false) if head.starts_with(b"\x28\xb5\x2f\xfd") => {
            Kind::Other("data compressed by zstd, which must be unpacked first")
        }
        (None, false) if is_binary => Kind::Other(BINARY),
        (None, false) => Kind::Other("text in which no line starts with a move"),
    }
}

/// A damaged byte or some padding leaves text as text. In random bytes, one in ten is a control.
fn is_binary(text: &str) -> bool {
    let is_control = |c: &char| c.is_ascii_control() && !c.is_whitespace();
    if !text.contains('\0') {
        return false;
    }
    let signs: Vec<char> = text.chars().collect();
    let stretches = signs.chunk_by(|a, b| is_control(a) && a == b);
    stretches.filter(|stretch| is_control(&stretch[0])).count() > 1 + signs.len() / 50
}

fn text_kind(text: &str, ending: &str) -> Option<Kind> {
    if text.starts_with('<') {
        return Some(markup_kind(text));
    }
    let format = if sgf::start(text) == Some(0) {
        Format::Sgf
    } else if psq::fits(text) {
        Format::Psq
    } else if json::fits(text) {
        if !json::holds_games(text) {
            return Some(Kind::Other("JSON with no field named moves"));
        }
        Format::Json
    } else if let Some(game) = playok::other_game(text) {
        return Some(Kind::OtherGame(game));
    } else if playok::fits(text) {
        Format::Playok
    } else if ccgc::fits(text) {
        Format::Ccgc
    } else if bdt::fits(text) {
        Format::Bdt
    } else if sgf::start(text).is_some() {
        Format::Sgf
    } else if table::fits(text) {
        Format::Csv
    } else if rec::fits(text) {
        Format::Rec
    } else if sav::fits(text, ending) {
        Format::Sav
    } else if moves::fits(text) {
        Format::Moves
    } else {
        return None;
    };
    Some(Kind::Record(format))
}

fn markup_kind(text: &str) -> Kind {
    let lower = text.to_ascii_lowercase();
    if lower.contains("<database") {
        Kind::Record(Format::Rif)
    } else if lower.contains("<board") && lower.contains("<games") {
        Kind::Record(Format::Renjuoffline)
    } else if ["<html", "<!doctype html", "<body", "<head", "<h1"]
        .iter()
        .any(|tag| lower.contains(tag))
    {
        Kind::Other("an HTML page")
    } else {
        Kind::Other("XML of an unknown kind")
    }
}
