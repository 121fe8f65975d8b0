//! What the readers of all archives share.

use std::fmt::Display;
use std::io::{self, Read, Seek};

use encoding_rs::Encoding;

use crate::records::ReadCause;
use crate::records::limits::Allowance;
use crate::records::reading::Halt;
use crate::support::encoding::Choice;

pub(in crate::records) trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

/// Takes a member's name, its stated size and its bytes.
type Visit<'a> = dyn FnMut(&str, u64, io::Result<&mut dyn Read>) -> Result<(), Halt> + 'a;

/// Where an archive's files go. Folders and links are left out.
pub(super) struct Members<'a> {
    /// The user's choice.
    pub encoding: Option<&'static Encoding>,
    pub allowance: &'a Allowance,
    pub visit: &'a mut Visit<'a>,
}

impl Members<'_> {
    /// Refuses an archive whose index promises too much, before anything is unpacked.
    pub fn reserve(&self, sizes: impl Iterator<Item = u64>) -> io::Result<()> {
        self.allowance.spend(sizes.fold(0, u64::saturating_add))
    }

    /// The encoding of those names that are not UTF-8.
    pub fn name_encoding<'n>(&self, names: impl IntoIterator<Item = &'n [u8]>) -> Choice {
        match self.encoding {
            Some(encoding) if encoding.is_ascii_compatible() => Choice::certain(encoding),
            _ => {
                let legacy = names
                    .into_iter()
                    .filter(|name| str::from_utf8(name).is_err());
                Choice::of(
                    &legacy.take(200).collect::<Vec<_>>().join(&b'\n'),
                    true,
                    None,
                )
            }
        }
    }
}

pub(super) fn decode_name(name: &[u8], encoding: Choice) -> String {
    let text = match str::from_utf8(name) {
        Ok(text) => text.into(),
        Err(_) => encoding.encoding.decode_without_bom_handling(name).0,
    };
    text.replace('\\', "/")
}

/// Whether a Unix file mode is a symbolic link's.
pub(super) fn is_link(mode: u64) -> bool {
    mode & 0o170_000 == 0o120_000
}

pub(super) fn damaged(kind: &'static str, account: impl Display) -> Halt {
    ReadCause::Archive(kind, account.to_string()).into()
}
