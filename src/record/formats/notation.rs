//! Moves in `h8` notation, as programs write them and as people type them.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{self as number, char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, rest, value};
use nom::sequence::{preceded, terminated};
use unicode_normalization::UnicodeNormalization;

use super::{Parsed, words};
use crate::game::{Color, Outcome, Point};
use crate::record::Record;
use crate::record::reading::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Point(Point),
    Pass,
    /// `--`: a pass in a move list, an empty slot on playok.
    Dashes,
    MoveNumber(u32),
    /// The word `black` or `white`.
    Color(Color),
    Result(Option<Outcome>),
    Comment,
    /// The rest of the text, from something that is none of the above.
    Unknown(&'a str),
}

/// Full-width letters, digits and punctuation become ASCII.
pub(super) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;、。\"'|[]()→>".contains(c)
}

fn point(text: &str) -> Parsed<'_, Point> {
    let column = satisfy(|c| c.is_ascii_alphabetic()).map(|letter| i32::from(letter.to_ascii_lowercase() as u8 - b'a'));
    (column, number::u16).map_opt(|(x, row)| Point::new(x, i32::from(row) - 1)).parse(text)
}

fn word<'a>(spelling: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    terminated(tag_no_case(spelling), not(satisfy(char::is_alphanumeric)))
}

fn result(text: &str) -> Parsed<'_, Option<Outcome>> {
    let score = alt((word("1-0"), word("0-1"), word("1:0"), word("0:1"), word("1/2-1/2"), word("0.5-0.5"), tag("*")));
    let marked = preceded(char('#'), alt((word("b"), word("w"), word("d"))));
    let sgf = recognize((one_of("BW"), char('+'), nom::character::complete::alpha0));
    let phrase =
        recognize((alt((word("black"), word("white"))), char(' '), alt((word("wins"), word("won"), word("win")))));
    let plain = alt((
        word("draw"),
        word("unknown"),
        tag("黑胜"),
        tag("白胜"),
        tag("黑勝"),
        tag("白勝"),
        tag("和棋"),
        tag("平局"),
    ));
    let half = value("draw", tag("1⁄2-1⁄2"));
    alt((score, half, marked, sgf, phrase, plain)).map_opt(words::result).parse(text)
}

fn token(text: &str) -> Parsed<'_, Token<'_>> {
    let move_number = terminated(number::u32, (not(digit1), opt(nom::bytes::complete::is_a(".:"))));
    alt((
        point.map(Token::Point),
        result.map(Token::Result),
        move_number.map(Token::MoveNumber),
        value(Token::Dashes, tag("--")),
        value(Token::Pass, word("pass")),
        value(Token::Color(Color::Black), word("black")),
        value(Token::Color(Color::White), word("white")),
        value(Token::Comment, (alt((tag("#"), tag("//"))), rest)),
    ))
    .parse(text)
}

/// The tokens of one line that has been [`narrowed`].
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        if !text.starts_with("--") {
            text = text.trim_start_matches(|c| is_separator(c) || c == '-' || c == '.');
        }
        if text.is_empty() {
            return None;
        }
        let (left, found) = token(text).unwrap_or(("", Token::Unknown(text)));
        text = left;
        Some(found)
    })
}

impl Record {
    /// Adds the moves and the result among `tokens`.
    pub(super) fn push_tokens<'a>(&mut self, tokens: impl IntoIterator<Item = Token<'a>>) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let is_outermost = self.moves.is_empty() || matches!(tokens.peek(), None | Some(Token::Comment));
            match token {
                Token::Point(point) => self.push(Some(point)),
                Token::Pass | Token::Dashes => self.push(None),
                Token::Color(color) if is_outermost => self.header.result = Some(Outcome::win_for(color)),
                Token::Color(color) => {
                    self.cut(format!("\"{color}\" stands among the moves, which must start with Black and alternate"))
                }
                Token::Result(result) if is_outermost => self.header.result = result,
                Token::Result(_) => self.cut("more follows the result; each game needs a line of its own".into()),
                Token::MoveNumber(_) | Token::Comment => {}
                Token::Unknown(text) => self.cut(not_a_move(text)),
            }
        }
    }

    /// Adds the moves in a field of a table or of XML.
    pub(super) fn push_text(&mut self, text: &str) {
        self.push_tokens(tokens(&narrowed(text)));
    }
}

pub(super) fn not_a_move(text: &str) -> String {
    format!("{} is not a move such as h8", quoted(text.split(is_separator).next().unwrap_or(text)))
}
