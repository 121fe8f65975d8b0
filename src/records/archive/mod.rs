//! Reads a file that may be an archive, in place: nothing is unpacked to disk.

mod compression;
mod kind;
mod member;
mod rar;
mod seven_zip;
mod tar;
mod zip;

use std::io::{self, Cursor, Read, Seek};
use std::rc::Rc;

use super::file;
use super::file::Origin;
use super::limits::{Allowance, too_deep, too_large};
use super::reading::{Halt, Sink, deliver};
use super::{Content, Entry, ReadCause, ReadOptions, limits};
use compression::Compression;
use kind::{Kind, volume_of};
use member::{Members, Seekable};

pub(super) enum Bytes<'a> {
    Seekable(Box<dyn Seekable>),
    Stream(&'a mut dyn Read),
}

impl Bytes<'_> {
    fn reader(&mut self) -> &mut dyn Read {
        match self {
            Bytes::Seekable(file) => file,
            Bytes::Stream(stream) => stream,
        }
    }

    /// The whole file again, for what cannot be read in one pass.
    fn rewound(self, head: &[u8]) -> io::Result<Box<dyn Seekable>> {
        match self {
            Bytes::Seekable(mut file) => file.rewind().map(|()| file),
            Bytes::Stream(rest) => {
                let allowance = Allowance::new("an archive within an archive", limits::IN_MEMORY);
                Ok(Box::new(Cursor::new(allowance.read_all(head.chain(rest))?)))
            }
        }
    }
}

/// The reading of one file on disk, with all that it holds.
pub(super) struct Unpacker<'a, 's> {
    options: &'a ReadOptions,
    sink: &'a mut Sink<'s>,
    unpacked: Rc<Allowance>,
    nesting: usize,
}

impl<'a, 's> Unpacker<'a, 's> {
    pub fn new(options: &'a ReadOptions, sink: &'a mut Sink<'s>) -> Self {
        Unpacker {
            options,
            sink,
            unpacked: Rc::new(Allowance::new("the unpacked archive", limits::UNPACKED)),
            nesting: 0,
        }
    }

    /// Reads a file of a stated `size`. A fault becomes an entry, so the only error is
    /// [`Halt::Enough`].
    pub fn read(
        &mut self,
        origin: Origin<'_>,
        size: u64,
        bytes: io::Result<Bytes<'_>>,
    ) -> Result<(), Halt> {
        if origin.is_clutter() {
            return deliver(
                self.sink,
                Entry::about_file(origin.source, Content::SideFile),
            );
        }
        match bytes
            .map_err(Halt::from)
            .and_then(|bytes| self.open(origin, size, bytes))
        {
            Err(Halt::Fault(place, cause)) => deliver(
                self.sink,
                Entry::about_file(origin.source, Content::Unreadable(place, cause)),
            ),
            result => result,
        }
    }

    fn open(&mut self, origin: Origin<'_>, size: u64, mut bytes: Bytes<'_>) -> Result<(), Halt> {
        let mut head = Vec::new();
        if let Err(fault) = file::read_head(bytes.reader(), &mut head) {
            // The games before the cut are as good as in a longer file.
            if fault.kind() == io::ErrorKind::UnexpectedEof && Kind::of(&head, origin).is_none() {
                let mut rest = Cut(fault.to_string());
                if let Err(Halt::Enough) =
                    file::read(origin, &head, &mut rest, self.options, self.sink)
                {
                    return Err(Halt::Enough);
                }
            }
            return Err(fault.into());
        }
        let volume = volume_of(origin.file_name()).map(ReadCause::MultiVolume);
        let Some(kind) = Kind::of(&head, origin) else {
            if let Some(cause) = volume {
                return Err(cause.into());
            }
            if size > limits::FILE {
                return Err(too_large("the file", limits::FILE).into());
            }
            return file::read(origin, &head, bytes.reader(), self.options, self.sink);
        };
        if self.nesting == limits::ARCHIVE_NESTING {
            return Err(too_deep("archives", limits::ARCHIVE_NESTING).into());
        }
        let mut is_empty = true;
        let mut sink = |entry: Entry| {
            is_empty = false;
            (self.sink)(entry)
        };
        let mut inner = Unpacker {
            options: self.options,
            sink: &mut sink,
            unpacked: self.unpacked.clone(),
            nesting: self.nesting + 1,
        };
        match (inner.unpack(kind, origin, &head, bytes), volume) {
            // A first volume may be the only one, so it is tried.
            (Err(Halt::Fault(..)), Some(cause)) => return Err(cause.into()),
            (outcome, _) => outcome?,
        }
        if is_empty {
            return Err(
                ReadCause::CutShort("the archive holds no file; it may be cut short").into(),
            );
        }
        Ok(())
    }

    fn unpack(
        &mut self,
        kind: Kind,
        origin: Origin<'_>,
        head: &[u8],
        mut bytes: Bytes<'_>,
    ) -> Result<(), Halt> {
        let unpacked = self.unpacked.clone();
        if let Kind::Compressed(compression) = kind {
            return self.decompress(compression, origin, bytes.rewound(head)?);
        }
        let mut members = Members {
            encoding: self.options.encoding,
            allowance: &unpacked,
            visit: &mut |name, size, stream| self.read_member(origin.source, name, size, stream),
        };
        match kind {
            Kind::Zip => zip::read(bytes.rewound(head)?, &mut members),
            Kind::SevenZip => seven_zip::read(bytes.rewound(head)?, &mut members),
            Kind::Rar => rar::read(bytes.rewound(head)?, &mut members),
            Kind::Tar | Kind::Compressed(_) => {
                tar::read(&mut head.chain(bytes.reader()), &mut members)
            }
        }
    }

    fn decompress(
        &mut self,
        compression: Compression,
        origin: Origin<'_>,
        mut file: Box<dyn Seekable>,
    ) -> Result<(), Halt> {
        // No header states the size reliably, and unpacking is far quicker than reading the games.
        let size = {
            let mut stream = compression.decoder(&mut file);
            let mut head = Vec::new();
            // Damage is reported when the stream is read in earnest.
            _ = file::read_head(&mut stream, &mut head);
            let mut counted = stream.take(limits::FILE);
            if Kind::of(&head, origin).is_none() {
                // Damage is reported by the pass that reads the games before it.
                _ = io::copy(&mut counted, &mut io::sink());
            }
            head.len() as u64 + limits::FILE - counted.limit()
        };
        file.rewind()?;
        let unpacked = self.unpacked.clone();
        let mut stream = unpacked.meter(compression.decoder(&mut file));
        self.open(origin, size, Bytes::Stream(&mut stream))
    }

    fn read_member(
        &mut self,
        archive: &str,
        name: &str,
        size: u64,
        stream: io::Result<&mut dyn Read>,
    ) -> Result<(), Halt> {
        let name = name.trim_start_matches("./");
        let source = format!("{archive}/{name}");
        let is_hidden = |folder: &str| folder.starts_with('.') && !matches!(folder, "." | "..");
        if name.rsplit('/').skip(1).any(is_hidden) {
            return deliver(self.sink, Entry::about_file(&source, Content::SideFile));
        }
        let origin = Origin {
            source: &source,
            is_named: false,
        };
        self.read(origin, size, stream.map(Bytes::Stream))
    }
}

/// What follows a stream that was cut short, so that no game ends there as if it were whole.
struct Cut(String);

impl io::Read for Cut {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other(self.0.clone()))
    }
}
