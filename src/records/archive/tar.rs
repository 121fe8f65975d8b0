use std::io::Read;

use super::member::{Members, damaged, decode_name};
use crate::records::reading::Halt;

pub(super) fn read(stream: &mut dyn Read, members: &mut Members<'_>) -> Result<(), Halt> {
    for member in tar::Archive::new(stream).entries()? {
        let mut member = member.map_err(|fault| damaged("tar", fault))?;
        let name = member.path_bytes().into_owned();
        // The oldest tars mark a folder by its name alone.
        if member.header().entry_type().is_file() && !name.ends_with(b"/") {
            let name = decode_name(&name, members.name_encoding([&name[..]]));
            (members.visit)(&name, member.size(), Ok(&mut member))?;
        }
    }
    Ok(())
}
