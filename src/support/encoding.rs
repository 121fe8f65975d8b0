//! Which encoding some bytes are in: the one that the file states, else chardetng's guess.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, UTF_16LE};

/// What is known about a text's encoding before it is read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    /// By a byte order mark, or by the user.
    pub settled: Option<&'static Encoding>,
    /// Declared by the file, or implied by its writer.
    pub stated: Option<&'static Encoding>,
}

impl Hints {
    pub fn of(head: &[u8], forced: Option<&'static Encoding>) -> Hints {
        let marked = Encoding::for_bom(head).map(|(encoding, _)| encoding);
        Hints {
            settled: marked.or(forced),
            stated: None,
        }
    }

    pub fn stating(self, stated: Option<&'static Encoding>) -> Hints {
        Hints { stated, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub encoding: &'static Encoding,
    pub is_guess: bool,
}

impl Choice {
    pub fn certain(encoding: &'static Encoding) -> Choice {
        Choice {
            encoding,
            is_guess: false,
        }
    }

    /// Unless `is_whole`, the sample may end within a character.
    pub fn of(sample: &[u8], is_whole: bool, stated: Option<&'static Encoding>) -> Choice {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(sample, is_whole);
        let guess = detector.guess(None, Utf8Detection::Allow);
        // Editors convert to and from UTF-8 and leave the declaration as it was.
        match stated {
            Some(stated) if stated != UTF_8 && guess != UTF_8 => Choice::certain(stated),
            _ => Choice {
                encoding: guess,
                is_guess: guess != UTF_8
                    || (stated.unwrap_or(UTF_8) != UTF_8 && !sample.is_ascii()),
            },
        }
    }

    pub fn name(self) -> &'static str {
        // The two share a decoder, which reads all of the larger.
        if self.encoding == GBK {
            GB18030.name()
        } else {
            self.encoding.name()
        }
    }
}

/// The standard labels, and the names that Windows and Python have for the same encodings.
pub(crate) fn named(label: &str) -> Option<&'static Encoding> {
    let label = label.trim().to_ascii_lowercase();
    match label.replace(['-', '_'], "").as_str() {
        "cp936" | "ms936" => Some(GB18030),
        "cp950" | "ms950" => Some(BIG5),
        "cp932" | "shiftjis" => Some(SHIFT_JIS),
        "cp949" | "ms949" | "uhc" => Some(EUC_KR),
        "utf16" => Some(UTF_16LE),
        _ => Encoding::for_label_no_replacement(label.replace('_', "-").as_bytes())
            .or_else(|| Encoding::for_label_no_replacement(label.as_bytes())),
    }
}

/// The encoding that a label within a file names. A label that could be read as ASCII is not in
/// UTF-16, whatever it says.
pub(crate) fn declared(label: &[u8]) -> Option<&'static Encoding> {
    named(str::from_utf8(label).ok()?).map(Encoding::output_encoding)
}

/// A text file that is no record, in whatever encoding an editor saved it, with `\n` for line ends.
pub(crate) fn read_text(path: &Path, most_megabytes: u64) -> io::Result<String> {
    Ok(decode_text(&read_within(path, most_megabytes)?))
}

pub(crate) fn read_within(path: &Path, most_megabytes: u64) -> io::Result<Vec<u8>> {
    let most = most_megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        let cause = format!("the file is larger than the limit of {most_megabytes} MiB");
        return Err(io::Error::other(cause));
    }
    Ok(bytes)
}

pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let (text, ..) = Choice::of(bytes, true, None).encoding.decode(bytes);
    plain_lines(&text)
}

/// A byte order mark stays in mid-file where files were joined, and Ctrl-Z ends old DOS files.
pub(crate) fn plain_lines(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{feff}', '\x1a'], "")
}
