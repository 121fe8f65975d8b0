use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use rars::{ArchiveReadOptions, ArchiveReader, ExtractionDecision, rar15_40, rar50};

use super::member::{Members, Seekable, damaged, decode_name, is_link};
use crate::records::reading::Halt;
use crate::records::{ReadCause, limits};

pub(super) fn read(file: Box<dyn Seekable>, members: &mut Members<'_>) -> Result<(), Halt> {
    let options = || {
        ArchiveReadOptions::new()
            .with_max_member_output_bytes(limits::IN_MEMORY)
            .with_max_total_output_bytes(limits::UNPACKED)
    };
    let archive = ArchiveReader::read_reader_with_options(file, options()).map_err(fault)?;
    let listed: Vec<_> = archive.members().map(|member| member.meta).collect();
    if listed.iter().any(|meta| meta.is_encrypted) {
        return Err(ReadCause::Encrypted("RAR").into());
    }
    if listed
        .iter()
        .any(|meta| meta.is_split_before || meta.is_split_after)
    {
        return Err(ReadCause::MultiVolume("RAR").into());
    }
    members.reserve(listed.iter().map(|meta| meta.unpacked_size))?;
    let encoding = members.name_encoding(listed.iter().map(|meta| meta.name_bytes()));
    // The decoder pushes bytes, so a member is read once the next one begins.
    let buffer = SharedBuffer::default();
    let mut read_waiting = |name: Option<String>| {
        let bytes = buffer.0.take();
        match name {
            Some(name) => (members.visit)(&name, 0, Ok(&mut &bytes[..])),
            None => Ok(()),
        }
    };
    let mut waiting = None;
    let mut outcome = Ok(());
    let walk = archive.extract_with_control(options(), |member| {
        outcome = read_waiting(waiting.take());
        let meta = &member.meta;
        if outcome.is_err() {
            return Ok(ExtractionDecision::Stop);
        }
        if meta.is_redirection {
            return Ok(ExtractionDecision::Skip);
        }
        if !meta.is_directory && !is_link(meta.file_attr) {
            waiting = Some(decode_name(meta.name_bytes(), encoding));
        }
        Ok(ExtractionDecision::Extract(Box::new(buffer.clone())))
    });
    outcome?;
    walk.map_err(fault)?;
    read_waiting(waiting)?;
    if lacks_end_mark(&archive) {
        return Err(
            ReadCause::CutShort("the RAR archive has no end mark; it may be cut short").into(),
        );
    }
    Ok(())
}

fn fault(error: rars::Error) -> Halt {
    match error.kind() {
        rars::ErrorKind::PasswordRequired => ReadCause::Encrypted("RAR").into(),
        _ => damaged("RAR", error),
    }
}

/// Since version 2.9, RAR closes an archive with a block of its own.
fn lacks_end_mark(archive: &rars::Archive) -> bool {
    let is_new = |block: &rar15_40::Block| match block {
        rar15_40::Block::File(file) => file.unp_ver >= 29,
        _ => false,
    };
    if let Some(rar) = archive.as_rar50() {
        !matches!(rar.blocks.last(), Some(rar50::Block::End(_)))
    } else if let Some(rar) = archive.as_rar15_40() {
        rar.blocks.iter().any(is_new) && !matches!(rar.blocks.last(), Some(rar15_40::Block::End(_)))
    } else {
        false
    }
}

#[derive(Clone, Default)]
struct SharedBuffer(Rc<RefCell<Vec<u8>>>);

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
