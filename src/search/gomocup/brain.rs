//! Our engine, answering a manager's lines.

use std::time::Instant;

use nom::character::complete::{char, space0, usize};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::allowance::Allowance;
use crate::game::{Color, Point, Position, Rule, Size, Variant};
use crate::search::engine::{Player, Question, Variation};
use crate::search::network::Network;
use crate::search::proof::Budget;
use crate::support::cancel::Cancel;
use crate::support::text::{joined, quoted};

#[derive(Clone, Copy)]
pub(crate) struct BrainOptions {
    pub threads: usize,
    /// How many of the best lines are told.
    pub lines: usize,
    /// A limit in place of the manager's time.
    pub nodes: Option<u64>,
}

#[derive(Clone, Copy)]
struct Stone {
    point: Point,
    is_own: bool,
}

/// Lines of stones that are being read, up to `DONE`.
enum Listing {
    /// The first fault, if there is one, is told at the end, when the manager listens again.
    Board(Result<Vec<Stone>, String>),
    Swap2,
}

/// A player, and what it was made for.
struct Seat {
    player: Player,
    variant: Variant,
    table_bytes: usize,
    memory: Option<usize>,
}

pub(crate) struct Brain {
    options: BrainOptions,
    allowance: Allowance,
    size: Option<Size>,
    stones: Vec<Stone>,
    listing: Option<Listing>,
    seat: Option<Seat>,
}

/// What to answer, or the words of an `ERROR`.
type Answer = Result<String, String>;

impl Brain {
    pub fn new(options: BrainOptions) -> Brain {
        Brain {
            options,
            allowance: Allowance::default(),
            size: None,
            stones: Vec::new(),
            listing: None,
            seat: None,
        }
    }

    /// The whole lines that answer a line, which may be none. `None` ends the talk.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let command = Command::parse(line);
        let answer = match (self.listing.take(), command) {
            (_, Ok(Command::End)) => return None,
            (Some(listing), _) => self.go_on_with(listing, line),
            (None, command) => command.and_then(|command| self.obey(command, line)),
        };
        Some(answer.unwrap_or_else(|fault| format!("ERROR {fault}\n")))
    }

    fn obey(&mut self, command: Command, line: &str) -> Answer {
        match command {
            Command::Start(size) => return self.start(size),
            Command::Restart => return self.start(self.size()?),
            Command::Begin => return self.play(self.stones.clone()),
            Command::Turn(point) => {
                let mut stones = self.stones.clone();
                self.add(&mut stones, point, false)?;
                return self.play(stones);
            }
            Command::TakeBack(point) => {
                let place = self.stones.iter().position(|stone| stone.point == point);
                let place = place.ok_or_else(|| format!("{} holds no stone", written(point)))?;
                self.stones.remove(place);
                return Ok("OK\n".into());
            }
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                return Ok(format!("name=\"gobang-scn\", version=\"{version}\"\n"));
            }
            Command::Unknown => return Ok(format!("UNKNOWN {}\n", quoted(line.trim()))),
            Command::Board => self.listing = Some(Listing::Board(Ok(Vec::new()))),
            Command::Swap2Board => self.listing = Some(Listing::Swap2),
            Command::Info(key, value) => self.allowance.learn(&key, value),
            Command::Nothing | Command::End => {}
        }
        Ok(String::new())
    }

    fn size(&self) -> Result<Size, String> {
        self.size.ok_or_else(|| "START must come first".into())
    }

    fn start(&mut self, size: Size) -> Answer {
        // Starting is not timed, so the tables that all games share are built now.
        let variant = Variant::new(size, Rule::Renju, Variant::USUAL_K);
        let variant = variant.map_err(|fault| fault.to_string())?;
        let position = Position::new(variant);
        let mut player = Player::new(Network::built_in(), variant, 0, 1);
        player.think(&position, Question::best(Budget::nodes(1)), &Cancel::new());
        position.forbidden_points();

        self.size = Some(size);
        self.stones.clear();
        self.seat = None;
        self.allowance.start_match();
        Ok("OK\n".into())
    }

    fn go_on_with(&mut self, mut listing: Listing, line: &str) -> Answer {
        if keyword(line).0 == "DONE" {
            return match listing {
                Listing::Board(stones) => self.play(stones?),
                Listing::Swap2 => Ok("UNKNOWN SWAP2BOARD\n".into()),
            };
        }
        if let Listing::Board(Ok(stones)) = &mut listing
            && !line.trim().is_empty()
            && let Err(fault) = self.add_listed(stones, line.trim())
        {
            listing = Listing::Board(Err(fault));
        }
        self.listing = Some(listing);
        Ok(String::new())
    }

    fn add_listed(&self, stones: &mut Vec<Stone>, line: &str) -> Result<(), String> {
        if let Some([x, y, field @ (1 | 2)]) = numbers(line)
            && let Some(point) = Point::at(x, y)
        {
            self.add(stones, point, field == 1)
        } else {
            Err(format!(
                "BOARD needs lines such as 7,7,1 and 7,8,2, not {}",
                quoted(line)
            ))
        }
    }

    fn add(&self, stones: &mut Vec<Stone>, point: Point, is_own: bool) -> Result<(), String> {
        if !self.size()?.contains(point) {
            return Err(format!("{} is off the board", written(point)));
        }
        if stones.iter().any(|stone| stone.point == point) {
            return Err(format!("{} is taken", written(point)));
        }
        stones.push(Stone { point, is_own });
        Ok(())
    }

    /// Moves among `stones`, which become the board only if there is a move.
    fn play(&mut self, mut stones: Vec<Stone>) -> Answer {
        let started = Instant::now();
        let position = self.position(&stones)?;
        let variations = self.think(&position, started)?;
        // Where every point is forbidden, the protocol has no pass.
        let best = variations.first().map(Variation::first);
        let point = best.or_else(|| position.empty_points().next());
        let point = point.ok_or("the board is full")?;
        stones.push(Stone {
            point,
            is_own: true,
        });
        self.stones = stones;
        self.allowance.spend(started.elapsed());
        let messages: String = variations.iter().map(message).collect();
        Ok(format!("{messages}{}\n", written(point)))
    }

    fn position(&self, stones: &[Stone]) -> Result<Position, String> {
        let variant = Variant {
            size: self.size()?,
            ..self.allowance.rule()?.into()
        };
        // Only under renju do the colours matter, and there the stones come in the order of play.
        let own = match stones.first() {
            Some(first) if !first.is_own => Color::White,
            _ => Color::Black,
        };
        let colored = |stone: &Stone| (stone.point, if stone.is_own { own } else { !own });
        let stones: Vec<(Point, Color)> = stones.iter().map(colored).collect();
        Position::from_stones(variant, &stones, own).map_err(|_| "the game is over".into())
    }

    fn think(&mut self, position: &Position, started: Instant) -> Result<Vec<Variation>, String> {
        let BrainOptions {
            threads,
            lines,
            nodes,
        } = self.options;
        let variant = position.variant;
        let table_bytes = self.allowance.table_bytes(threads)?;
        let memory = self.allowance.memory;
        // A table is kept while the time runs down, and gives way only to a much larger one.
        self.seat.take_if(|seat| {
            seat.variant != variant || seat.memory != memory || 4 * seat.table_bytes < table_bytes
        });
        let seat = self.seat.get_or_insert_with(|| Seat {
            player: Player::new(Network::built_in(), variant, table_bytes, threads),
            variant,
            table_bytes,
            memory,
        });
        let player = &mut seat.player;
        let mut ask = |budget: Budget, lines: usize| {
            let question = Question {
                lines,
                ..Question::best(budget)
            };
            player.think(position, question, &Cancel::new())
        };
        if let Some(nodes) = nodes {
            return Ok(ask(Budget::nodes(nodes), lines));
        }
        let mut time = self.allowance.thinking_time();
        // With only one move that does not lose at once, the time is better kept.
        if let [best, second] = &ask(Budget::nodes(1), 2)[..]
            && second.score.is_loss()
            && !best.score.is_loss()
        {
            time /= 10;
        }
        Ok(ask(
            Budget::time(time.saturating_sub(started.elapsed())),
            lines,
        ))
    }
}

