use encoding_rs::Encoding;

use super::Format;
use crate::game::{Rule, Size, Variant};
use crate::invalid::{Invalid, InvalidValue};

/// How records are read. The default needs no knowledge of the files.
///
/// ```
/// use gobang_scn::{ReadOptions, Rule, read_bytes};
///
/// let options = ReadOptions::default().with_rule(Rule::Renju).with_size("19".parse()?);
/// let (game, _) = read_bytes("typed", b"j10 k11", &options).remove(0)?.replay()?;
/// assert_eq!(game.size().width(), 19);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        ReadOptions {
            rule: Some(rule),
            ..self
        }
    }

    /// The board for records that state none. The default is 15x15.
    pub fn with_size(self, size: Size) -> ReadOptions {
        ReadOptions { size, ..self }
    }

    /// The winning length for records that state none: 3, 4, or the default, 5.
    pub fn with_k(self, k: u8) -> Result<ReadOptions, InvalidValue> {
        if Variant::K_RANGE.contains(&k) {
            Ok(ReadOptions { k, ..self })
        } else {
            Err(Invalid::WinningLength(k).into())
        }
    }

    /// Decodes text that has no byte order mark with this encoding, such as `"big5"`.
    pub fn with_encoding(self, label: &str) -> Result<ReadOptions, InvalidValue> {
        Ok(ReadOptions {
            encoding: Some(ReadOptions::encoding_named(label)?),
            ..self
        })
    }

    /// Reads every file as this format, named as `--format` names it, such as `"sgf"`.
    pub fn with_format(self, name: &str) -> Result<ReadOptions, InvalidValue> {
        Ok(ReadOptions {
            format: Some(name.parse()?),
            ..self
        })
    }

    /// Whether a tree gives every line, and not only its main one.
    pub fn with_variations(self, variations: bool) -> ReadOptions {
        ReadOptions { variations, ..self }
    }

    pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, InvalidValue> {
        super::encoding::named(label).ok_or_else(|| Invalid::Encoding(label.into()).into())
    }

    /// For moves that are played under this variant.
    pub(crate) fn of_variant(variant: Variant) -> ReadOptions {
        ReadOptions {
            size: variant.size,
            rule: Some(variant.rule),
            k: variant.k,
            ..ReadOptions::default()
        }
    }

    /// The variant of a record that states nothing.
    pub(crate) fn variant(&self) -> Result<Variant, InvalidValue> {
        Variant::new(self.size, self.rule.unwrap_or(Rule::Freestyle), self.k)
    }
}
