//! Records to work on: where they are, how they are read, and which games are wanted.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::formats::moves::is_move_list;
use super::source::Source;
use super::{
    Counts, Format, Found, GameRef, Place, ReadCause, ReadError, ReadOptions, Selection,
    UnknownPlayer, WarningCause,
};
use crate::game::{Game, Move, Point, Position};
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::layout::{self, holds_results};
use crate::support::message::{setting, switch};
use crate::support::text::counted;

/// Files, folders and archives of records, with how to read them and which games to take. They can
/// be read any number of times.
///
/// ```
/// use std::ops::ControlFlow;
/// use gobang_scn::{Found, Inputs, Selection};
///
/// let inputs = Inputs::open(["fixtures"])?.with_selection(Selection::default().with_limit(3));
/// let counts = inputs.read(|found| {
///     if let Found::Game(chosen) = found {
///         println!("{}: {} plies", chosen.source, chosen.game.moves().len());
///     }
///     ControlFlow::Continue(())
/// });
/// assert_eq!(counts.games, 3);
/// # Ok::<(), gobang_scn::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inputs {
    sources: Vec<Source>,
    pub(crate) options: ReadOptions,
    pub(crate) selection: Selection,
    /// Whether set-up stones with no moves count as a game.
    takes_positions: bool,
    first_missing: Option<InputError>,
    /// An input that holds results, and so no records.
    results_folder: Option<PathBuf>,
}

/// Why inputs as a whole fall short.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// An input that was named cannot be opened.
    #[error("cannot read {}: {cause}", .0.display(), cause = .1)]
    Missing(PathBuf, ReadCause),
    /// No game was found, and this input is a results folder.
    #[error(
        "{folder} holds results, and records are needed here; convert with {to} sgf writes them",
        to = setting("to"),
        folder = .0.display()
    )]
    HoldsResults(PathBuf),
    /// The inputs hold no game that can be used.
    #[error("no game was found: {}", .0.troubles())]
    NoGame(Counts),
    /// The selection left out every game.
    #[error("no game was chosen: {}", .0.troubles())]
    NoneChosen(Counts),
    /// The named game is not among so many.
    #[error("there is no game {0}: the inputs hold {games}", games = counted(*.1, "game"))]
    NoSuchGame(GameRef, u64),
    /// The inputs were read twice, and held other games the second time.
    #[error("the inputs changed during the run; start it again")]
    Changed,
    /// The inputs have problems, and none was allowed.
    #[error("{}: {}", switch("strict"), .0.troubles())]
    Strict(Counts),
    /// The selection left out every game, and none has a player whom it names.
    #[error(transparent)]
    UnknownPlayer(UnknownPlayer),
}

impl Counts {
    /// Fails after any problem, if that `is_wanted`.
    pub(crate) fn check_strictly(self, is_wanted: bool) -> Result<(), InputError> {
        if is_wanted && self.problems > 0 {
            return Err(InputError::Strict(self));
        }
        Ok(())
    }
}

