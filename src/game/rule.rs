use std::fmt;
use std::str::FromStr;

use crate::invalid::{Invalid, InvalidValue, serde_as_text};

/// What wins a game, and what may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "lowercase"))]
pub enum Rule {
    /// Five or more in a row win.
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five and has forbidden points; White needs five or more.
    Renju,
    /// Five or more win, and a stone that flanks exactly two enemy stones removes them.
    Capture,
}

impl Rule {
    pub(crate) const ALL: [Rule; 4] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Capture];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
            Rule::Capture => "capture",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Rule, InvalidValue> {
        Rule::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| Invalid::Rule(text.into()).into())
    }
}

serde_as_text!(Rule);
