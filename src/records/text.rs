//! Bytes in any encoding, with any line ends, as a stream of UTF-8 with `\n`.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding};

use super::ReadCause;
use super::limits::{self, too_large};
use crate::support::encoding::{Choice, Hints, plain_lines};

pub(super) const CHUNK: usize = 64 << 10;

/// What [`Text::next_line`] came upon.
#[derive(Clone, Copy)]
pub(super) struct LineRead {
    pub number: u64,
    /// Only its start has been kept.
    pub is_too_long: bool,
}

impl LineRead {
    pub fn too_long() -> ReadCause {
        too_large("the line", limits::GAME)
    }
}

/// The encoding is chosen at the first byte outside ASCII, however late that comes.
pub(super) struct Text<'a> {
    bytes: &'a mut dyn Read,
    charset: &'a Cell<Option<Choice>>,
    stated: Option<&'static Encoding>,
    decoder: Option<Decoder>,
    decoded: String,
    consumed: usize,
    after_return: bool,
    at_end: bool,
    /// Kept until the text that came before it has been read.
    failure: Option<io::Error>,
    lines_read: u64,
}

impl<'a> Text<'a> {
    /// The choice of encoding is told to `charset`.
    pub fn new(
        bytes: &'a mut dyn Read,
        hints: Hints,
        charset: &'a Cell<Option<Choice>>,
    ) -> Text<'a> {
        charset.set(hints.settled.map(Choice::certain));
        Text {
            bytes,
            charset,
            stated: hints.stated,
            decoder: hints.settled.map(Encoding::new_decoder_with_bom_removal),
            decoded: String::new(),
            consumed: 0,
            after_return: false,
            at_end: false,
            failure: None,
            lines_read: 0,
        }
    }

    /// The text that is ready. It is empty only at the end.
    fn ready(&mut self) -> io::Result<&str> {
        while self.consumed == self.decoded.len() && !self.at_end {
            self.decode_more();
        }
        if self.consumed == self.decoded.len()
            && let Some(failure) = self.failure.take()
        {
            return Err(failure);
        }
        Ok(self.decoded.get(self.consumed..).unwrap_or_default())
    }

    fn read_more(&mut self, raw: &mut Vec<u8>) {
        match self.bytes.take(CHUNK as u64).read_to_end(raw) {
            Ok(count) => self.at_end = count < CHUNK,
            Err(failure) => {
                self.at_end = true;
                self.failure = Some(failure);
            }
        }
    }

    fn decode_more(&mut self) {
        /// ISO-2022-JP is all ASCII, and starts its other characters with this.
        const ESCAPE: u8 = 0x1b;
        let mut raw = Vec::new();
        self.read_more(&mut raw);
        if self.decoder.is_none() && (!raw.is_ascii() || raw.contains(&ESCAPE)) {
            if !self.at_end {
                self.read_more(&mut raw);
            }
            let choice = Choice::of(&raw, self.at_end, self.stated);
            self.charset.set(Some(choice));
            self.decoder = Some(choice.encoding.new_decoder_without_bom_handling());
        }
        let mut text = String::with_capacity(3 * raw.len() + 16);
        match &mut self.decoder {
            Some(decoder) => _ = decoder.decode_to_string(&raw, &mut text, self.at_end),
            None => text.push_str(&String::from_utf8_lossy(&raw)),
        }
        self.consumed = usize::from(self.after_return && text.starts_with('\n'));
        self.after_return = text.ends_with('\r');
        let needs_care = text.contains('\r') || text.contains('\u{feff}') || text.contains('\x1a');
        self.decoded = if needs_care { plain_lines(&text) } else { text };
    }

    /// Puts the next line, without its end, in `line`.
    pub fn next_line(&mut self, line: &mut String) -> io::Result<Option<LineRead>> {
        line.clear();
        loop {
            let ready = self.ready()?;
            let end = ready.find('\n');
            let part = &ready[..end.unwrap_or(ready.len())];
            if line.len() as u64 <= limits::GAME {
                line.push_str(part);
            }
            let used = part.len() + usize::from(end.is_some());
            self.consumed += used;
            if used == 0 && line.is_empty() {
                return Ok(None);
            } else if end.is_some() || used == 0 {
                self.lines_read += 1;
                return Ok(Some(LineRead {
                    number: self.lines_read,
                    is_too_long: line.len() as u64 > limits::GAME,
                }));
            }
        }
    }

    /// Adds at least `wanted` bytes to `text`. Returns false if the end came first.
    pub fn append_to(&mut self, text: &mut String, wanted: usize) -> io::Result<bool> {
        let goal = text.len().saturating_add(wanted);
        while text.len() < goal {
            let ready = self.ready()?;
            if ready.is_empty() {
                return Ok(false);
            }
            text.push_str(ready);
            self.consumed = self.decoded.len();
        }
        Ok(true)
    }

    /// All of a file that holds a single game.
    pub fn whole(&mut self) -> io::Result<String> {
        let mut text = String::new();
        if self.append_to(&mut text, limits::GAME as usize)? {
            Err(io::Error::other(too_large(
                "a file of one game",
                limits::GAME,
            )))
        } else {
            Ok(text)
        }
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.ready()?;
        Ok(&self.decoded.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}
