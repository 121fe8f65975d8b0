//! Flags that take one of a few words. The library's types know nothing of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

#[derive(Clone)]
pub(crate) struct Choice<T> {
    word: PossibleValue,
    value: T,
}

impl<T> Choice<T> {
    pub fn new(word: &'static str, value: T) -> Choice<T> {
        Choice {
            word: PossibleValue::new(word),
            value,
        }
    }

    pub fn help(self, help: &'static str) -> Choice<T> {
        Choice {
            word: self.word.help(help),
            ..self
        }
    }

    pub fn alias(self, alias: &'static str) -> Choice<T> {
        Choice {
            word: self.word.alias(alias),
            ..self
        }
    }
}

pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = Choice<T>>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<Choice<T>> = choices.into_iter().collect();
    let words = PossibleValuesParser::new(choices.iter().map(|choice| choice.word.clone()));
    words.map(move |word| {
        let chosen = choices
            .iter()
            .find(|choice| choice.word.matches(&word, false));
        chosen
            .expect("clap lets only these words through")
            .value
            .clone()
    })
}