fn message(variation: &Variation) -> String {
    let chance = 100.0 * variation.score.chance();
    let line = joined(variation.line.iter().copied().map(written), " ");
    format!("MESSAGE chance {chance:.0}% line {line}\n")
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    /// Lines of stones follow, up to `DONE`.
    Board,
    /// Lines of stones follow here too, though the command is not known.
    Swap2Board,
    TakeBack(Point),
    Info(String, i64),
    About,
    End,
    /// An empty line, or information that has no number.
    Nothing,
    Unknown,
}

/// Exactly `N` numbers, parted by commas.
pub(super) fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let list = separated_list1(char(','), delimited(space0, usize, space0));
    let parsed: IResult<&str, Vec<usize>> = all_consuming(list).parse(text);
    parsed.ok()?.1.try_into().ok()
}

pub(super) fn point(text: &str) -> Option<Point> {
    let [x, y] = numbers(text)?;
    Point::at(x, y)
}

pub(super) fn written(point: Point) -> String {
    format!("{},{}", point.column(), point.row())
}

/// A line's first word in capitals, and the rest.
pub(super) fn keyword(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

impl Command {
    /// The error says what is wrong with a known command.
    pub fn parse(line: &str) -> Result<Command, String> {
        let (word, rest) = keyword(line);
        let needs = |what: &str| format!("{word} needs {what}, not {}", quoted(rest));
        let start = |width: usize, height: usize| {
            let size = Size::new(width, height).map_err(|fault| fault.to_string())?;
            Ok(Command::Start(size))
        };
        let at = || point(rest).ok_or_else(|| needs("a point of the board, such as 7,7"));
        match word.as_str() {
            "START" => {
                let [side] = numbers(rest).ok_or_else(|| needs("a size, such as 15"))?;
                start(side, side)
            }
            "RECTSTART" => {
                let [width, height] =
                    numbers(rest).ok_or_else(|| needs("a size, such as 20,15"))?;
                start(width, height)
            }
            "RESTART" => Ok(Command::Restart),
            "BEGIN" => Ok(Command::Begin),
            "TURN" => at().map(Command::Turn),
            "BOARD" => Ok(Command::Board),
            "SWAP2BOARD" => Ok(Command::Swap2Board),
            "TAKEBACK" => at().map(Command::TakeBack),
            "INFO" => {
                let (key, value) = keyword(rest);
                Ok(value
                    .parse()
                    .map_or(Command::Nothing, |value| Command::Info(key, value)))
            }
            "ABOUT" => Ok(Command::About),
            "END" => Ok(Command::End),
            "" => Ok(Command::Nothing),
            _ => Ok(Command::Unknown),
        }
    }
}
