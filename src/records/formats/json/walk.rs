//! Goes through JSON as it streams by, with a bounded number of games in memory.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Read};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::records::formats::fields::{self, Field, RuleNumbers};
use crate::records::formats::points::is_one_move;
use crate::records::limits::Allowance;
use crate::records::reading::{Halt, Reading};
use crate::records::{Place, ReadCause, limits};

/// The members of an object that list its games.
pub(super) const LISTS: [&str; 5] = ["games", "puzzles", "records", "matches", "data"];
/// The member that holds what all of a list's puzzles share.
const DEFAULTS: &str = "defaultSettings";

/// An object's games wait for the fields that follow them, up to so many bytes of JSON.
const MOST_WAITING: u64 = limits::GAME;

/// Reads every value in `text`, which starts on this `line`.
pub(super) fn walk(text: impl Read, line: u64, reading: &mut Reading<'_, '_>) -> Result<(), Halt> {
    let allowance = Allowance::new("a game", limits::GAME);
    let line = Cell::new(line);
    let bytes = Cell::new(0);
    let text = Counted {
        text: allowance.meter(text),
        bytes: &bytes,
        line: &line,
    };
    let mut parser = serde_json::Deserializer::from_reader(text);
    let mut walk = Walk {
        reading,
        allowance: &allowance,
        line: &line,
        bytes: &bytes,
        shared: Vec::new(),
        waiting: Vec::new(),
        games: 0,
        has_given_early: false,
        halt: None,
    };
    while let Err(more) = parser.end() {
        let outcome = if more.is_io() {
            Err(more)
        } else {
            (&mut walk).deserialize(&mut parser)
        };
        let released = walk.release();
        let outcome = outcome.and(released);
        walk.shared.clear();
        walk.has_given_early = false;
        bytes.set(0);
        if let Err(error) = outcome {
            return Err(walk
                .halt
                .unwrap_or_else(|| Halt::Fault(Place::line(line.get()), cause_of(error))));
        }
    }
    Ok(())
}

fn cause_of(error: serde_json::Error) -> ReadCause {
    if error.is_io() {
        ReadCause::of_io(&error.into())
    } else if error.is_eof() {
        ReadCause::CutShort("the JSON ends too soon, so it may be cut short")
    } else {
        // The parser's own line counts from where it was started.
        let place = format!("line {} column", error.line());
        let account = error.to_string().replace(&place, "column");
        ReadCause::Malformed(format!("the JSON is damaged: {account}"))
    }
}

struct Counted<'a, R> {
    text: R,
    bytes: &'a Cell<u64>,
    line: &'a Cell<u64>,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        let ends = buffer[..count]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        self.line.set(self.line.get() + ends as u64);
        self.bytes.set(self.bytes.get() + count as u64);
        Ok(count)
    }
}

struct Walk<'w, 'a, 's> {
    reading: &'w mut Reading<'a, 's>,
    allowance: &'w Allowance,
    line: &'w Cell<u64>,
    /// How much of the outermost value has been read.
    bytes: &'w Cell<u64>,
    /// The fields that stand beside a list, and hold for all its games.
    shared: Vec<(Field, Value)>,
    /// Games with their lines.
    waiting: Vec<(u64, Vec<(Field, Value)>)>,
    games: u64,
    /// Whether games have been delivered before the outermost value's end.
    has_given_early: bool,
    /// Why the parser was made to fail.
    halt: Option<Halt>,
}

fn named_fields(members: impl IntoIterator<Item = (String, Value)>) -> Vec<(Field, Value)> {
    let named = |(name, value): (String, Value)| Some((Field::named(&name)?, value));
    members.into_iter().filter_map(named).collect()
}

impl Walk<'_, '_, '_> {
    fn game<E: de::Error>(&mut self, game: Value) -> Result<(), E> {
        let values = match game {
            Value::Object(members) => named_fields(members),
            moves => vec![(Field::Moves, moves)],
        };
        self.allowance.renew();
        self.games += 1;
        self.waiting.push((self.line.get(), values));
        if self.bytes.get() > MOST_WAITING {
            self.has_given_early = true;
            self.release()?;
        }
        Ok(())
    }

    fn release<E: de::Error>(&mut self) -> Result<(), E> {
        for (line, mut values) in std::mem::take(&mut self.waiting) {
            for (field, value) in &self.shared {
                if values.iter().all(|(own, _)| own != field) {
                    values.push((*field, value.clone()));
                }
            }
            self.deliver(line, values)?;
        }
        Ok(())
    }

    fn deliver<E: de::Error>(&mut self, line: u64, values: Vec<(Field, Value)>) -> Result<(), E> {
        let numbers = RuleNumbers::of(values.iter().map(|(field, _)| *field));
        let game = fields::read(self.reading.start(Some(line)), values, numbers);
        self.reading.found_or_skip(line, game).map_err(|halt| {
            self.halt = Some(halt);
            E::custom("halted")
        })
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game or a list of games")
    }

    fn visit_str<E: de::Error>(self, moves: &str) -> Result<(), E> {
        self.game(moves.into())
    }

    /// As in `"games": 12`, which is a count.
    fn visit_u64<E: de::Error>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Some(first) = list.next_element::<Value>()? else {
            return Ok(());
        };
        if is_one_move(&first) {
            let mut moves = vec![first];
            while let Some(next) = list.next_element()? {
                moves.push(next);
            }
            return self.game(moves.into());
        }
        self.game(first)?;
        while let Some(next) = list.next_element()? {
            self.game(next)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let games = self.games;
        let mut inner_games = Vec::new();
        while let Some(name) = members.next_key::<String>()? {
            let is_game = self.shared.iter().any(|(field, _)| field.holds_points());
            if LISTS.contains(&name.as_str()) && !is_game {
                members.next_value_seed(&mut *self)?;
                continue;
            }
            let found = match members.next_value()? {
                Value::Object(defaults) if name == DEFAULTS => named_fields(defaults),
                inner @ Value::Object(_) if has_points(&inner) => {
                    inner_games.push(inner);
                    continue;
                }
                value => named_fields([(name, value)]),
            };
            if self.has_given_early && !found.is_empty() {
                let cause = ReadCause::malformed(
                    "this field comes too late to apply to the long list above it; put it first",
                );
                self.halt = Some(Halt::Fault(Place::line(self.line.get()), cause));
                return Err(de::Error::custom("halted"));
            }
            for (field, value) in found {
                self.shared.retain(|(earlier, _)| *earlier != field);
                self.shared.push((field, value));
            }
        }
        if self.games > games {
            return Ok(());
        }
        let is_game = self.shared.iter().any(|(field, _)| field.holds_points());
        if is_game || inner_games.is_empty() {
            return self.game(Value::Object(Default::default()));
        }
        for inner in inner_games {
            self.game(inner)?;
        }
        Ok(())
    }
}

fn has_points(object: &Value) -> bool {
    let mut names = object
        .as_object()
        .into_iter()
        .flat_map(|members| members.keys());
    names.any(|name| Field::named(name).is_some_and(Field::holds_points))
}
