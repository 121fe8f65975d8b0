//! The opponent model's trial, as tables.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde_json::json;

use crate::game::Game;
use crate::output::results::OutputFile;
use crate::records::{Input, Roster};
use crate::search::engine::is_trained_for;
use crate::study::opponent::trial::{
    Evidence, Folds, HELD_OUT, Outcome, error_forecasts, names_found,
};
use crate::study::opponent::{Calibration, OpponentModel, Parts, Shrinkage, Style};
use crate::study::statistics::{Measured, Portion};
use crate::support::text::aligned;
use crate::tasks::options::{Reading, Threads, options};
use crate::tasks::origin::Counting;
use crate::tasks::{Collection, Error, Monitor};

const OPENING_PLIES: usize = 10;
const GAMES_FOR_ERRORS: usize = 3000;

const NO_COUNTS: Parts = Parts {
    m: true,
    ..Parts::NONE
};
const VARIANTS: [(&str, Parts); 6] = [
    ("all", Parts::ALL),
    (
        "no SCN",
        Parts {
            scn: false,
            ..Parts::ALL
        },
    ),
    (
        "no rise",
        Parts {
            rise: false,
            ..Parts::ALL
        },
    ),
    (
        "no fall",
        Parts {
            fall: false,
            ..Parts::ALL
        },
    ),
    ("none of the three", NO_COUNTS),
    ("nor M", Parts::NONE),
];

options! {
    /// What to fit the model on.
    pub struct Options {
        /// The file for the model of all players, as evaluations/players.json has it
        #[arg(short, long, value_name = "FILE")]
        pub output: Option<PathBuf>,
    }
    flatten { threads: Threads, read: Reading }
}

/// Fits and measures the opponent model, and returns the findings in words and tables.
pub fn run(inputs: &[Input], options: &Options, monitor: &Monitor<'_>) -> Result<String, Error> {
    let file = OutputFile::unless_dash(options.output.as_deref(), false)?;
    let origins = options.read.origins(inputs)?;
    let collection = Collection::read(&origins, Counting::OncePerFile, monitor)?;
    let mut findings = String::new();
    let tell = |finding: &str| findings.extend([finding, "\n"]);
    let model = options
        .threads
        .install(|| try_the_model(&collection, options.read.choose.seed(), monitor, tell))?;
    if let Some(mut file) = file {
        file.write(format!("{}\n", json!(model)))?;
        file.finish()?;
    }
    Ok(findings)
}

fn shown(measured: Measured, factor: f64, decimals: usize) -> String {
    let [low, high] = measured
        .interval
        .unwrap_or([f64::NAN; 2])
        .map(|end| end * factor);
    format!(
        "{:.decimals$} ({low:.decimals$} to {high:.decimals$})",
        measured.value * factor
    )
}

/// The hits in percent and the loss, in the opening, after it and in all; less those of `base`, if
/// given.
fn scores(name: &str, outcomes: &[Outcome], base: Option<&[Outcome]>) -> Vec<String> {
    let mean = |is_opening: Option<bool>, value: fn(&Outcome) -> f64| {
        let mut by_game: BTreeMap<usize, Portion> = BTreeMap::new();
        for (place, outcome) in outcomes.iter().enumerate() {
            if is_opening.is_none_or(|wanted| wanted == (outcome.ply <= OPENING_PLIES)) {
                let portion = by_game.entry(outcome.game).or_default();
                portion.sum += value(outcome) - base.map_or(0.0, |base| value(&base[place]));
                portion.rows += 1.0;
            }
        }
        Measured::mean(&by_game.into_values().collect::<Vec<_>>())
    };
    let mut cells = vec![name.to_owned()];
    for phase in [Some(true), Some(false), None] {
        cells.push(shown(mean(phase, |one| f64::from(one.is_hit)), 100.0, 2));
        cells.push(shown(mean(phase, |one| one.loss), 1.0, 4));
    }
    cells
}

fn score_table(rows: Vec<Vec<String>>) -> String {
    aligned(
        [
            "model",
            "hits, 1-10",
            "loss, 1-10",
            "hits, later",
            "loss, later",
            "hits",
            "loss",
        ],
        rows,
    )
}

fn named(found: &[bool]) -> String {
    let share = found.iter().filter(|&&is_found| is_found).count() as f64 / found.len() as f64;
    shown(Measured::proportion(share, found.len()), 100.0, 1)
}

fn paired(found: &[bool], base: &[bool]) -> String {
    let gain = |(&one, &base): (&bool, &bool)| Portion {
        sum: f64::from(one) - f64::from(base),
        rows: 1.0,
    };
    shown(
        Measured::mean(&found.iter().zip(base).map(gain).collect::<Vec<_>>()),
        100.0,
        1,
    )
}

