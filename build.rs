//! Names the build after its sources, since two commits may carry the same version number.

use std::{fs, io};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

fn main() -> io::Result<()> {
    let mut hash = Xxh3Default::new();
    for folder in ["src", "evaluations"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            let ending = entry.path().extension().unwrap_or_default();
            let is_source = ["rs", "toml", "json", "bin"]
                .iter()
                .any(|own| ending == *own);
            if is_source && entry.path().is_file() {
                let mut bytes = fs::read(entry.path())?;
                // A checkout on Windows has other line ends.
                bytes.retain(|&byte| byte != b'\r');
                hash.update(&bytes);
            }
        }
    }
    println!("cargo::rustc-env=GOBANG_SCN_BUILD={:016x}", hash.digest());
    Ok(())
}
