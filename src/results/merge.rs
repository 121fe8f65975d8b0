//! Joins shards into the folder that one run would have written.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::folder::files_below;
use super::writer::{TABLES, is_result};
use super::{At, Counts, Folder, PLOTS, PROBLEMS, RUN, ResultsError, Saved};
use crate::analysis::Shard;

/// Returns the counts of the whole.
pub(crate) fn merge(paths: &[PathBuf], output: &Path) -> Result<Counts, ResultsError> {
    let parts = ordered_parts(paths, output)?;
    let mut run = parts[0].run.clone();
    (run.shard, run.counts) = (None, Counts::default());
    for part in &parts {
        part.games()?.try_for_each(|game| game.map(drop))?;
        let (path, counts) = (part.path.join(PROBLEMS), part.run.counts);
        if csv::Reader::from_path(&path).at(&path)?.records().flatten().count() as u64 != counts.problems + counts.notes
        {
            return Err(ResultsError::new(
                &path,
                format!("the file is damaged: it has not as many rows as {RUN} says"),
            ));
        }
        let kind = run.settings.others.get("plot").and_then(|kind| kind.as_str()).unwrap_or("none");
        let figures = files_below(&part.path.join(PLOTS)).iter().filter(|name| name.ends_with(kind)).count() as u64;
        if kind != "none" && figures < counts.games {
            let cause = format!("it has {figures} figures for {} games; gobang-scn plot redraws them", counts.games);
            return Err(ResultsError::new(&part.path.join(PLOTS), cause));
        }
        run.counts += counts;
    }
    let stage = Folder::open(output)?.stage("merge")?;
    for name in TABLES {
        let path = stage.claim(name)?;
        let mut table = File::create(&path).at(&path)?;
        for (place, part) in parts.iter().enumerate() {
            let mut rows = BufReader::new(File::open(part.path.join(name)).at(&part.path)?);
            if place > 0 {
                rows.skip_until(b'\n').at(&part.path)?;
            }
            io::copy(&mut rows, &mut table).at(&path)?;
        }
    }
    for part in &parts {
        for figure in
            files_below(&part.path.join(PLOTS)).iter().filter(|name| name.starts_with(|c: char| c.is_ascii_digit()))
        {
            let name = format!("{PLOTS}/{figure}");
            fs::copy(part.path.join(&name), stage.claim(&name)?).at(&output.join(&name))?;
        }
    }
    stage.write(RUN, &run.to_bytes())?;
    stage.publish(is_result).map(|_| run.counts)
}

/// Every part of one run, once each, in order.
fn ordered_parts(paths: &[PathBuf], output: &Path) -> Result<Vec<Saved>, ResultsError> {
    let mut parts: Vec<(Shard, Saved)> = Vec::new();
    for path in paths {
        let part = Saved::open(path)?;
        let shard = part.run.shard.ok_or("these results are whole, not a part made with --shard").at(path)?;
        if fs::canonicalize(path).ok() == fs::canonicalize(output).ok() {
            return Err(ResultsError::new(path, "merging would replace this part; choose another folder with -o"));
        } else if let Some((_, twin)) = parts.iter().find(|(other, _)| *other == shard) {
            return Err(ResultsError::new(
                path,
                format!("part {shard} is given twice, here and in {}", twin.path.display()),
            ));
        } else if let Some((first_shard, first)) = parts.first() {
            let counts = (shard.parts != first_shard.parts)
                .then(|| format!("it is one of {} parts, not of {}", shard.parts, first_shard.parts));
            if let Some(difference) = first.run.difference(&part.run).or(counts) {
                return Err(ResultsError::new(
                    path,
                    format!("this does not belong with {}: {difference}", first.path.display()),
                ));
            }
        }
        parts.push((shard, part));
    }
    parts.sort_by_key(|(shard, _)| shard.part);
    let count = parts.first().map_or(1, |(shard, _)| shard.parts);
    let absent = (1..=count).filter(|part| parts.binary_search_by_key(part, |(shard, _)| shard.part).is_err());
    let missing: Vec<String> = absent.map(|part| Shard { part, parts: count }.to_string()).collect();
    match missing.len() {
        0 => Ok(parts.into_iter().map(|(_, part)| part).collect()),
        1 => Err(ResultsError::new(output, format!("cannot merge: part {} is missing", missing[0]))),
        more => Err(ResultsError::new(
            output,
            format!(
                "cannot merge: {more} parts are missing: {}{}",
                missing[..more.min(20)].join(", "),
                if more > 20 { ", ..." } else { "" }
            ),
        )),
    }
}
