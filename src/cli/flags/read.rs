use std::path::PathBuf;

use clap::builder::TypedValueParser;
use encoding_rs::Encoding;

use super::choices::{Choice, one_of};
use super::choose::ChooseFlags;
use crate::cli::console::tell;
use crate::cli::failure::{Done, Failure};
use crate::game::{Rule, Size, Variant};
use crate::job::Origin;
use crate::layout::holds_results;
use crate::record::{Format, Inputs, ReadOptions};
use crate::results::Results;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading records")]
pub(in crate::cli) struct ReadFlags {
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

impl ReadFlags {
    pub fn open(&self, paths: &[PathBuf]) -> Done<Inputs> {
        let options = self.options()?;
        let selection = self.choose.selection()?;
        Ok(Inputs::open(paths)?
            .with_options(options)
            .with_selection(selection))
    }

    /// Records, or else results folders.
    pub fn origin(&self, paths: &[PathBuf]) -> Done<Origin> {
        if !paths.iter().any(|path| holds_results(path)) {
            return Ok(Origin::Records(self.open(paths)?.into()));
        }
        if self.options()?.rule.is_some() {
            return Err(Failure::usage(
                "--rule: saved results keep the rule that they were analysed under",
            ));
        }
        let selection = self.choose.selection()?;
        let folders = paths.iter().map(Results::open).collect::<Result<_, _>>()?;
        Ok(Origin::Saved(folders, selection.into()))
    }

    /// Results folders and records together, the results first.
    pub fn origins(&self, paths: &[PathBuf]) -> Done<Vec<Origin>> {
        let (saved, records): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.iter().cloned().partition(|path| holds_results(path));
        let kinds = [saved, records]
            .into_iter()
            .filter(|paths| !paths.is_empty());
        kinds.map(|paths| self.origin(&paths)).collect()
    }

    /// Typed moves name no rule, and a verdict under the wrong one would mislead.
    pub fn tell_assumed_rule(&self) {
        if self.rule.is_none() {
            tell(
                "note: the freestyle rule is assumed for typed moves; --rule renju or standard \
                 chooses another",
            );
        }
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
