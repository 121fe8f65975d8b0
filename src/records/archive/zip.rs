use std::io::{self, BufReader, Read, Seek, SeekFrom};

use encoding_rs::IBM866;
use zip::read::{Config, ZipFileEntry, ZipReadOptions};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::compression::Fused;
use super::member::{Members, Seekable, damaged, decode_name};
use crate::records::ReadCause;
use crate::records::reading::Halt;
use crate::support::encoding::Choice;

pub(super) fn read(mut file: Box<dyn Seekable>, members: &mut Members<'_>) -> Result<(), Halt> {
    if is_later_volume(&mut file) {
        return Err(ReadCause::MultiVolume("zip").into());
    }
    // Unlike `ZipArchive`, this keeps members that share a name.
    let mut zip = ZipIterable::try_new(BufReader::new(file), Config::default()).map_err(fault)?;
    let files = zip.files().map_err(fault)?;
    let mut entries: Vec<ZipFileEntry<'_>> =
        files.by_ref().collect::<Result<_, _>>().map_err(fault)?;
    entries.retain(ZipFileEntry::is_file);
    if !entries.is_empty() && entries.iter().all(ZipFileEntry::encrypted) {
        return Err(ReadCause::Encrypted("zip").into());
    }
    members.reserve(entries.iter().map(ZipFileEntry::size))?;
    let encoding = members.name_encoding(entries.iter().map(ZipFileEntry::name_raw));
    let mut named: Vec<_> = entries
        .into_iter()
        .map(|entry| (name(&entry, encoding), entry))
        .collect();
    named.retain(|(name, _)| !name.ends_with('/'));
    // The order of the unpacked folder, so that games get the same numbers either way.
    named.sort_by(|a, b| a.0.split('/').cmp(b.0.split('/')));
    for (name, entry) in named {
        let size = entry.size();
        if entry.encrypted() {
            (members.visit)(
                &name,
                size,
                Err(io::Error::other(ReadCause::Encrypted("zip"))),
            )?;
            continue;
        }
        match entry.with_reader(files.reader_mut(), ZipReadOptions::new()) {
            // One byte more than stated lets the checksum be checked, and no false size pass.
            Ok(member) => {
                let mut stream = Fused::new(member.take(size.saturating_add(1)));
                (members.visit)(&name, size, Ok(&mut stream))?
            }
            Err(error) => (members.visit)(&name, size, Err(io::Error::other(error)))?,
        }
    }
    Ok(())
}

/// The record that ends a zip has the number of its volume, from 0.
fn is_later_volume(file: &mut Box<dyn Seekable>) -> bool {
    let mut end = [0; 22];
    let is_read = file.seek(SeekFrom::End(-22)).is_ok() && file.read_exact(&mut end).is_ok();
    is_read && end.starts_with(b"PK\x05\x06") && !matches!(end[4..6], [0, 0] | [0xff, 0xff])
}

/// Windows writes names in its DOS code page. That is the usual one in East Asia, 866 in Russia,
/// and in the West the format's own, 437, which chardetng does not know.
fn name(entry: &ZipFileEntry<'_>, encoding: Choice) -> String {
    let raw = entry.name_raw();
    let is_accented = |byte: &&u8| matches!(byte, 0x80..=0xa5 | 0xe1);
    let foreign = raw.iter().filter(|byte| !byte.is_ascii());
    let has_a_few_accents =
        foreign.clone().all(|byte| is_accented(&byte)) && 5 * foreign.count() <= raw.len();
    let is_latin = encoding.encoding.is_single_byte() || has_a_few_accents;
    let is_western = encoding.is_guess && encoding.encoding != IBM866 && is_latin;
    match entry.name() {
        Ok(name) if is_western && str::from_utf8(raw).is_err() => name.replace('\\', "/"),
        _ => decode_name(raw, encoding),
    }
}

fn fault(error: ZipError) -> Halt {
    match error {
        ZipError::InvalidArchive(_) => damaged("zip", "its index is damaged, or it is cut short"),
        other => damaged("zip", other),
    }
}
