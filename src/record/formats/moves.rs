//! Move lists: one game a line, or a numbered game over several lines.

use super::notation::{self, Token};
use crate::game::Rule;
use crate::record::reading::{Halt, Reading};
use crate::record::text::Text;
use crate::record::{Record, Severity};

pub(in crate::record) fn fits(text: &str) -> bool {
    // Prose may start a line with something like a point, so ask for a whole line or a long start.
    text.lines().take(200).any(|line| {
        let line = notation::narrowed(line);
        let tokens = line_tokens(&line);
        point_count(&tokens) >= if matches!(tokens.last(), Some(Token::Unknown(_))) { 2 } else { 1 }
    })
}

/// Whether `text` starts with a move and is no file name, such as `h8.sgf` or `d4/games`.
pub(crate) fn is_move_list(text: &str) -> bool {
    let text = notation::narrowed(text);
    let tokens = line_tokens(&text);
    point_count(&tokens) > 0 && (text.contains(' ') || !matches!(tokens.last(), Some(Token::Unknown(_))))
}

/// A line's tokens, after any label such as `Game 3:`.
fn line_tokens(line: &str) -> Vec<Token<'_>> {
    let tokens: Vec<Token<'_>> = notation::tokens(line).collect();
    match line.rsplit_once(':') {
        Some((label, moves))
            if point_count(&tokens) == 0 && !tokens.contains(&Token::Comment) && !holds_moves(label) =>
        {
            notation::tokens(moves).collect()
        }
        _ => tokens,
    }
}

fn point_count(tokens: &[Token<'_>]) -> usize {
    tokens.iter().filter(|token| matches!(token, Token::Point(_))).count()
}

/// Whether a line that does not start like a game has moves further on.
fn holds_moves(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric());
    words.map(|word| notation::tokens(word).take_while(|token| matches!(token, Token::Point(_))).count()).sum::<usize>()
        >= 3
}

/// The game whose lines are being read.
struct Pending {
    record: Record,
    /// Whether each of its lines has been a single point.
    is_column: bool,
    /// Whether its last line ended in a move number.
    awaits_move: bool,
}

impl Pending {
    fn goes_on_with(&self, tokens: &[Token<'_>]) -> bool {
        let is_move = |token: &&Token<'_>| matches!(token, Token::Point(_) | Token::Pass | Token::Dashes);
        let first_number = tokens.iter().enumerate().find_map(|(place, token)| match token {
            Token::MoveNumber(number) => Some((*number as usize, tokens[..place].iter().filter(is_move).count())),
            _ => None,
        });
        // Numbers may count plies or pairs of them.
        let follows_on = first_number.is_some_and(|(number, before)| {
            number > 1 && [number - 1, 2 * (number - 1)].contains(&(self.record.moves.len() + before))
        });
        let starts_again = self
            .record
            .moves
            .first()
            .and_then(|first| first.point)
            .is_some_and(|first| tokens.iter().find(is_move) == Some(&Token::Point(first)));
        !starts_again && (follows_on || self.awaits_move || (self.is_column && matches!(tokens, [Token::Point(_)])))
    }

    fn finish(mut self, reading: &mut Reading<'_, '_>) -> Result<(), Halt> {
        if self.is_column && self.record.moves.len() > 1 {
            self.record
                .warn(Severity::Note, "lines of one move each are read as one game; blank lines would part them");
        }
        reading.found(self.record)
    }
}

pub(in crate::record) fn read(text: &mut Text<'_>, reading: &mut Reading<'_, '_>) -> Result<(), Halt> {
    let (mut buffer, mut pending) = (String::new(), None::<Pending>);
    let (mut after_blank, mut has_titles) = (true, false);
    let ending = loop {
        let number = match text.next_line(&mut buffer) {
            Ok(Some(number)) => number,
            ending => break ending,
        };
        let line = notation::narrowed(&buffer);
        let tokens = line_tokens(&line);
        let has_moves = tokens.iter().any(|token| matches!(token, Token::Point(_) | Token::Pass));
        let is_result = matches!(tokens[..], [Token::Result(_)]) && !line.contains("unknown");
        match &mut pending {
            _ if tokens == [Token::Comment] => continue,
            Some(game) if tokens.is_empty() && !game.is_column => {}
            Some(game) if is_result && game.record.header.result.is_none() && !after_blank => {
                game.record.push_tokens(tokens.iter().copied())
            }
            Some(game) if has_moves && game.goes_on_with(&tokens) => {
                game.record.push_tokens(tokens.iter().copied());
                game.awaits_move = matches!(tokens.last(), Some(Token::MoveNumber(_)));
            }
            _ => {
                pending.take().map_or(Ok(()), |game| game.finish(reading))?;
                if has_moves {
                    pending = Some(start(reading.start(Some(number)), &line, &tokens));
                } else if holds_moves(&line) || !(tokens.is_empty() || after_blank || has_titles) {
                    let word = tokens
                        .iter()
                        .find_map(|token| if let Token::Unknown(text) = token { Some(*text) } else { None });
                    reading.skip(number, &word.map_or_else(|| "the line has no moves".into(), notation::not_a_move))?;
                } else {
                    has_titles |= reading.count == 0 && !tokens.is_empty();
                }
            }
        }
        after_blank = tokens.is_empty();
    };
    pending.map_or(Ok(()), |game| game.finish(reading))?;
    ending.map(drop).map_err(Halt::from)
}

fn start(mut record: Record, line: &str, tokens: &[Token<'_>]) -> Pending {
    // The HSE collection, which is renju, starts each line with one of these.
    if ["black ", "white ", "draw ", "unknown "].iter().any(|result| line.starts_with(result)) {
        record.rule = Rule::Renju;
    }
    record.push_tokens(tokens.iter().copied());
    let is_numbered = matches!(tokens.first(), Some(Token::MoveNumber(1)));
    Pending {
        record,
        is_column: matches!(tokens, [Token::Point(_)]),
        awaits_move: is_numbered && matches!(tokens.last(), Some(Token::MoveNumber(_))),
    }
}
