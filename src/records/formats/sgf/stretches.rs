//! `CA` holds for one tree. So a file is decoded in stretches of trees that state the same
//! encoding.

use std::io::{self, Read};

use encoding_rs::{Encoding, GBK};

use crate::records::text::CHUNK;
use crate::support::encoding;

/// How much of a tree's first node is looked at.
const ROOT: usize = 4096;

/// Reads as the current stretch, and ends where that does.
pub(super) struct Stretches<'a> {
    bytes: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The buffer up to here has been handed over.
    given: usize,
    /// The buffer up to here is known to belong to the stretch.
    cleared: usize,
    is_after_tree: bool,
    at_end: bool,
    /// Kept until the bytes that came before it have been read.
    failure: Option<io::Error>,
    stated: Option<&'static Encoding>,
    /// Set once the next stretch has been found, to what it states.
    next: Option<Option<&'static Encoding>>,
}

impl<'a> Stretches<'a> {
    pub fn new(bytes: &'a mut dyn Read) -> Stretches<'a> {
        let mut stretches = Stretches {
            bytes,
            buffer: Vec::new(),
            given: 0,
            cleared: 0,
            is_after_tree: false,
            at_end: false,
            failure: None,
            stated: None,
            next: None,
        };
        stretches.refill();
        let head = &stretches.buffer;
        let mut starts = (0..head.len()).filter(|&at| head[at] == b'(').take(20);
        stretches.stated = starts.find_map(|at| statement(&head[at..])).flatten();
        stretches
    }

    pub fn stated(&self) -> Option<&'static Encoding> {
        self.stated
    }

    /// Goes on to the next stretch, if there is one.
    pub fn advance(&mut self) -> bool {
        let Some(stated) = self.next.take() else {
            return false;
        };
        self.stated = stated;
        true
    }

    fn refill(&mut self) {
        self.buffer.drain(..self.given);
        self.given = 0;
        self.cleared = 0;
        match self.bytes.take(CHUNK as u64).read_to_end(&mut self.buffer) {
            Ok(count) => self.at_end = count < CHUNK,
            Err(failure) => {
                self.at_end = true;
                self.failure = Some(failure);
            }
        }
    }

    fn clear_more(&mut self) {
        if !self.at_end && self.buffer.len() - self.cleared <= ROOT {
            self.refill();
        }
        let end = self.buffer.len() - if self.at_end { 0 } else { ROOT };
        while self.cleared < end {
            match self.buffer[self.cleared] {
                b'(' if std::mem::take(&mut self.is_after_tree) => {
                    self.next = statement(&self.buffer[self.cleared..])
                        .filter(|&stated| stated != self.stated);
                    if self.next.is_some() {
                        return;
                    }
                }
                b')' => self.is_after_tree = true,
                b'[' | b']' => self.is_after_tree = false,
                _ => {}
            }
            self.cleared += 1;
        }
    }
}

impl Read for Stretches<'_> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        if self.given == self.cleared && self.next.is_none() {
            self.clear_more();
        }
        if self.given == self.buffer.len()
            && let Some(failure) = self.failure.take()
        {
            return Err(failure);
        }
        let count = (&self.buffer[self.given..self.cleared]).read(output)?;
        self.given += count;
        Ok(count)
    }
}

/// The encoding that a tree declares or its writer implies. `None` if `bytes` start a variation.
fn statement(bytes: &[u8]) -> Option<Option<&'static Encoding>> {
    let node = &bytes[..bytes.len().min(ROOT)];
    let mut is_root = false;
    let mut implied = None;
    for property in node.split_inclusive(|&byte| byte == b']') {
        let Some(open) = property.iter().position(|&byte| byte == b'[') else {
            continue;
        };
        let before = &property[..open];
        let value = property[open + 1..].strip_suffix(b"]").unwrap_or_default();
        let is_first = property.as_ptr() == node.as_ptr();
        if !is_first && before.iter().any(|byte| b";()".contains(byte)) {
            break;
        }
        let name: Vec<u8> = before
            .iter()
            .copied()
            .filter(u8::is_ascii_uppercase)
            .collect();
        match &name[..] {
            b"CA" => return Some(encoding::declared(value)),
            b"US" if value.windows(4).any(|word| word == b"iwzq") => implied = Some(GBK),
            b"GM" | b"FF" | b"SZ" => is_root = true,
            _ => {}
        }
    }
    if is_root || implied.is_some() {
        Some(implied)
    } else {
        None
    }
}
