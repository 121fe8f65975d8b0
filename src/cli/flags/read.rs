use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use serde_json::{Value, json};

use super::ChooseFlags;
use crate::cli::{Done, Failure};
use crate::game::{Rule, Size, Variant};
use crate::record::{Format, Found, Inputs, MissingInput, ReadOptions, Selection, Warning};
use crate::results::Saved;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Reading records")]
pub(in crate::cli) struct ReadFlags {
    /// The rule; auto takes what the record states or its source implies, else freestyle
    #[arg(long, default_value = "auto", value_parser = rule_parser())]
    pub rule: std::option::Option<Rule>,
    /// The board for records that state none, such as 15 or 15x10
    #[arg(long, default_value = "15", value_name = "N")]
    size: Size,
    /// The winning length for records that state none
    #[arg(long, default_value_t = Variant::USUAL_K, value_name = "3|4|5", value_parser = clap::value_parser!(u8).range(3..=5))]
    k: u8,
    /// Read every file as this format, whatever it seems to be
    #[arg(long)]
    format: Option<Format>,
    /// Decode text as this: utf-8, utf-16, gb18030, big5, shift-jis, windows-1251 and others
    #[arg(long, value_name = "NAME", value_parser = ReadOptions::encoding_named)]
    encoding: Option<&'static Encoding>,
    /// Take every line of a tree as a game, not only the main line
    #[arg(long)]
    variations: bool,
    #[command(flatten)]
    pub choose: ChooseFlags,
}

fn rule_parser() -> impl TypedValueParser<Value = Option<Rule>> {
    PossibleValuesParser::new(["auto"].into_iter().chain(Rule::ALL.map(Rule::name))).map(|name| name.parse().ok())
}

/// The inputs, ready to be read as the flags say.
pub(in crate::cli) struct Source {
    pub inputs: Inputs,
    pub options: ReadOptions,
    pub selection: Selection,
    missing: Vec<MissingInput>,
    /// An input that holds results, and so no records.
    pub results_folder: Option<PathBuf>,
}

impl ReadFlags {
    pub fn open(&self, paths: &[PathBuf]) -> Done<Source> {
        let (options, selection) = (self.options()?, self.choose.selection()?);
        let (inputs, mut missing) = Inputs::open(paths);
        match missing.len() {
            count if count == paths.len() && count > 0 => Err(missing.swap_remove(0).into()),
            _ => Ok(Source {
                inputs,
                options,
                selection,
                missing,
                results_folder: paths.iter().find(|path| Saved::is_at(path)).cloned(),
            }),
        }
    }

    /// Moves that the user typed, or else the files that they name.
    pub fn open_typed(&self, words: &[PathBuf]) -> Done<(Source, bool)> {
        let text = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let are_files = words.iter().all(|word| word.exists() || word.as_os_str() == "-");
        if are_files || !crate::record::is_move_list(&text) {
            return Ok((self.open(words)?, false));
        }
        let options = ReadOptions { format: Some(Format::Moves), encoding: None, ..self.options()? };
        let source = Source { inputs: Inputs::typed("the typed moves", &text), options, ..self.open(&[])? };
        // An answer about fewer moves than were typed would be about another position.
        source.read(|found| match found {
            Found::Game(chosen) => chosen.warnings.iter().find_map(Warning::cause_of_stop).map_or(Ok(()), |cause| {
                Err(Failure::Work(format!("the typed moves: {}", cause.trim_start_matches("line 1, "))))
            }),
            _ => Ok(()),
        })?;
        Ok((source, true))
    }

    fn options(&self) -> Done<ReadOptions> {
        let ReadFlags { rule, size, k, format, encoding, variations, .. } = *self;
        Variant::new(size, rule.unwrap_or(Rule::Freestyle), k)
            .map_err(|fault| Failure::usage(format!("{fault}; see --size, --k and --rule")))?;
        Ok(ReadOptions { format, encoding, size, rule, k, variations })
    }

    /// The flags as `run.json` records them.
    pub fn recorded(&self) -> Value {
        json!({
            "rule": self.rule.map_or("auto", Rule::name),
            "size": self.size,
            "k": self.k,
            "input_format": self.format.map(|format| format.to_string()),
            "encoding": self.encoding.map(Encoding::name),
            "variations": self.variations,
        })
    }
}

impl Source {
    /// Gives `visit` all that is found, until it fails.
    pub fn read(&self, mut visit: impl FnMut(Found) -> Done) -> Done {
        let mut outcome = Ok(());
        self.selection.read(&self.inputs, &self.options, |found| {
            outcome = visit(found);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }

    /// Fails if a named input was missing. The others are worked through first.
    pub fn check_complete(&self) -> Done {
        self.missing.first().map_or(Ok(()), |missing| Err(missing.into()))
    }
}
