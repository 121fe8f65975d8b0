//! SGF: a collection of trees, read one tree at a time.

mod information;
mod meaning;
mod stretches;
mod syntax;

use std::io::Read;

use syntax::Token;

use crate::records::limits::{too_deep, too_large};
use crate::records::reading::{Halt, Reading};
use crate::records::text::{CHUNK, Text};
use crate::records::{ReadCause, limits};
use crate::support::encoding::Hints;
use crate::support::text::quoted;
use meaning::Tree;
use stretches::Stretches;

/// Where the first tree starts.
pub(in crate::records) fn start(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|&at| syntax::tree_start(&text[at..]).is_ok())
}

/// The part of the file that is in memory.
struct Window {
    text: String,
    at: usize,
    line: u64,
    has_more: bool,
}

impl Window {
    fn left(&self) -> &str {
        &self.text[self.at..]
    }

    fn advance(&mut self, bytes: usize) {
        self.line += newlines(&self.left()[..bytes]);
        self.at += bytes;
    }

    /// At least doubles what is left, so that a large tree is parsed only a few times.
    fn grow(&mut self, text: &mut Text<'_>) -> Result<(), Halt> {
        if self.left().len() as u64 >= limits::TREE {
            return Err(too_large(&format!("the tree at line {}", self.line), limits::TREE).into());
        }
        self.text.drain(..std::mem::take(&mut self.at));
        let wanted = self.text.len().max(2 * CHUNK);
        self.has_more = text.append_to(&mut self.text, wanted)?;
        Ok(())
    }
}

fn newlines(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

pub(in crate::records) fn read(
    bytes: &mut dyn Read,
    hints: Hints,
    reading: &mut Reading<'_, '_>,
) -> Result<(), Halt> {
    if hints.settled.is_some() {
        read_trees(&mut Text::new(bytes, hints, reading.charset), 1, reading)?;
        return Ok(());
    }
    let mut stretches = Stretches::new(bytes);
    let mut line = 1;
    loop {
        let hints = hints.stating(stretches.stated());
        line = read_trees(
            &mut Text::new(&mut stretches, hints, reading.charset),
            line,
            reading,
        )?;
        if !stretches.advance() {
            return Ok(());
        }
    }
}

/// Reads text that starts on this `line`, and returns the line that it ends on.
fn read_trees(text: &mut Text<'_>, line: u64, reading: &mut Reading<'_, '_>) -> Result<u64, Halt> {
    /// A token or a tree's start this near the end of the window may only seem to be damaged.
    const EDGE: usize = 256;
    let mut window = Window {
        text: String::new(),
        at: 0,
        line,
        has_more: true,
    };
    // What is left of a damaged tree has been reported with it.
    let mut after_damage = false;
    loop {
        let left = window.left();
        let found = start(left);
        let kept = if window.has_more {
            left.floor_char_boundary(left.len().saturating_sub(EDGE))
        } else {
            left.len()
        };
        let gap = &left[..found.unwrap_or(kept)];
        if !after_damage && let Some(stray) = gap.find(";B[").or_else(|| gap.find(";W[")) {
            reading.skip(
                window.line + newlines(&gap[..stray]),
                ReadCause::malformed(
                    "there are moves outside any tree; a bracket is missing or doubled",
                ),
            )?;
            after_damage = true;
        }
        window.advance(gap.len());
        let parsed = found.map(|_| parse(window.left()));
        match parsed {
            None if !window.has_more => return Ok(window.line),
            Some(Parse {
                tree,
                length,
                damage,
                is_open,
            }) if !window.has_more
                || damage.is_none()
                || (!is_open && length + EDGE < window.left().len()) =>
            {
                let place = format!(
                    "on line {}",
                    window.line + newlines(&window.left()[..length])
                );
                after_damage = damage.is_some();
                tree.deliver(
                    window.line,
                    damage.map(|cause| format!("{cause} {place}")),
                    reading,
                )?;
                window.advance(length);
            }
            _ => window.grow(text)?,
        }
    }
}

struct Parse<'a> {
    tree: Tree<'a>,
    /// The bytes that were understood; at least one.
    length: usize,
    damage: Option<String>,
    /// Whether more text could mend the damage.
    is_open: bool,
}

/// Reads the tree that `text` starts with. There is no recursion, so depth costs no stack.
fn parse(text: &str) -> Parse<'_> {
    let mut tree = Tree::new();
    let mut left = text;
    let (damage, is_open) = loop {
        let (after, token) = match syntax::token(left) {
            Ok(parsed) => parsed,
            Err(nom::Err::Incomplete(_)) => break (Some("a value is never closed".into()), true),
            Err(_) if left.trim().is_empty() => {
                break (
                    Some("the file ends before the closing bracket".into()),
                    true,
                );
            }
            Err(_) => match syntax::stray(left) {
                Some(stray) => {
                    tree.pass_over(stray);
                    left = &left[stray.len()..];
                    continue;
                }
                None => break (Some(format!("{} is not SGF", quoted(left))), false),
            },
        };
        match token {
            Token::Open if tree.nesting() > 0 && starts_a_game(after) => {
                break (
                    Some("the next game starts before the closing bracket".into()),
                    false,
                );
            }
            Token::Open if tree.nesting() == limits::SGF_NESTING => {
                tree.refuse(too_deep("variations", limits::SGF_NESTING));
                return Parse {
                    tree,
                    length: text.len() - left.len() + nested_length(left, limits::SGF_NESTING),
                    damage: None,
                    is_open: false,
                };
            }
            Token::Open => tree.open(),
            Token::Close => tree.close(),
            Token::Node => {}
            Token::Property(property) => tree.add(property),
        }
        left = after;
        if tree.nesting() == 0 {
            break (None, false);
        }
    };
    Parse {
        tree,
        length: text.len() - left.len(),
        damage,
        is_open,
    }
}

/// Whether a node has a property that only a game's first node may have.
fn starts_a_game(mut text: &str) -> bool {
    text = text.trim_start().trim_start_matches(';');
    while let Ok((after, Token::Property(property))) = syntax::token(text) {
        match &*property.name() {
            "SZ" | "GM" | "FF" => return true,
            "B" | "W" => return false,
            _ => text = after,
        }
    }
    false
}

/// How far it is to the end of a tree, from `nesting` levels down in it.
fn nested_length(text: &str, mut nesting: usize) -> usize {
    let mut left = text;
    while nesting > 0
        && let Ok((after, token)) = syntax::token(left)
    {
        nesting = nesting + usize::from(matches!(token, Token::Open))
            - usize::from(matches!(token, Token::Close));
        left = after;
    }
    text.len() - left.len()
}
