//! Compression of a single stream.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;

use crate::records::limits;

const GZIP: &[u8] = b"\x1f\x8b\x08";

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Bzip2,
    Xz,
}

impl Compression {
    pub fn of(head: &[u8]) -> Option<Compression> {
        match head {
            _ if head.starts_with(GZIP) => Some(Compression::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Some(Compression::Bzip2),
            _ if head.starts_with(b"\xfd7zXZ\0") => Some(Compression::Xz),
            _ => None,
        }
    }

    pub fn decoder<'a>(self, packed: impl Read + 'a) -> impl Read + 'a {
        let packed = BufReader::new(packed);
        let memory = (limits::IN_MEMORY >> 10) as u32;
        let (name, decoder): (_, Box<dyn Read>) = match self {
            Compression::Gzip => (
                "gzip",
                Box::new(Members::new(packed, GzDecoder::new, GzDecoder::into_inner)),
            ),
            Compression::Bzip2 => (
                "bzip2",
                Box::new(Members::new(packed, BzDecoder::new, BzDecoder::into_inner)),
            ),
            Compression::Xz => (
                "xz",
                Box::new(lzma_rust2::XzReader::new_mem_limit(packed, true, memory)),
            ),
        };
        Fused::new(Named { name, decoder })
    }
}

/// Says in its errors what was being read.
struct Named<R> {
    name: &'static str,
    decoder: R,
}

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let name = self.name;
        self.decoder.read(buffer).map_err(|fault| {
            let account = format!("the {name} data is damaged or cut short: {fault}");
            match fault.kind() {
                kind @ io::ErrorKind::UnexpectedEof => io::Error::new(kind, account),
                _ => io::Error::other(account),
            }
        })
    }
}

/// Reads member after member, and ignores the zeros with which some writers pad them.
struct Members<R, D> {
    member: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<R, D> Members<R, D> {
    fn new(packed: R, open: fn(R) -> D, close: fn(D) -> R) -> Self {
        Members {
            member: Some(open(packed)),
            open,
            close,
        }
    }
}

impl<R: BufRead, D: Read> Read for Members<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(mut packed) = self.member.take().map(self.close) else {
                break;
            };
            while let zeros @ 1.. = packed
                .fill_buf()?
                .iter()
                .take_while(|&&byte| byte == 0)
                .count()
            {
                packed.consume(zeros);
            }
            if !packed.fill_buf()?.is_empty() {
                self.member = Some((self.open)(packed));
            }
        }
        Ok(0)
    }
}

/// Repeats its first fault, since an LZMA decoder may never return if it is asked again.
pub(super) struct Fused<R> {
    decoder: R,
    fault: Option<(io::ErrorKind, String)>,
}

impl<R> Fused<R> {
    pub fn new(decoder: R) -> Self {
        Fused {
            decoder,
            fault: None,
        }
    }
}

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some((kind, account)) = &self.fault {
            return Err(io::Error::new(*kind, account.clone()));
        }
        self.decoder.read(buffer).inspect_err(|fault| {
            if fault.kind() != io::ErrorKind::Interrupted {
                self.fault = Some((fault.kind(), fault.to_string()));
            }
        })
    }
}