impl Inputs {
    /// `-` is standard input, which is read at once. It is an error only if no path can be opened:
    /// otherwise the others are worked through, and each missing one is a problem among them.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Inputs, InputError> {
        Inputs::of_inputs(paths.into_iter().map(Input::from).collect())
    }

    /// As [`Inputs::open`]. Texts and bytes are named by their place, such as `<text 2>`.
    pub(crate) fn of_inputs(all: Vec<Input>) -> Result<Inputs, InputError> {
        let mut inputs = Inputs::of(Vec::new());
        for (place, given) in (1..).zip(all) {
            let source = match given {
                Input::Path(path) => inputs.source_at(path),
                // The mark overrides any encoding that the text names: it is decoded already.
                Input::Text(text) => Source::Held {
                    name: format!("<text {place}>"),
                    bytes: format!("\u{feff}{}", text.trim_start_matches('\u{feff}'))
                        .as_bytes()
                        .into(),
                },
                Input::Bytes(bytes) => Source::Held {
                    name: format!("<bytes {place}>"),
                    bytes,
                },
                Input::Game(game) => Source::Game(game),
            };
            inputs.sources.push(source);
        }
        let is_missing = |source: &Source| matches!(source, Source::Missing(_));
        if inputs.sources.iter().all(is_missing) {
            inputs.check_complete()?;
        }
        Ok(inputs)
    }

    /// Opens a path, and remembers if it is missing or holds results.
    fn source_at(&mut self, path: PathBuf) -> Source {
        if self.results_folder.is_none() && layout::holds_results(&path) {
            self.results_folder = Some(path.clone());
        }
        Source::open(&path).unwrap_or_else(|error| {
            self.first_missing
                .get_or_insert(InputError::Missing(path.clone(), ReadCause::of_io(&error)));
            Source::Missing(path)
        })
    }

    /// The content of one file or archive, under a name for messages and tables.
    pub fn from_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Inputs {
        Inputs::of(vec![Source::Held {
            name: name.into(),
            bytes: bytes.as_ref().into(),
        }])
    }

    fn of(sources: Vec<Source>) -> Inputs {
        Inputs {
            sources,
            options: ReadOptions::default(),
            selection: Selection::default(),
            takes_positions: false,
            first_missing: None,
            results_folder: None,
        }
    }

    /// The moves that some paths spell, unless they name files.
    pub(crate) fn typed(
        inputs: &[Input],
        options: &ReadOptions,
    ) -> Option<Result<Inputs, ReadError>> {
        let words: Vec<&Path> = inputs.iter().map(Input::path).collect::<Option<_>>()?;
        let text = crate::support::text::joined(words.iter().map(|word| word.display()), " ");
        let are_files = words
            .iter()
            .all(|word| word.exists() || word.as_os_str() == "-");
        if are_files {
            return None;
        }
        Inputs::of_moves(&text, options)
    }

    /// `None` unless the text is a list of moves. The inner error is a move that cannot be played:
    /// an answer about fewer moves would be about another position.
    pub(crate) fn of_moves(text: &str, options: &ReadOptions) -> Option<Result<Inputs, ReadError>> {
        if !is_move_list(text) {
            return None;
        }
        let options = ReadOptions {
            format: Some(Format::Moves),
            encoding: None,
            ..options.clone()
        };
        let inputs = Inputs::from_bytes("the typed moves", text).with_options(options);
        let mut stop = None;
        inputs.read(|found| {
            stop = first_stop(&found);
            if stop.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Some(stop.map_or(Ok(inputs), Err))
    }

    /// How the records are read.
    pub fn with_options(self, options: ReadOptions) -> Inputs {
        Inputs { options, ..self }
    }

    /// Which games are taken.
    pub fn with_selection(self, selection: Selection) -> Inputs {
        Inputs { selection, ..self }
    }

    /// Counts a record with set-up stones and no moves, such as a puzzle, as a game. A
    /// [`Batch`](crate::Batch) has no rows for those, and skips them all the same.
    pub fn with_positions(self) -> Inputs {
        Inputs {
            takes_positions: true,
            ..self
        }
    }

    pub(crate) fn without_positions(self) -> Inputs {
        Inputs {
            takes_positions: false,
            ..self
        }
    }

    /// Gives `visit` all that is found, in order, until it breaks off. A sample reads the inputs
    /// twice.
    pub fn read(&self, visit: impl FnMut(Found) -> ControlFlow<()>) -> Counts {
        self.read_until(&Cancel::new(), visit)
    }

    /// All that is found, in order and in memory.
    pub fn to_vec(&self) -> Vec<Found> {
        let mut all = Vec::new();
        self.read(|found| {
            all.push(found);
            ControlFlow::Continue(())
        });
        all
    }

    /// As [`Inputs::read`], until `visit` fails.
    pub(crate) fn try_read<E: From<Cancelled>>(
        &self,
        cancel: &Cancel,
        mut visit: impl FnMut(Found) -> Result<(), E>,
    ) -> Result<Counts, E> {
        let mut outcome = Ok(());
        let counts = self.read_until(cancel, |found| {
            outcome = visit(found);
            if outcome.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        outcome?;
        cancel.check()?;
        Ok(counts)
    }

    /// As [`Inputs::read`], and it also ends once the signal is given.
    pub fn read_until(
        &self,
        cancel: &Cancel,
        mut visit: impl FnMut(Found) -> ControlFlow<()>,
    ) -> Counts {
        let mut counts = Counts::default();
        let Ok(mut sieve) = self.selection.sieve(|count| {
            self.each_unchosen(cancel, count);
            Ok::<(), std::convert::Infallible>(())
        });
        self.replay_all(cancel, |mut found| {
            if sieve.is_at_limit() {
                return ControlFlow::Break(());
            }
            if let Found::Game(chosen) = &mut found {
                if sieve.passes(&chosen.game) && sieve.is_named(sieve.passed(), &chosen.game) {
                    chosen.number = sieve.passed();
                } else {
                    found = Found::LeftOut;
                }
            }
            counts.count(&found);
            visit(found)?;
            if sieve.is_at_limit() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        counts.absent = sieve.absent().map(|game| (game, sieve.passed()));
        counts
    }

    fn replay_all(&self, cancel: &Cancel, mut visit: impl FnMut(Found) -> ControlFlow<()>) {
        let mut sink = |entry| {
            if cancel.is_cancelled() {
                ControlFlow::Break(())
            } else {
                visit(Found::of(entry, self.takes_positions))
            }
        };
        // The only error is the sink's own wish to stop.
        _ = self
            .sources
            .iter()
            .try_for_each(|source| source.read(&self.options, &mut sink));
    }

    /// Adds to a hash all that decides which games are found.
    pub(crate) fn digest(&self, hash: &mut Xxh3Default) {
        hash.update(format!("{:?} {:?}", self.options, self.selection).as_bytes());
        for source in &self.sources {
            source.digest(hash);
        }
    }

    /// The inputs as they were named. Games that were handed over share one name.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut sources: Vec<&Source> = self.sources.iter().collect();
        sources.dedup_by(|one, other| matches!((one, other), (Source::Game(_), Source::Game(_))));
        sources.into_iter().map(Source::name).collect()
    }

    /// Fails if an input that was named is missing.
    pub(crate) fn check_complete(&self) -> Result<(), InputError> {
        self.first_missing.clone().map_or(Ok(()), Err)
    }

    /// Fails if an input is missing, or if a reading with these `counts` gave no game.
    pub(crate) fn check(&self, counts: Counts) -> Result<(), InputError> {
        self.check_complete()?;
        if let Some((game, among @ 1..)) = counts.absent {
            return Err(InputError::NoSuchGame(game, among));
        }
        match &self.results_folder {
            _ if counts.games > 0 => Ok(()),
            Some(folder) => Err(InputError::HoldsResults(folder.clone())),
            None if counts.left_out > 0 => Err(self.why_none_chosen(counts)),
            None => Err(InputError::NoGame(counts)),
        }
    }

    fn why_none_chosen(&self, counts: Counts) -> InputError {
        let unknown = self
            .selection
            .filters
            .unknown_player(|visit| self.each_unchosen(&Cancel::new(), visit));
        unknown.map_or(InputError::NoneChosen(counts), InputError::UnknownPlayer)
    }

    /// Gives `visit` every game, whatever the selection.
    fn each_unchosen(&self, cancel: &Cancel, visit: &mut dyn FnMut(&Game)) {
        self.replay_all(cancel, |found| {
            if let Found::Game(chosen) = found {
                visit(&chosen.game);
            }
            ControlFlow::Continue(())
        });
    }
}

/// The fault at which a typed game ends early.
pub(crate) fn first_stop(found: &Found) -> Option<ReadError> {
    let Found::Game(chosen) = found else {
        return None;
    };
    chosen.warnings.iter().find_map(|warning| {
        let WarningCause::Stopped(fault) = &warning.cause else {
            return None;
        };
        let line = warning.line().filter(|&line| line > 1);
        Some(ReadError {
            file: chosen.source.clone(),
            index: None,
            place: Place {
                line,
                ..warning.place
            },
            cause: Box::new(ReadCause::Move(fault.clone())),
        })
    })
}

/// One input of a task: a path, or something that is held in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A file, a folder or an archive.
    Path(PathBuf),
    /// The text of some records.
    Text(String),
    /// The content of a file or an archive.
    Bytes(Arc<[u8]>),
    /// A game that has been read already.
    Game(Arc<PlacedGame>),
}

/// A game, with where it was found.
#[derive(Clone, Debug)]
pub struct PlacedGame {
    /// The file's path; in an archive, `archive/member`.
    pub source: Arc<str>,
    /// The game's place in the file, from 1.
    pub index: u64,
    /// The game itself.
    pub game: Game,
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Input {
        Input::Path(path.as_ref().to_owned())
    }
}

impl From<&Position> for PlacedGame {
    /// The game whose final position this is, even if a record broke the turns on the way.
    fn from(position: &Position) -> PlacedGame {
        let mut game = Game::from(position);
        game.header.last_turn = position.winner().is_none().then_some(position.turn);
        PlacedGame {
            source: "<position>".into(),
            index: 1,
            game,
        }
    }
}

impl Input {
    /// A path, unless nothing has that name and it plainly is a record.
    pub fn path_or_text(string: String) -> Input {
        let text = string.trim_start_matches('\u{feff}').trim();
        let is_record = text.contains('\n')
            || text.starts_with(['(', '[', '{', '<'])
            || text == Move::PASS
            || is_move_list(text);
        if is_record && !Path::new(&string).exists() {
            Input::Text(string)
        } else {
            Input::Path(string.into())
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Input::Path(path) => Some(path),
            _ => None,
        }
    }

    /// The folder, if this names one that holds results.
    pub(crate) fn results_folder(&self) -> Option<&Path> {
        self.path().filter(|path| holds_results(path))
    }

    /// A list of single points is the moves of one game.
    pub fn with_points_joined(all: Vec<Input>) -> Vec<Input> {
        let point = |given: &Input| match given {
            Input::Text(text) if text.parse::<Point>().is_ok() => Some(text.clone()),
            Input::Text(text) if text == Move::PASS => Some(text.clone()),
            _ => None,
        };
        match all.iter().map(point).collect::<Option<Vec<String>>>() {
            Some(points) if !points.is_empty() => vec![Input::Text(points.join(" ") + "\n")],
            _ => all,
        }
    }
}
