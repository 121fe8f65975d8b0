//! Yixin-Board `.sav`: height, width, a count, then a row and a column for each move.

use nom::Parser;
use nom::character::complete::{self as number, multispace0};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::Parsed;
use crate::game::Size;
use crate::records::reading::{Halt, Reading};
use crate::records::text::Text;
use crate::records::{MoveFault, ReadCause, WarningCause};
use crate::support::text::quoted;

fn numbers(text: &str) -> (&str, Vec<i32>) {
    let parsed: Parsed<'_, _> =
        preceded(multispace0, many0(terminated(number::i32, multispace0))).parse(text);
    parsed.unwrap_or((text, Vec::new()))
}

pub(in crate::records) fn fits(text: &str, ending: &str) -> bool {
    match numbers(text) {
        (left, numbers) if numbers.len() >= 3 => {
            ending == "sav"
                || (left.is_empty() && numbers.len() as i64 == 3 + 2 * i64::from(numbers[2]))
        }
        _ => false,
    }
}

pub(in crate::records) fn read(
    text: &mut Text<'_>,
    reading: &mut Reading<'_, '_>,
) -> Result<(), Halt> {
    let text = text.whole()?;
    let (left, numbers) = numbers(&text);
    let [height, width, count, ref places @ ..] = numbers[..] else {
        return Err(ReadCause::malformed(
            "a .sav file starts with a height, a width and the number of moves",
        )
        .into());
    };
    let mut record = reading.start(None);
    record.size =
        Size::new(width.max(0) as usize, height.max(0) as usize).map_err(ReadCause::Invalid)?;
    let stones = places.as_chunks().0;
    let count = count.max(0) as usize;
    for &[row, column] in stones.iter().take(count) {
        record.push_at(column, record.row_from_top(row), || {
            format!("row {row}, column {column}")
        });
    }
    if stones.len() < count {
        record.cut(if left.is_empty() {
            MoveFault::CutShort(format!("before the {count} moves that it promises"))
        } else {
            MoveFault::not_a_move(quoted(left), "a number")
        });
    } else if places.len() > 2 * count || !left.is_empty() {
        record.warn(WarningCause::Damaged(format!(
            "more follows the {count} moves that the file promises, and is ignored"
        )));
    }
    reading.found(record)
}
