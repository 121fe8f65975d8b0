//! What a format's reader is given, and where it puts what it finds.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::charset::Choice;
use super::{Content, Entry, Format, ReadOptions, Record, Severity, limits};

/// Takes each entry in turn, and may ask for no more.
pub(super) type Sink<'a> = dyn FnMut(Entry) -> ControlFlow<()> + 'a;

/// Why a file's reading ends early.
#[derive(Debug)]
pub(super) enum Halt {
    /// The sink wants no more.
    Enough,
    /// The rest of the file cannot be read, for this cause.
    Fault(String),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        Halt::Fault(error.to_string())
    }
}

pub(super) fn deliver(sink: &mut Sink<'_>, entry: Entry) -> Result<(), Halt> {
    if sink(entry).is_break() { Err(Halt::Enough) } else { Ok(()) }
}

/// The reading of one file.
pub(super) struct Reading<'a, 's> {
    pub options: &'a ReadOptions,
    pub source: Arc<str>,
    pub format: Format,
    /// Set once the text has shown its encoding.
    pub charset: &'a Cell<Option<Choice>>,
    pub sink: &'a mut Sink<'s>,
    pub count: u64,
}

impl Reading<'_, '_> {
    /// A record with nothing in it yet.
    pub fn start(&self, line: Option<u64>) -> Record {
        Record::new(self.options, line)
    }

    /// Hands over a finished record, with its text cleaned and the user's rule applied.
    pub fn found(&mut self, mut record: Record) -> Result<(), Halt> {
        record.source = self.source.clone();
        record.texts().for_each(clean);
        if let Some(rule) = self.options.rule {
            record.rule = rule;
        } else if let Some(name) = record.foreign_rule.take() {
            let message = format!(
                "the rule {} is not supported, so the game is read as freestyle (--rule chooses another)",
                quoted(&name)
            );
            record.warn(Severity::Warning, &message);
        }
        if let Some(charset) = self.charset.get() {
            let name = charset.encoding.name();
            if record.texts().any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
                record.warn(
                    Severity::Warning,
                    &format!("some of the text is not valid {name}; --encoding chooses another"),
                );
            } else if let Some(rival) = charset.rival.filter(|_| record.texts().any(|text| !text.is_ascii())) {
                record.warn(
                    Severity::Warning,
                    &format!("the text was read as {name} but could be {}; --encoding settles it", rival.name()),
                );
            }
        }
        self.emit(Content::Record(Box::new(record)))
    }

    /// Reports a game that cannot be read. The file's other games still can.
    pub fn skip(&mut self, line: u64, cause: &str) -> Result<(), Halt> {
        self.emit(Content::Unreadable(format!("line {line}: {cause}")))
    }

    fn emit(&mut self, content: Content) -> Result<(), Halt> {
        self.count += 1;
        let is_text = !matches!(self.format, Format::Lib | Format::Pos);
        let encoding = is_text.then(|| self.charset.get().map_or("ASCII", |charset| charset.encoding.name()));
        deliver(
            self.sink,
            Entry {
                source: self.source.clone(),
                index: Some(self.count),
                format: Some(self.format),
                encoding,
                content,
            },
        )
    }
}

/// Makes a field one line of plain text, safe in a terminal and in XML.
fn clean(text: &mut String) {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if text.len() > limits::FIELD || text.contains(is_unsafe) || text.trim().len() != text.len() {
        let plain: String = text.chars().take(limits::FIELD).map(|c| if is_unsafe(c) { ' ' } else { c }).collect();
        *text = plain.trim().to_owned();
    }
}

/// The start of some input, quoted for a message.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let line = text.trim().lines().next().unwrap_or_default();
    let start: String = line.chars().take(SHOWN).collect();
    format!("{:?}", if start.len() < line.len() { start + "..." } else { start })
}
