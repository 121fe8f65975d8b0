use std::io;

use sevenz_rust2::{ArchiveReader, EncoderMethod, Error, Password};

use super::compression::Fused;
use super::member::{Members, Seekable, damaged, is_link};
use crate::records::reading::Halt;
use crate::records::{ReadCause, limits};

pub(super) fn read(file: Box<dyn Seekable>, members: &mut Members<'_>) -> Result<(), Halt> {
    let memory = (limits::IN_MEMORY >> 10) as usize;
    let mut archive =
        ArchiveReader::new_with_memory_limit(file, Password::empty(), memory).map_err(fault)?;
    archive.set_thread_count(1);
    members.reserve(archive.archive().files.iter().map(|member| member.size()))?;
    let mut outcome = Ok(());
    let walk = archive.for_each_entries(|member, stream| {
        let mut stream = Fused::new(stream);
        // The upper half of the attributes holds a Unix mode.
        let is_file =
            !member.is_directory() && !is_link(u64::from(member.windows_attributes() >> 16));
        if outcome.is_ok() && is_file {
            outcome = (members.visit)(
                &member.name().replace('\\', "/"),
                member.size(),
                Ok(&mut stream),
            );
        }
        if outcome.is_ok() {
            // In a solid archive the next member starts where this one ends.
            io::copy(&mut stream, &mut io::sink())?;
        }
        Ok(outcome.is_ok())
    });
    outcome.and(walk.map_err(fault))
}

fn fault(error: Error) -> Halt {
    match error {
        Error::PasswordRequired => ReadCause::Encrypted("7z").into(),
        Error::UnsupportedCompressionMethod(method)
            if method == EncoderMethod::AES256_SHA256.name() =>
        {
            ReadCause::Encrypted("7z").into()
        }
        Error::Io(cause, _) => damaged("7z", cause),
        other => damaged("7z", other),
    }
}
