//! JSON and JSON Lines. A game is an object with a table's fields, a list of moves, or their text.

mod walk;

use std::io::BufRead;

use serde::de::IgnoredAny;

use super::fields::Field;
use super::notation;
use crate::records::reading::{Halt, Reading};
use crate::records::text::{LineRead, Text};
use walk::walk;

/// Whether `text`, which may be only a file's start, is JSON or JSON Lines.
pub(in crate::records) fn fits(text: &str) -> bool {
    let after = |bracket: char| text.strip_prefix(bracket).unwrap_or_default().trim_start();
    if after('{').starts_with('"') || after('[').starts_with('{') {
        return true;
    }
    // A list of moves in brackets may go on in ways that only a move list allows.
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    text.starts_with('[')
        && values
            .find_map(Result::err)
            .is_none_or(|error| error.is_eof())
}

/// Whether the start of some JSON has moves, unlike settings or a program's data.
pub(in crate::records) fn holds_games(text: &str) -> bool {
    let pieces: Vec<&str> = text.split('"').collect();
    let names_points = pieces.windows(2).any(|pair| {
        let value = pair[1].trim_start().strip_prefix(':').map(str::trim_start);
        value.is_some_and(|value| value.is_empty() || value.starts_with('['))
            && Field::named(pair[0]).is_some_and(Field::holds_points)
    });
    let first = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let starts_with_move = notation::tokens(first)
        .next()
        .is_some_and(|token| token.is_move());
    let is_numbers = text.starts_with('[') && first.starts_with(|c: char| c.is_ascii_digit());
    let has_pairs = is_numbers && text[..text.len() - first.len()].matches('[').count() > 1;
    let lists_games = walk::LISTS
        .iter()
        .any(|name| text.contains(&format!("\"{name}\":")))
        && super::move_line::holds_moves(text);
    names_points || lists_games || (text.starts_with('[') && (starts_with_move || has_pairs))
}

pub(in crate::records) fn read(
    text: &mut Text<'_>,
    reading: &mut Reading<'_, '_>,
) -> Result<(), Halt> {
    if !has_a_value_a_line(text.fill_buf()?) {
        return walk(text, 1, reading);
    }
    let mut line = String::new();
    while let Some(read) = text.next_line(&mut line)? {
        if read.is_too_long {
            reading.skip(read.number, LineRead::too_long())?;
        } else if let Err(halt) = walk(line.as_bytes(), read.number, reading) {
            let Halt::Fault(_, cause) = halt else {
                return Err(halt);
            };
            reading.skip(read.number, cause)?;
        }
    }
    Ok(())
}

/// Such a file is read line by line, so that a damaged line costs one game.
fn has_a_value_a_line(head: &[u8]) -> bool {
    let lines = head
        .split(|&byte| byte == b'\n')
        .filter(|line| !line.trim_ascii().is_empty());
    let lines: Vec<&[u8]> = lines.take(3).collect();
    let is_value = |line: &&[u8]| line.starts_with(b"{") || line.starts_with(b"[");
    let is_whole = |line: &&[u8]| serde_json::from_slice::<IgnoredAny>(line).is_ok();
    let opens_a_list = |line: &[u8]| matches!(line.trim_ascii().last(), Some(b'[' | b'{' | b','));
    // No list has two values in a row with no comma between them.
    let has_two_whole = lines.len() == 3 && lines[1..].iter().all(is_whole);
    lines.len() > 1
        && (has_two_whole || !opens_a_list(lines[0]))
        && lines.iter().filter(|line| is_value(line)).any(is_whole)
}
