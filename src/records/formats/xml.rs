//! Streams the rows of an XML table: small elements, each with attributes and simple children.

use std::io::{BufReader, Read};

use encoding_rs::Encoding;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::records::limits::{self, Allowance};
use crate::records::reading::Halt;
use crate::records::text::Text;
use crate::records::{Place, ReadCause, Record, WarningCause};
use crate::support::encoding;
use crate::support::text::quoted;

pub(in crate::records) fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match Reader::from_reader(head.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => {
            encoding::declared(declaration.encoding()?.ok()?.as_bytes())
        }
        _ => None,
    }
}

/// A child of one of the tables. Its attributes and its children's text are alike its fields.
pub(super) struct Row {
    pub table: &'static str,
    pub line: u64,
    fields: Vec<(String, String)>,
    /// The row's own element, and those open within it.
    open: Vec<String>,
    damage: Option<String>,
}

impl Row {
    /// A field's text; empty if there is no such field.
    pub fn get(&self, wanted: &str) -> &str {
        self.fields
            .iter()
            .find(|(name, _)| name == wanted)
            .map_or("", |(_, text)| text.trim())
    }

    pub fn report_damage(&self, record: &mut Record) {
        if let Some(damage) = &self.damage {
            record.warn(WarningCause::Damaged(format!(
                "the XML is damaged: {damage}"
            )));
        }
    }

    fn new(table: &'static str, line: u64, element: &BytesStart<'_>) -> Row {
        let mut row = Row {
            table,
            line,
            fields: Vec::new(),
            open: vec![element.name().as_ref().to_owned()],
            damage: None,
        };
        for attribute in element.attributes() {
            match attribute {
                Ok(attribute) => {
                    let text = attribute
                        .normalized_value(XmlVersion::Implicit1_0)
                        .map_or_else(|_| attribute.value.to_string(), Into::into);
                    row.fields.push((attribute.key.as_ref().to_owned(), text));
                }
                Err(fault) => _ = row.damage.get_or_insert(fault.to_string()),
            }
        }
        row
    }

    fn enter(&mut self, name: &str) {
        if self.open.len() == 1 {
            self.fields.push((name.to_owned(), String::new()));
        }
        self.open.push(name.to_owned());
    }

    fn leave(&mut self, name: &str) {
        if self.open.last().is_none_or(|innermost| innermost != name) {
            self.note_unclosed();
        }
        // A misspelt end tag closes a field, and never the row.
        let place = self.open.iter().rposition(|open| open == name);
        self.open.truncate(place.unwrap_or(1));
    }

    fn note_unclosed(&mut self) {
        if let Some(innermost) = self.open.last() {
            self.damage
                .get_or_insert(format!("{} is not closed", quoted(innermost)));
        }
    }

    fn add_text(&mut self, text: &str) {
        if self.open.len() > 1
            && let Some((_, field)) = self.fields.last_mut()
        {
            field.push_str(text);
        }
    }
}

/// An entity that XML does not define stays as written.
fn resolved(entity: &BytesRef<'_>) -> String {
    let named = || quick_xml::escape::resolve_predefined_entity(entity).map(str::to_owned);
    entity
        .resolve_char_ref()
        .ok()
        .flatten()
        .map(String::from)
        .or_else(named)
        .unwrap_or_else(|| format!("&{};", &**entity))
}

/// Gives `visit` each child of every element that `tables` names. Elements are matched by name,
/// so that a missing tag damages one row only.
pub(super) fn read_rows(
    text: &mut Text<'_>,
    tables: &[&'static str],
    mut visit: impl FnMut(Row) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let allowance = Allowance::new("an XML element", limits::GAME);
    let mut reader = Reader::from_reader(BufReader::new(allowance.meter(text.by_ref())));
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    config.allow_dangling_amp = true;
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    let mut buffer = Vec::new();
    let mut line = 1;
    let mut root = None::<String>;
    let mut table = None::<&'static str>;
    let mut row = None::<Row>;
    loop {
        buffer.clear();
        let fault = |cause: ReadCause| Halt::Fault(Place::line(line), cause);
        let event = reader
            .read_event_into(&mut buffer)
            .map_err(|error| fault(cause_of(&error)))?;
        match (event, table, &mut row) {
            (Event::Start(element), None, _) => {
                let name = element.name().as_ref().to_owned();
                table = tables.iter().copied().find(|&table| table == name);
                root.get_or_insert(name);
            }
            (Event::Start(element), _, Some(open)) if open.open[0] != element.name().as_ref() => {
                open.enter(element.name().as_ref())
            }
            (Event::Start(element), Some(table), _) => {
                if let Some(mut unclosed) = row.replace(Row::new(table, line, &element)) {
                    unclosed.note_unclosed();
                    visit(unclosed)?;
                    allowance.renew();
                }
            }
            (Event::End(element), ..) => {
                let name = element.name();
                if let Some(mut open) = row.take() {
                    open.leave(name.as_ref());
                    if open.open.is_empty() || table == Some(name.as_ref()) {
                        visit(open)?;
                    } else {
                        row = Some(open);
                    }
                }
                if table == Some(name.as_ref()) {
                    table = None;
                }
                if root.as_deref() == Some(name.as_ref()) {
                    root = None;
                }
            }
            (Event::Text(text), _, Some(row)) => row.add_text(&text.xml10_content()),
            (Event::CData(text), _, Some(row)) => row.add_text(&text.xml10_content()),
            (Event::GeneralRef(entity), _, Some(row)) => row.add_text(&resolved(&entity)),
            (Event::Eof, ..) if root.is_some() => {
                return Err(fault(ReadCause::CutShort(
                    "the file ends before its elements are closed",
                )));
            }
            (Event::Eof, ..) => return Ok(()),
            _ => {}
        }
        line += buffer.iter().filter(|&&byte| byte == b'\n').count() as u64;
        if row.is_none() {
            allowance.renew();
        }
    }
}

fn cause_of(error: &quick_xml::Error) -> ReadCause {
    match error {
        quick_xml::Error::Io(error) => ReadCause::of_io(error),
        _ => ReadCause::Malformed(format!("the XML is damaged: {error}")),
    }
}
