//! Imports run one way, and the faces reach no deeper than the library's public names.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::home::ROOT;

/// Each may use those before it.
const PARTS: [&str; 10] = [
    "support", "game", "search", "records", "analysis", "study", "output", "tasks", "server", "cli",
];

/// Each path after `crate::` in the code within a folder of `src`, with its file.
fn paths_within(folder: &str) -> Vec<(String, String)> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(Path::new(ROOT).join("src").join(folder)) {
        let file = entry.unwrap().into_path();
        if file.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            for line in text.lines().filter(|line| !line.trim().starts_with("//")) {
                let rests = line.split("crate::").skip(1);
                paths.extend(rests.map(|rest| (rest.to_owned(), file.display().to_string())));
            }
        }
    }
    assert!(!paths.is_empty(), "{folder}");
    paths
}

fn assert_apart(folder: &str, others: &[&str]) {
    for (path, file) in paths_within(folder) {
        let is_within = |other: &&str| {
            path.strip_prefix(other)
                .is_some_and(|rest| rest.starts_with([':', ';']))
        };
        assert!(!others.iter().any(is_within), "{file} uses {path}");
    }
}

#[test]
fn a_part_uses_only_those_before_it() {
    for (place, part) in PARTS.iter().enumerate() {
        assert_apart(part, &PARTS[place + 1..]);
    }
    assert_apart("output/figures", &["study::lab"]);
    assert_apart("study/statistics", &["study::training"]);
}

#[test]
fn the_faces_call_only_tasks() {
    for face in ["cli", "server"] {
        assert_apart(face, &PARTS[1..7]);
    }
}
