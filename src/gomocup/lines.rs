use std::io::{self, BufRead, Read};

/// Longer lines are cut, as the protocol allows.
const LONGEST: usize = 4096;

/// A line may end in CR, LF or both; the last gives an empty line too, which means nothing.
pub(crate) fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\r' | b'\n' => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
            byte if line.len() < LONGEST => line.push(byte),
            _ => {}
        }
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
