//! Tells archives by their first bytes.

use super::compression::Compression;

use crate::records::file::Origin;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Compressed(Compression),
    Tar,
    Zip,
    SevenZip,
    Rar,
}

/// Zips that are documents or programs.
const OFFICE_ENDINGS: [&str; 7] = ["xlsx", "docx", "pptx", "ods", "odt", "jar", "apk"];

impl Kind {
    /// `None` for a file that is no archive.
    pub fn of(head: &[u8], origin: Origin<'_>) -> Option<Kind> {
        let ending = origin.ending();
        // A zip that was to be split starts with a mark of its own, even if it fitted one part.
        let starts_as_zip = [b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08", b"PK00"]
            .iter()
            .any(|magic| head.starts_with(*magic));
        if starts_as_zip && !OFFICE_ENDINGS.contains(&ending.as_str()) {
            Some(Kind::Zip)
        } else if let Some(compression) = Compression::of(head) {
            Some(Kind::Compressed(compression))
        } else if head.starts_with(b"7z\xbc\xaf\x27\x1c") {
            Some(Kind::SevenZip)
        } else if head.starts_with(b"Rar!\x1a\x07") {
            Some(Kind::Rar)
        } else if is_tar(head) {
            Some(Kind::Tar)
        } else if ending == "zip" && head.contains(&0) {
            // The last volume of a split zip starts anywhere, and has its index at the end.
            Some(Kind::Zip)
        } else {
            None
        }
    }
}

/// The kind of archive that `games.z01` or `games.7z.002` is a part of.
pub(super) fn volume_of(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let (rest, ending) = name.rsplit_once('.')?;
    let is_number = |digits: &str, count: usize| {
        digits.len() == count && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    if ending
        .strip_prefix('z')
        .is_some_and(|digits| is_number(digits, 2))
    {
        Some("zip")
    } else if is_number(ending, 3) {
        ["zip", "7z"]
            .into_iter()
            .find(|kind| rest.ends_with(&format!(".{kind}")))
    } else {
        None
    }
}

/// The oldest tars have no magic word, but every header has a checksum.
fn is_tar(head: &[u8]) -> bool {
    let Some(block) = head.get(..512) else {
        return false;
    };
    let stated = tar::Header::from_byte_slice(block);
    let mut computed = stated.clone();
    computed.set_cksum();
    let sums_agree = stated
        .cksum()
        .is_ok_and(|sum| computed.cksum().ok() == Some(sum));
    sums_agree || &block[257..262] == b"ustar"
}
