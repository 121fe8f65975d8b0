//! Gomotur `.rec`: two names, then stones counted from 0 on a 20x20 board.

use super::psq::{filled_lines, push_stones, stone};
use crate::game::{ByColor, Size};
use crate::records::ReadCause;
use crate::records::file::stem;
use crate::records::reading::{Halt, Reading};
use crate::records::text::Text;

/// Tables of numbers look much the same, so the stones must all differ and fit the board.
pub(in crate::records) fn fits(text: &str) -> bool {
    let lines = filled_lines(text);
    let Some((names, rest)) = lines.split_at_checked(2) else {
        return false;
    };
    let mut stones: Vec<(i32, i32)> = rest
        .iter()
        .map_while(|(_, line)| {
            if line.matches(',').count() == 2 {
                stone(line)
            } else {
                None
            }
        })
        .collect();
    let count = stones.len();
    stones.retain(|&(column, row)| (0..32).contains(&column) && (0..32).contains(&row));
    stones.sort_unstable();
    stones.dedup();
    names.iter().all(|(_, name)| name.matches(',').count() < 2)
        && count > 0
        && count + 1 >= rest.len()
        && stones.len() + 1 >= count
        && !stones.is_empty()
}

pub(in crate::records) fn read(
    text: &mut Text<'_>,
    reading: &mut Reading<'_, '_>,
) -> Result<(), Halt> {
    let text = text.whole()?;
    let [(_, black), (_, white), stones @ ..] = &filled_lines(&text)[..] else {
        return Err(ReadCause::malformed("a .rec file starts with two lines of names").into());
    };
    let mut record = reading.start(None);
    record.size = Size::LARGEST;
    record.header.players = ByColor::new((*black).into(), (*white).into());
    if second_moves_first(stem(&reading.source)) {
        record.header.players.swap();
    }
    push_stones(&mut record, stones, 0);
    reading.found(record)
}

/// Gomotur names a game by four digits, four letters and two digits, and its players take turns to
/// start.
fn second_moves_first(name: &str) -> bool {
    let signs: Vec<char> = name.chars().collect();
    signs.len() == 10
        && signs[..4]
            .iter()
            .chain(&signs[8..])
            .all(char::is_ascii_digit)
        && !signs[4..8].iter().all(char::is_ascii_digit)
        && "02468".contains(signs[9])
}
