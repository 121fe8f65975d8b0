//! Where a run came from, in the words of a command line.

use serde_json::{Map, Value, json};

use super::CompareOptions;
use crate::analysis::{Method, Settings};
use crate::eval::Evaluation;
use crate::record::Filters;
use crate::record::Selection;
use crate::results::Results;

/// More inputs than this came from a wildcard, which the user knows better.
const MOST_INPUTS: usize = 8;
/// Each flag on reading, with its key in `run.json` and its default.
const READING: [(&str, &str, &str); 6] = [
    ("rule", "rule", "auto"),
    ("size", "size", "15"),
    ("k", "k", "5"),
    ("format", "input_format", ""),
    ("encoding", "encoding", ""),
    ("variations", "variations", ""),
];

/// The lists of words have no flag that is at its default.
pub(super) struct Origin {
    /// The inputs, and how they were read.
    pub reading: Vec<String>,
    /// Which of their games were analysed.
    pub analysed: Vec<String>,
    /// Which of those are compared.
    pub compared: Vec<String>,
    /// What `--eval` takes.
    pub eval: String,
    /// The evaluation's own, if it is known.
    pub usual_enemy_weight: Option<f64>,
}

impl Origin {
    pub fn of(results: &Results, options: &CompareOptions) -> Origin {
        let recorded = &results.run.settings.others;
        let mut reading = texts(recorded.get("inputs"));
        let is_no_path = |name: &String| name == "-" || name.starts_with('<');
        if !(1..=MOST_INPUTS).contains(&reading.len()) || reading.iter().any(is_no_path) {
            reading = vec!["INPUT...".into()];
        }
        for (flag, key, default) in READING {
            add_flag(&mut reading, flag, recorded.get(key), &json!(default));
        }
        let method = results.method();
        let built_in = built_in(method);
        let file = options.evaluation_files.get(&method.eval_fingerprint);
        Origin {
            reading,
            analysed: selection_words(recorded),
            compared: selection_words(&selection_flags(&options.selection)),
            eval: match built_in {
                Some(_) => method.eval.clone(),
                None => file.map_or("FILE", String::as_str).into(),
            },
            usual_enemy_weight: built_in.map(|evaluation| evaluation.definition().enemy_weight),
        }
    }

    /// The flags that chose the games, one step after the other.
    pub fn selections(&self) -> Vec<&[String]> {
        let mut steps = vec![&self.analysed[..], &self.compared[..]];
        steps.retain(|words| !words.is_empty());
        // A comparison of records repeats their seed, for its resamples.
        let repeats = |words: &[String]| self.analysed.windows(2).any(|pair| pair == words);
        if steps.len() == 2 && self.compared[0] == "--seed" && repeats(&self.compared) {
            steps.pop();
        }
        steps
    }
}

fn built_in(method: &Method) -> Option<Evaluation> {
    let is_used = |evaluation: &Evaluation| {
        let weighted = evaluation.clone().with_enemy_weight(method.enemy_weight);
        weighted.is_ok_and(|evaluation| {
            let settings = Settings::default().with_evaluation(evaluation);
            settings.method.eval == method.eval
                && settings.method.eval_fingerprint == method.eval_fingerprint
        })
    };
    [Evaluation::paper(), Evaluation::fitted()]
        .into_iter()
        .find(is_used)
}

fn selection_flags(selection: &Selection) -> Map<String, Value> {
    let mut flags = json!(selection.filters)
        .as_object()
        .cloned()
        .unwrap_or_default();
    flags.insert("game".into(), json!(selection.games));
    flags
}

fn selection_words(flags: &Map<String, Value>) -> Vec<String> {
    let mut words = Vec::new();
    for (key, default) in selection_flags(&Selection::default()) {
        add_flag(
            &mut words,
            &key.replace('_', "-"),
            flags.get(&key),
            &default,
        );
    }
    for key in Filters::LATER_KEYS {
        let values = texts(flags.get(key));
        if key == "between" && !values.is_empty() {
            words.push("--between".into());
            words.extend(values);
        } else {
            add_flag(&mut words, key, flags.get(key), &Value::Null);
        }
    }
    words
}

fn add_flag(words: &mut Vec<String>, flag: &str, value: Option<&Value>, default: &Value) {
    if value == Some(&Value::Bool(true)) {
        words.push(format!("--{flag}"));
    } else if texts(value) != texts(Some(default)) {
        for text in texts(value) {
            words.extend([format!("--{flag}"), text]);
        }
    }
}

/// A value, or each of a list's, as it would be typed.
fn texts(value: Option<&Value>) -> Vec<String> {
    match value {
        Some(Value::Array(list)) => list.iter().flat_map(|one| texts(Some(one))).collect(),
        Some(Value::String(text)) => vec![text.clone()],
        Some(Value::Number(number)) => vec![number.to_string()],
        _ => Vec::new(),
    }
}