/// Tells each finding, and returns the model of all players.
fn try_the_model(
    collection: &Collection,
    seed: u64,
    monitor: &Monitor<'_>,
    mut tell: impl FnMut(&str),
) -> Result<OpponentModel, Error> {
    let parts = OpponentModel::PARTS;
    let mut known = HashSet::new();
    let is_usable = |game: &&Game| is_trained_for(game.variant) && known.insert(game.fingerprint());
    let games: Vec<&Game> = collection.plain_games().filter(is_usable).collect();
    let roster = Roster::of_games(games.iter().copied(), &collection.aliases);
    let count = games.len();
    let evidence = Evidence::gather(games, &roster, seed, &monitor.cancel)?;
    let [tuned, reported] = [false, true].map(|is_reported| evidence.group(is_reported));
    if tuned.is_empty() || reported.is_empty() {
        return Err(Error::cannot(
            "a trial needs players with 10 to 19 games of five in a row, and others with 20 or \
             more",
        ));
    }
    let fields = evidence.field_styles(parts);
    let full_fields = evidence.field_styles(Parts::ALL);
    let tuning = Folds::new(&evidence, &tuned);
    let shrinkage = tuning.tuned(&full_fields, Parts::ALL);
    let shipped = Shrinkage {
        own_style: None,
        ..shrinkage
    };
    let errors = |folds: &Folds<'_>| {
        error_forecasts(
            folds,
            &fields,
            parts,
            shipped,
            GAMES_FOR_ERRORS,
            &monitor.cancel,
        )
    };
    let calibration = Calibration::fit(&errors(&tuning)?);
    tell(&format!(
        "{count} games. Settings, chosen on {} players: {shrinkage:?}, {calibration:?}",
        tuned.len()
    ));
    tell(&format!(
        "On those players, {}",
        steps_table(&tuning, &fields, &full_fields, shrinkage)
    ));

    let folds = Folds::new(&evidence, &reported);
    tell(&format!(
        "On {} other players, {}",
        reported.len(),
        steps_table(&folds, &fields, &full_fields, shrinkage)
    ));
    tell(&parts_table(&evidence, &folds, shrinkage));
    tell(&naming_table(&evidence, parts, shrinkage));
    let forecast = |(share, is_error): (f64, bool)| (calibration.chance(share), is_error);
    tell(&errors_table(
        &errors(&folds)?
            .into_iter()
            .map(forecast)
            .collect::<Vec<_>>(),
    ));
    Ok(OpponentModel::new(
        evidence.final_style(parts),
        shipped,
        calibration,
    ))
}

/// From the engine's order to the personal model. `full_fields` have all parts, and `fields` the
/// shipped ones.
fn steps_table(
    folds: &Folds<'_>,
    fields: &[Style],
    full_fields: &[Style],
    with_style: Shrinkage,
) -> String {
    let parts = OpponentModel::PARTS;
    let personal = Shrinkage {
        own_style: None,
        ..with_style
    };
    let bare = Shrinkage::default();
    let base = folds.outcomes(fields, parts, personal.impersonal());
    let own = folds.outcomes(fields, parts, personal);
    let unfaced = folds.outcomes(
        fields,
        parts,
        Shrinkage {
            faced: 0.0,
            ..personal
        },
    );
    let [without, with] =
        [personal, with_style].map(|shrinkage| folds.outcomes(full_fields, Parts::ALL, shrinkage));
    let table = score_table(vec![
        scores(
            "the engine's order",
            &folds.outcomes(&[Style::of_the_engine()], parts, bare),
            None,
        ),
        scores(
            "the field's style",
            &folds.outcomes(fields, parts, bare),
            None,
        ),
        scores("all players", &base, None),
        scores("personal", &own, None),
        scores("its gain", &own, Some(&base)),
        scores("gain without faced moves", &unfaced, Some(&base)),
        scores("more from an own style", &with, Some(&without)),
    ]);
    format!("{} moves:\n{table}", base.len())
}

/// What changes when parts are left out of a model that has all.
fn parts_table(evidence: &Evidence<'_>, folds: &Folds<'_>, personal: Shrinkage) -> String {
    let field = personal.impersonal();
    let outcomes = VARIANTS.map(|(_, parts)| {
        let fields = evidence.field_styles(parts);
        [field, personal].map(|shrinkage| folds.outcomes(&fields, parts, shrinkage))
    });
    let mut rows = Vec::new();
    for (place, model) in ["all players", "personal"].into_iter().enumerate() {
        for ((name, _), found) in VARIANTS.iter().zip(&outcomes).skip(1) {
            rows.push(scores(
                &format!("{model}, {name}"),
                &found[place],
                Some(&outcomes[0][place]),
            ));
        }
    }
    score_table(rows)
}

fn naming_table(evidence: &Evidence<'_>, parts: Parts, personal: Shrinkage) -> String {
    let whole = names_found(evidence, Parts::ALL, personal);
    let row = |name: &str, parts: Parts, shrinkage: Shrinkage| {
        let found = names_found(evidence, parts, shrinkage);
        vec![name.to_owned(), named(&found), paired(&found, &whole)]
    };
    let mut rows: Vec<Vec<String>> = VARIANTS
        .iter()
        .map(|&(name, parts)| row(name, parts, personal))
        .collect();
    rows.push(row(
        "habits alone",
        parts,
        Shrinkage {
            own_style: None,
            ..personal
        },
    ));
    rows.push(row(
        "style alone",
        parts,
        Shrinkage {
            own_habits: None,
            ..personal
        },
    ));
    format!(
        "Players whom {HELD_OUT} held-out games name, in percent; chance is {:.1}\n{}",
        100.0 / whole.len() as f64,
        aligned(["model", "named", "less that of all parts"], rows)
    )
}

fn errors_table(forecasts: &[(f64, bool)]) -> String {
    const LIMITS: [f64; 6] = [0.0, 0.02, 0.05, 0.1, 0.2, 1.01];
    let row = |limits: &[f64]| {
        let within: Vec<&(f64, bool)> = forecasts
            .iter()
            .filter(|one| (limits[0]..limits[1]).contains(&one.0))
            .collect();
        let count = within.len() as f64;
        let forecast = within.iter().map(|one| one.0).sum::<f64>() / count;
        let errors: Vec<bool> = within.iter().map(|one| one.1).collect();
        (count > 0.0).then(|| {
            vec![
                format!("from {}", limits[0]),
                count.to_string(),
                format!("{:.1}", 100.0 * forecast),
                named(&errors),
            ]
        })
    };
    aligned(
        ["chance of an error", "moves", "forecast", "were errors"],
        LIMITS.windows(2).filter_map(row),
    )
}
