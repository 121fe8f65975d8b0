//! Reads the runs to compare, and pairs their games.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::Args;
use crate::analysis::Analysed;
use crate::cli::console::{counted, tell};
use crate::cli::flags::ChooseFlags;
use crate::cli::saved_games::each_saved_game;
use crate::cli::{Done, Failure, job};
use crate::game::Outcome;
use crate::render::Method;
use crate::results::{Saved, Text};
use crate::study::{Course, Endings, Estimate, Foresight, Indicator, Odds, Profiles, Recommendation, added_by_scn};

/// All that is reported about one results folder.
pub(super) struct Gathered {
    pub name: String,
    /// With only the thresholds that are compared.
    pub method: Method,
    pub only_game: Option<Analysed>,
    pub foresight: Foresight,
    pub recommendation: Option<Recommendation>,
    pub added: Vec<[Estimate; 2]>,
    pub course: Course,
    pub odds: Odds,
    pub profiles: Vec<Profiles>,
}

impl Gathered {
    /// The threshold that stands for the run: that of its situations, else the last.
    pub fn main_threshold(&self) -> i32 {
        let Method { thresholds, situation_threshold, .. } = &self.method;
        if thresholds.contains(situation_threshold) { *situation_threshold } else { thresholds[thresholds.len() - 1] }
    }

    /// Each indicator that `base` has too, with the one in `base` and the differences at each lead.
    pub fn differences(&self, base: &Gathered) -> Vec<(Indicator, Indicator, Vec<Estimate>)> {
        let mut pairs: Vec<_> = self.foresight.curves.iter().map(|curve| (curve.0, curve.0)).collect();
        if self.main_threshold() != base.main_threshold() {
            pairs.insert(0, (Indicator::Scn(self.main_threshold()), Indicator::Scn(base.main_threshold())));
        }
        let difference = |(ours, theirs)| {
            let curves = self.foresight.curve(ours)?.iter().zip(base.foresight.curve(theirs)?);
            Some((ours, theirs, curves.map(|(ours, theirs)| ours.minus(theirs)).collect()))
        };
        pairs.into_iter().filter_map(difference).collect()
    }
}

/// `choose` is for results that it has not been applied to yet.
pub(super) fn gather(args: &Args, paths: &[PathBuf], choose: Option<&ChooseFlags>) -> Done<Vec<Gathered>> {
    let runs: Vec<Saved> = paths.iter().map(|path| Saved::open(path)).collect::<Result<_, _>>()?;
    let mut games: HashMap<u64, (u128, Option<Outcome>)> = HashMap::new();
    let identity = |analysed: &Analysed| (analysed.game.fingerprint(), analysed.game.result());
    each_saved_game(&runs[0], choose, |analysed| {
        if args.game.is_empty() || args.game.contains(&analysed.number) {
            games.insert(analysed.number, identity(&analysed));
        }
        Ok(())
    })?;
    if let Some(absent) = args.game.iter().find(|number| !games.contains_key(number)) {
        return Err(Failure::Work(format!("{}: there is no game {absent} among those chosen", paths[0].display())));
    }
    let mut shared: BTreeSet<u64> = games.keys().copied().collect();
    for other in &runs[1..] {
        let mut alike = BTreeSet::new();
        for analysed in other.games()? {
            let analysed = analysed?;
            alike.extend((games.get(&analysed.number) == Some(&identity(&analysed))).then_some(analysed.number));
        }
        if 2 * alike.len() <= games.len() {
            let (other, first) = (other.path.display(), paths[0].display());
            return Err(Failure::Work(format!(
                "{other}: these are not the same games, in the same order, as in {first}"
            )));
        }
        shared = &shared & &alike;
    }
    if shared.len() < games.len() {
        let count = counted((games.len() - shared.len()) as u64, "game");
        tell(&format!("note: left out {count} that not every run has with the same moves and result"));
    }
    runs.iter().map(|saved| gather_one(args, saved, &shared)).collect()
}

fn gather_one(args: &Args, saved: &Saved, numbers: &BTreeSet<u64>) -> Done<Gathered> {
    let (mut method, situation_place) = (job::method(&saved.run.settings), saved.run.settings.situation_place());
    let wanted = args.run.search.thresholds.as_ref().map_or(&method.thresholds, |wanted| &wanted.0).clone();
    let place = |threshold: &i32| {
        method.thresholds.iter().position(|held| held == threshold).ok_or_else(|| {
            let (path, held) = (saved.path.display(), &method.thresholds);
            Failure::usage(format!(
                "--thresholds: {path} holds {held:?} and not {threshold}; another needs the records"
            ))
        })
    };
    let places: Vec<usize> = wanted.iter().map(place).collect::<Done<_>>()?;
    let (mut endings, mut course, mut odds, mut only_game) =
        (Endings::new(&wanted), Course::new(&wanted), Odds::default(), None);
    let groupings =
        <crate::study::Grouping as clap::ValueEnum>::value_variants().iter().filter(|one| args.by.contains(one));
    let mut profiles: Vec<Profiles> = groupings.copied().map(Profiles::new).collect();
    for analysed in saved.games()? {
        let mut analysed = analysed?;
        if numbers.contains(&analysed.number) {
            profiles.iter_mut().for_each(|profiles| profiles.add(&analysed, situation_place));
            course.add_landmarks(&analysed, situation_place);
            analysed.rows.iter_mut().for_each(|row| row.scn = places.iter().map(|&place| row.scn[place]).collect());
            endings.add(&analysed);
            course.add(&analysed);
            odds.add(&analysed);
            only_game = Some(analysed).filter(|_| numbers.len() == 1);
        }
    }
    method.thresholds = wanted;
    let seed = args.run.read.choose.seed;
    let (foresight, added) = (Foresight::of(&endings, seed), added_by_scn(&endings, seed));
    let (name, recommendation) = (Text::from(&*saved.path.to_string_lossy()).0, Recommendation::of(&foresight));
    Ok(Gathered { name, method, only_game, foresight, recommendation, added, course, odds, profiles })
}
