//! Which files a folder holds, which of them the tool wrote, and whether they have been edited.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

use crate::support::layout::{self, PLOTS, REPORT, RUN, SIGNATURE, TABLES};

/// The files at any depth that are not hidden.
pub(super) fn files_below(folder: &Path) -> BTreeSet<String> {
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let files = walk.flatten().filter(|entry| entry.file_type().is_file());
    files
        .filter_map(|entry| {
            Some(
                entry
                    .path()
                    .strip_prefix(folder)
                    .ok()?
                    .to_str()?
                    .replace('\\', "/"),
            )
        })
        .collect()
}

/// The tool's files in a folder that was copied without its hidden list, as their content shows.
pub(super) fn recognised_files(folder: &Path) -> BTreeSet<String> {
    let is_signed = |name: &str| {
        let path = folder.join(name);
        // A PDF file names its maker near its end.
        let bytes = if name.ends_with(".pdf") {
            fs::read(path).unwrap_or_default()
        } else {
            layout::head_of(&path)
        };
        bytes
            .windows(SIGNATURE.len())
            .any(|window| window == SIGNATURE.as_bytes())
    };
    if !is_signed(RUN) {
        return BTreeSet::new();
    }
    let below = |part: &'static str| {
        files_below(&folder.join(part))
            .into_iter()
            .map(move |name| format!("{part}/{name}"))
    };
    let drawn = below(PLOTS)
        .chain(below(REPORT))
        .filter(|name| is_signed(name));
    drawn
        .chain(TABLES.into_iter().chain([RUN]).map(str::to_owned))
        .collect()
}

/// The hashes that the tables and other texts had when they were written, by name.
#[derive(Default)]
pub(super) struct Hashes(BTreeMap<String, String>);

impl Hashes {
    pub fn parse(list: &str) -> Hashes {
        let entries = list.lines().filter_map(|line| line.split_once(' '));
        Hashes(
            entries
                .map(|(hash, name)| (name.into(), hash.into()))
                .collect(),
        )
    }

    pub fn list(&self) -> String {
        self.0
            .iter()
            .map(|(name, hash)| format!("{hash} {name}\n"))
            .collect()
    }

    /// Figures and pages are many, and can be made again, so they are not watched.
    pub fn record(&mut self, folder: &Path, name: &str) {
        let is_watched = [".csv", ".txt", ".json", ".sgf"]
            .iter()
            .any(|ending| name.ends_with(ending));
        if is_watched && let Ok(hash) = hash_of(&folder.join(name)) {
            self.0.insert(name.into(), hash);
        }
    }

    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn is_edited(&self, folder: &Path, name: &str) -> bool {
        match self.0.get(name) {
            Some(written) => hash_of(&folder.join(name)).is_ok_and(|now| now != *written),
            None => TABLES.contains(&name) && is_newer_than_run(folder, name).unwrap_or(false),
        }
    }
}

fn hash_of(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3Default::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:016x}", hash.digest()))
}

/// For a folder with no hashes. A run writes `run.json` last, and a copy takes a moment.
fn is_newer_than_run(folder: &Path, name: &str) -> io::Result<bool> {
    let changed = |name: &str| fs::metadata(folder.join(name))?.modified();
    Ok(changed(name)? > changed(RUN)? + Duration::from_secs(1))
}

/// `games.edited.csv`, or else `games.edited-2.csv`, and so on.
pub(super) fn free_name(folder: &Path, name: &str) -> String {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut free = format!("{stem}.edited.{ending}");
    let mut count = 1;
    while folder.join(&free).symlink_metadata().is_ok() {
        count += 1;
        free = format!("{stem}.edited-{count}.{ending}");
    }
    free
}
