use encoding_rs::Encoding;

use super::Format;
use crate::game::{InvalidValue, Rule, Size, Variant};

/// How records are read. The default needs no knowledge of the files.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) size: Size,
    pub(crate) rule: Option<Rule>,
    pub(crate) k: u8,
    pub(crate) variations: bool,
}

impl Default for ReadOptions {
    fn default() -> ReadOptions {
        ReadOptions {
            format: None,
            encoding: None,
            size: Size::STANDARD,
            rule: None,
            k: Variant::USUAL_K,
            variations: false,
        }
    }
}

impl ReadOptions {
    /// Plays every game under this rule, whatever its record states or implies.
    pub fn with_rule(self, rule: Rule) -> ReadOptions {
        ReadOptions { rule: Some(rule), ..self }
    }

    /// The board for records that state none. The default is 15x15.
    pub fn with_size(self, size: Size) -> ReadOptions {
        ReadOptions { size, ..self }
    }

    /// Decodes text that has no byte order mark with this encoding, such as `"big5"`.
    pub fn with_encoding(self, label: &str) -> Result<ReadOptions, InvalidValue> {
        Ok(ReadOptions { encoding: Some(ReadOptions::encoding_named(label)?), ..self })
    }

    /// Reads every file as this format, named as `--format` names it, such as `"sgf"`.
    pub fn with_format(self, name: &str) -> Result<ReadOptions, InvalidValue> {
        let format = clap::ValueEnum::from_str(name, true)
            .map_err(|_| InvalidValue(format!("{name:?} is not a record format")))?;
        Ok(ReadOptions { format: Some(format), ..self })
    }

    /// Whether a tree gives every line, and not only its main one.
    pub fn with_variations(self, variations: bool) -> ReadOptions {
        ReadOptions { variations, ..self }
    }

    pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, InvalidValue> {
        super::charset::named(label).ok_or_else(|| {
            InvalidValue(format!(
                "{label:?} is not an encoding such as utf-8, utf-16, gb18030, big5, shift-jis or windows-1251"
            ))
        })
    }
}
