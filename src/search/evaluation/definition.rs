//! An evaluation as its TOML file has it.

use std::ops::RangeInclusive;

use toml::{Table, Value};

use super::Pattern;
use super::scoring::{HEAVIEST, LEAF_LIMIT, MOST_THRESHOLDS};
use crate::game::{Color, Variant};
use crate::support::invalid::{Invalid, InvalidValue};

const FORMAT: i64 = 1;
const KEYS: [&str; 7] = [
    "format",
    "name",
    "k",
    "thresholds",
    "enemy_weight",
    "runs",
    "patterns",
];
/// By the stones that they lack, from one to three.
const RUNS: [&str; 3] = ["four", "three", "two"];

/// For Black to move, Black waiting, White to move and White waiting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weights(pub [i32; 4]);

impl Weights {
    pub fn place(color: Color, has_move: bool) -> usize {
        2 * color as usize + usize::from(!has_move)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Definition {
    pub name: String,
    /// The winning length that it is meant for, if only one.
    pub k: Option<u8>,
    pub thresholds: Vec<i32>,
    pub enemy_weight: f64,
    pub runs: [Weights; 3],
    pub patterns: Vec<(Pattern, Weights)>,
}

pub(super) fn fault(key: &str, explanation: impl ToString) -> InvalidValue {
    Invalid::EvaluationKey {
        key: key.into(),
        explanation: explanation.to_string(),
    }
    .into()
}

fn whole(key: &str, value: &Value, range: RangeInclusive<i32>) -> Result<i32, InvalidValue> {
    let number = value
        .as_integer()
        .and_then(|number| i32::try_from(number).ok())
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        fault(
            key,
            format!(
                "{value} is not a whole number from {} to {}",
                range.start(),
                range.end()
            ),
        )
    })
}

fn weights(key: &str, value: &Value) -> Result<Weights, InvalidValue> {
    let weight = |value: &Value| whole(key, value, -HEAVIEST..=HEAVIEST);
    match value.as_array().map(Vec::as_slice) {
        None => Ok(Weights([weight(value)?; 4])),
        Some([a, b, c, d]) => Ok(Weights([weight(a)?, weight(b)?, weight(c)?, weight(d)?])),
        Some(_) => Err(fault(
            key,
            "give one weight, or four: Black to move, Black waiting, White to move, White waiting",
        )),
    }
}

fn entries<'a>(file: &'a Table, key: &str) -> Result<Vec<(&'a String, &'a Value)>, InvalidValue> {
    file.get(key).map_or(Ok(Vec::new()), |value| {
        value
            .as_table()
            .map(|table| table.iter().collect())
            .ok_or_else(|| fault(key, format!("it must be a table, [{key}]")))
    })
}

impl Definition {
    pub fn parse(text: &str) -> Result<Definition, InvalidValue> {
        let file: Table = text
            .trim_start_matches('\u{feff}')
            .parse()
            .map_err(|cause: toml::de::Error| Invalid::Toml(cause.to_string()))?;
        let required = |key: &str| file.get(key).ok_or_else(|| fault(key, "it is missing"));
        match required("format")?.as_integer() {
            Some(FORMAT) => {}
            Some(newer) if newer > FORMAT => {
                return Err(fault(
                    "format",
                    format!(
                        "this version reads up to {FORMAT}, not {newer}; a newer gobang-scn is \
                         needed"
                    ),
                ));
            }
            _ => return Err(fault("format", format!("it must be {FORMAT}"))),
        }
        if let Some(key) = file.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(fault(key, format!("it is none of {}", KEYS.join(", "))));
        }
        let name = file.get("name").map_or(Some("unnamed"), Value::as_str);
        let name = name.filter(|name| {
            (1..=60).contains(&name.chars().count()) && !name.contains(char::is_control)
        });
        let thresholds = required("thresholds")?
            .as_array()
            .filter(|list| !list.is_empty());
        let thresholds = thresholds
            .ok_or_else(|| fault("thresholds", "it must be a list such as [2000, 5000]"))?;
        let enemy_weight = file.get("enemy_weight").map_or(Some(1.0), |value| {
            value
                .as_float()
                .or(value.as_integer().map(|whole| whole as f64))
        });
        let (least_k, most_k) = Variant::K_RANGE.into_inner();
        let mut definition = Definition {
            name: name
                .ok_or_else(|| fault("name", "it must be one line of up to 60 characters"))?
                .into(),
            k: file
                .get("k")
                .map(|k| whole("k", k, least_k.into()..=most_k.into()))
                .transpose()?
                .map(|k| k as u8),
            thresholds: Vec::new(),
            enemy_weight: enemy_weight
                .ok_or_else(|| fault("enemy_weight", "it must be a number"))?,
            runs: Default::default(),
            patterns: Vec::new(),
        };
        for value in thresholds {
            let threshold = whole("thresholds", value, -LEAF_LIMIT..=LEAF_LIMIT + 1)?;
            if definition.thresholds.contains(&threshold)
                || definition.thresholds.len() == MOST_THRESHOLDS
            {
                return Err(fault(
                    "thresholds",
                    format!("give up to {} different ones", MOST_THRESHOLDS),
                ));
            }
            definition.thresholds.push(threshold);
        }
        definition.read_weights(&file)?;
        Ok(definition)
    }

    fn read_weights(&mut self, file: &Table) -> Result<(), InvalidValue> {
        for (name, value) in entries(file, "runs")? {
            let key = format!("runs.{name}");
            let place = RUNS
                .iter()
                .position(|run| run == name)
                .ok_or_else(|| fault(&key, "it is not two, three or four"))?;
            self.runs[place] = weights(&key, value)?;
        }
        for (text, value) in entries(file, "patterns")? {
            let key = format!("patterns.{text:?}");
            let pattern: Pattern = text.parse().map_err(|cause| fault(&key, cause))?;
            if self.patterns.iter().any(|(earlier, _)| *earlier == pattern) {
                return Err(fault(
                    &key,
                    "its mirror image is listed too, and counts for both",
                ));
            }
            self.patterns.push((pattern, weights(&key, value)?));
        }
        self.patterns
            .sort_by_key(|(pattern, _)| (pattern.length(), pattern.stones(), *pattern));
        if self.patterns.is_empty() && self.runs == [Weights::default(); 3] {
            return Err(fault(
                "patterns",
                "the file has no weights; give [patterns] or [runs]",
            ));
        }
        Ok(())
    }

    pub fn to_toml(&self) -> String {
        let Definition {
            name,
            k,
            thresholds,
            enemy_weight,
            ..
        } = self;
        let name = Value::from(name.as_str());
        let k = k.map(|k| format!("k = {k}\n")).unwrap_or_default();
        let mut text = format!(
            "format = {FORMAT}\nname = {name}\n{k}thresholds = {thresholds:?}\nenemy_weight = \
             {enemy_weight:?}\n"
        );
        if self.runs != [Weights::default(); 3] {
            text += "\n[runs]\n";
            text.extend(
                RUNS.iter()
                    .zip(self.runs)
                    .map(|(name, weights)| format!("{name} = {:?}\n", weights.0)),
            );
        }
        text += "\n# Black to move, Black waiting, White to move, White waiting\n[patterns]\n";
        text.extend(
            self.patterns
                .iter()
                .map(|(pattern, weights)| format!("\"{pattern}\" = {:?}\n", weights.0)),
        );
        text
    }
}
