//! Messages that name a setting. Each face has its own spelling for one, so a message holds the
//! setting as data, and is spelt when it is printed.

use std::cell::Cell;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

/// How a face writes the names of settings. Unless [`Spelling::show`] says otherwise, errors and
/// notes print with [`Spelling::Field`].
///
/// ```
/// use gobang_scn::{Selection, Spelling};
///
/// let error = Selection::default().with_plies(Some(9), Some(5)).unwrap_err();
/// assert_eq!(error.to_string(), "`min_plies` 9 is more than `max_plies` 5");
/// assert_eq!(Spelling::Flag.show(&error), "--min-plies 9 is more than --max-plies 5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spelling {
    /// `min_plies`, as a task's options have it.
    Field,
    /// `--min-plies`, as the command has it. Stored tables and pages use this one too, so that
    /// they are the same from every face.
    Flag,
    /// `min_plies=`, as Python has it.
    Keyword,
}

thread_local! {
    // A formatter has no room for it, and it must reach every error within an error.
    static SPELLING: Cell<Spelling> = const { Cell::new(Spelling::Field) };
}

impl Spelling {
    /// The text of an error, a note or anything else, with its settings spelt in this way.
    pub fn show(self, message: impl Display) -> String {
        let outer = SPELLING.replace(self);
        let text = message.to_string();
        SPELLING.set(outer);
        text
    }
}

/// One of a task's options, as a message names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: String,
    is_switch: bool,
}

impl Setting {
    /// The name of its field, such as `min_plies`.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A setting that takes a value.
pub(crate) fn setting(name: &str) -> Setting {
    Setting {
        name: name.into(),
        is_switch: false,
    }
}

/// A setting that is turned on.
pub(crate) fn switch(name: &str) -> Setting {
    Setting {
        name: name.into(),
        is_switch: true,
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match SPELLING.get() {
            Spelling::Field => write!(f, "`{name}`"),
            Spelling::Flag if name == "output" => f.write_str("-o"),
            Spelling::Flag => write!(f, "--{}", name.replace('_', "-")),
            Spelling::Keyword if self.is_switch => write!(f, "`{name}=True`"),
            Spelling::Keyword => write!(f, "`{name}=`"),
        }
    }
}

/// Finished text that can still be printed in any [`Spelling`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Box<[String; 3]>);

impl Message {
    pub(crate) fn new(text: impl Display) -> Message {
        let spellings = [Spelling::Field, Spelling::Flag, Spelling::Keyword];
        Message(Box::new(spellings.map(|spelling| spelling.show(&text))))
    }
}

/// As `format!`, for a [`Message`].
macro_rules! message {
    ($($format:tt)*) => { $crate::support::message::Message::new(format_args!($($format)*)) };
}
pub(crate) use message;

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0[SPELLING.get() as usize])
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&Spelling::Flag.show(self))
    }
}
