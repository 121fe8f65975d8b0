//! Reads keyword arguments as the flags of the same names.

use std::collections::BTreeMap;
use std::ffi::OsString;

use clap::{Arg, ArgAction, Args, Command};

use crate::failure::{Done, Failure};
use crate::flags::{
    AnalyzeFlags, BudgetFlags, CompareFlags, PlotFlags, ProfileFlags, ReadFlags, SearchFlags,
};

/// An empty list of these adds nothing. An empty filter is refused: it would choose every game.
const MAY_BE_EMPTY: [&str; 3] = ["margins", "by", "panels"];

/// Each setting under its flag's name, with `_` for `-`.
pub type Keywords = BTreeMap<String, Value>;

/// What a keyword was given.
#[derive(Clone, Debug)]
pub enum Value {
    /// True or false.
    Switch(bool),
    /// One value, or those of a list.
    Words(Vec<OsString>),
}

fn command_of<F: Args>() -> Command {
    F::augment_args(Command::new("").no_binary_name(true))
}

fn keyword_of(flag: &Arg) -> String {
    flag.get_long().unwrap_or_default().replace('-', "_")
}

/// The keywords that a call takes, such as `analyze`.
pub fn keyword_names(call: &str) -> Vec<String> {
    let command = match call {
        "analyze" => command_of::<AnalyzeFlags>(),
        "compare" => command_of::<CompareFlags>(),
        "explain" => command_of::<SearchFlags>(),
        "figure" => command_of::<PlotFlags>(),
        "profile" => command_of::<ProfileFlags>(),
        "read" => command_of::<ReadFlags>(),
        "solve" => command_of::<BudgetFlags>(),
        _ => return Vec::new(),
    };
    command.get_arguments().map(keyword_of).collect()
}

pub(super) fn parse<F: Args>(keywords: &Keywords) -> Done<F> {
    let command = command_of::<F>();
    let mut words = Vec::new();
    for (name, value) in keywords {
        let flag = command
            .get_arguments()
            .find(|flag| keyword_of(flag) == *name);
        let flag = flag.ok_or_else(|| Failure::Usage(format!("there is no setting {name}")))?;
        words.extend(words_of(flag, value)?);
    }
    // Each value has its place, so none can be mistaken for a flag.
    let command = command.mut_args(|flag| {
        let takes_values = flag.get_action().takes_values();
        flag.allow_hyphen_values(takes_values)
    });
    let matches = command.try_get_matches_from(words).map_err(refusal)?;
    F::from_arg_matches(&matches).map_err(refusal)
}

fn words_of(flag: &Arg, value: &Value) -> Done<Vec<OsString>> {
    let name = keyword_of(flag);
    let long = OsString::from(format!("--{}", flag.get_long().unwrap_or_default()));
    let wrong = |wanted: &str| Err(Failure::Usage(format!("{name} takes {wanted}")));
    let words = match (value, flag.get_action().takes_values()) {
        (Value::Switch(is_on), false) => return Ok(Vec::from_iter(is_on.then_some(long))),
        (Value::Switch(_), true) => return wrong("a value, and not True or False"),
        (Value::Words(_), false) => return wrong("True or False"),
        (Value::Words(words), true) => words,
    };
    let fixed = flag.get_num_args().map_or(1, |range| range.min_values());
    if words.is_empty() && MAY_BE_EMPTY.contains(&name.as_str()) {
        Ok(Vec::new())
    } else if words.is_empty() {
        wrong("at least one value; None leaves it out")
    } else if fixed > 1 && words.len() != fixed {
        wrong(&format!("a list of {fixed} values"))
    } else if fixed > 1 {
        Ok([&[long], &words[..]].concat())
    } else if matches!(flag.get_action(), ArgAction::Append) {
        let repeated = words.iter().flat_map(|word| [long.clone(), word.clone()]);
        Ok(repeated.collect())
    } else {
        Ok(vec![long, words.join(",".as_ref())])
    }
}

/// The cause alone, without the lines on how to call a command.
fn refusal(error: clap::Error) -> Failure {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    let words: Vec<&str> = cause
        .trim_start_matches("error:")
        .split_whitespace()
        .collect();
    Failure::Usage(words.join(" "))
}
