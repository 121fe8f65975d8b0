use std::path::PathBuf;

use clap::builder::TypedValueParser;
use encoding_rs::Encoding;

use super::choices::{Choice, one_of};
use super::choose::ChooseFlags;
use crate::failure::{Done, Failure};
use crate::game::{Rule, Size, Variant};
use crate::job::Origin;
use crate::record::{Format, Given, Inputs, ReadOptions};
use crate::results::Results;

pub(super) const RECORDS_OR_RESULTS: &str =
    "give either records or results folders; analyze makes a results folder from records";

#[derive(clap::Args)]
#[command(next_help_heading = "Reading records")]
pub(crate) struct ReadFlags {
    /// The rule; auto takes what the record states or its source implies, else freestyle
    #[arg(long, default_value = "auto", value_parser = rules())]
    pub rule: std::option::Option<Rule>,
    /// The board for records that state none, such as 15 or 15x10
    #[arg(long, default_value = "15", value_name = "N")]
    size: Size,
    /// The winning length for records that state none
    #[arg(
        long,
        default_value_t = Variant::USUAL_K,
        value_name = "3|4|5",
        value_parser = clap::value_parser!(u8).range(3..=5)
    )]
    k: u8,
    /// Read every file as this format, whatever it seems to be
    #[arg(
        long,
        value_parser = one_of(Format::ALL.map(|format| Choice::new(format.name(), format)))
    )]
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

fn rules() -> impl TypedValueParser<Value = Option<Rule>> {
    let named = Rule::ALL.map(|rule| Choice::new(rule.name(), Some(rule)));
    one_of([Choice::new("auto", None)].into_iter().chain(named))
}

pub(super) fn given(inputs: &[impl Clone + Into<Given>]) -> Vec<Given> {
    inputs.iter().cloned().map(Into::into).collect()
}

impl ReadFlags {
    pub fn open(&self, inputs: &[impl Clone + Into<Given>]) -> Done<Inputs> {
        let options = self.options()?;
        let selection = self.choose.selection()?;
        Ok(Inputs::of_given(given(inputs))?
            .with_options(options)
            .with_selection(selection))
    }

    /// Records, or else results folders.
    pub fn origin(&self, inputs: &[impl Clone + Into<Given>]) -> Done<Origin> {
        let inputs = given(inputs);
        if inputs.iter().all(|input| input.results_folder().is_none()) {
            return Ok(Origin::Records(self.open(&inputs)?.into()));
        }
        if self.options()?.rule.is_some() {
            return Err(Failure::usage(
                "--rule: saved results keep the rule that they were analysed under",
            ));
        }
        let selection = self.choose.selection()?;
        let open = |input: &Given| match input {
            Given::Path(path) => Ok(Results::open(path)?),
            _ => Err(Failure::usage(RECORDS_OR_RESULTS)),
        };
        let folders = inputs.iter().map(open).collect::<Done<_>>()?;
        Ok(Origin::Saved(folders, selection.into()))
    }

    /// Results folders and records together, the results first.
    pub fn origins(&self, inputs: &[impl Clone + Into<Given>]) -> Done<Vec<Origin>> {
        let (saved, records): (Vec<Given>, Vec<Given>) = given(inputs)
            .into_iter()
            .partition(|input| input.results_folder().is_some());
        let kinds = [saved, records]
            .into_iter()
            .filter(|inputs| !inputs.is_empty());
        kinds.map(|inputs| self.origin(&inputs)).collect()
    }

    /// The moves that the user typed, unless the words name files.
    pub fn typed(&self, words: &[PathBuf]) -> Done<Option<Inputs>> {
        let options = self.options()?;
        let selection = self.choose.selection()?;
        let inputs = Inputs::typed(words, &options).transpose()?;
        Ok(inputs.map(|inputs| inputs.with_selection(selection)))
    }

    pub fn options(&self) -> Done<ReadOptions> {
        let options = ReadOptions {
            format: self.format,
            encoding: self.encoding,
            size: self.size,
            rule: self.rule,
            k: self.k,
            variations: self.variations,
        };
        match options.variant() {
            Ok(_) => Ok(options),
            Err(fault) => Err(Failure::Usage(format!(
                "{fault}; see --size, --k and --rule"
            ))),
        }
    }
}
