//! Our engine, answering a manager's lines.

use std::time::Instant;

use super::allowance::{Allowance, MOST_TABLE_BYTES, MOST_THREADS};
use super::command::{Command, Purpose, numbers, point, written};
use super::commentary::Commentary;
use super::listener::Interruption;
use super::swap2;
use crate::game::{Color, Point, Position, Rule, Size, Variant, spare_twins};
use crate::search::budget::Budget;
use crate::search::engine::{Player, Question, Thought, Variation};
use crate::search::network::Network;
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

#[derive(Clone)]
struct Stones {
    placed: Vec<(Point, Color)>,
    turn: Color,
}

impl Stones {
    fn none() -> Stones {
        Stones {
            placed: Vec::new(),
            turn: Color::Black,
        }
    }

    fn add(&mut self, point: Point, color: Color, size: Size) -> Result<(), String> {
        if !size.contains(point) {
            return Err(format!("{} is off the board", written(point)));
        }
        if self.placed.iter().any(|stone| stone.0 == point) {
            return Err(format!("{} is taken", written(point)));
        }
        self.placed.push((point, color));
        Ok(())
    }

    fn play(&mut self, point: Point, size: Size) -> Result<(), String> {
        self.add(point, self.turn, size)?;
        self.turn = !self.turn;
        Ok(())
    }

    /// A line of a list. Its field 1 is the player to move, and Black's stone comes first.
    fn add_listed(&mut self, line: &str, purpose: Purpose, size: Size) -> Result<(), String> {
        let needs = |what: &str| format!("{what}, not {}", quoted(line));
        if purpose == Purpose::Database {
            return Ok(());
        }
        if purpose == Purpose::Swap2 {
            let point = point(line).ok_or_else(|| needs("SWAP2BOARD needs lines such as 7,7"))?;
            return self.play(point, size);
        }
        let (point, field) = numbers(line)
            .and_then(|[x, y, field]| Some((Point::at(x, y)?, field)))
            .filter(|(_, field)| (1..=2).contains(field))
            .ok_or_else(|| needs("BOARD needs lines such as 7,7,1 and 7,8,2"))?;
        if self.placed.is_empty() && field == 2 {
            self.turn = Color::White;
        }
        self.add(point, if field == 1 { self.turn } else { !self.turn }, size)
    }

    fn position(&self, variant: Variant) -> Result<Position, String> {
        Position::from_stones(variant, &self.placed, self.turn)
            .map_err(|_| "the game is over".into())
    }
}

/// A player, and what it was made for.
struct Seat {
    player: Player,
    variant: Variant,
    threads: usize,
    table_bytes: usize,
}

/// The way back to the manager, for one of its lines.
struct Talk<'a> {
    interruption: &'a Interruption,
    say: &'a mut dyn FnMut(&str),
}

impl Talk<'_> {
    fn tell_of_the_search(&mut self, lines: impl IntoIterator<Item = String>) {
        if !self.interruption.end.is_cancelled() {
            lines.into_iter().for_each(|line| (self.say)(&line));
        }
    }
}

pub(crate) struct Brain {
    options: BrainOptions,
    allowance: Allowance,
    commentary: Commentary,
    size: Option<Size>,
    stones: Stones,
    /// A list's first fault is told at its end, when the manager listens again.
    listing: Option<(Purpose, Result<Stones, String>)>,
    seat: Option<Seat>,
}

/// The error has the words of an `ERROR`.
type Done = Result<(), String>;

impl Brain {
    pub fn new(options: BrainOptions) -> Brain {
        Brain {
            options,
            allowance: Allowance::with_threads(options.threads),
            commentary: Commentary::default(),
            size: None,
            stones: Stones::none(),
            listing: None,
            seat: None,
        }
    }

    /// Gives `say` each line of the answer, if there is one.
    pub(super) fn hear(
        &mut self,
        line: &str,
        interruption: &Interruption,
        say: &mut dyn FnMut(&str),
    ) {
        let talk = &mut Talk { interruption, say };
        let done = match (self.listing.take(), Command::parse(line)) {
            (Some((purpose, stones)), Ok(Command::Done)) => {
                stones.and_then(|stones| self.use_list(purpose, stones, talk))
            }
            (Some((purpose, mut stones)), command) => {
                if !matches!(command, Ok(Command::Nothing | Command::Stop)) {
                    stones = stones.and_then(|mut stones| {
                        stones.add_listed(line.trim(), purpose, self.size()?)?;
                        Ok(stones)
                    });
                }
                self.listing = Some((purpose, stones));
                Ok(())
            }
            (None, command) => command.and_then(|command| self.obey(command, line, talk)),
        };
        if let Err(fault) = done {
            (talk.say)(&format!("ERROR {fault}"));
        }
    }

    fn obey(&mut self, command: Command, line: &str, talk: &mut Talk<'_>) -> Done {
        match command {
            Command::Start(size) => self.start(size, talk)?,
            Command::Restart => {
                self.seat = None;
                self.start(self.size()?, talk)?;
            }
            Command::Begin => self.play(self.stones.clone(), self.options.lines, talk)?,
            Command::BestMoves(lines) => self.play(self.stones.clone(), lines, talk)?,
            Command::Turn(point) => {
                let mut stones = self.stones.clone();
                stones.play(point, self.size()?)?;
                self.play(stones, self.options.lines, talk)?;
            }
            Command::TakeBack(point) => {
                let place = self.stones.placed.iter().position(|stone| stone.0 == point);
                let place = place.ok_or_else(|| format!("{} holds no stone", written(point)))?;
                self.stones.placed.remove(place);
                self.stones.turn = !self.stones.turn;
                (talk.say)("OK");
            }
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                (talk.say)(&format!("name=\"gobang-scn\", version=\"{version}\""));
            }
            Command::ShowInfo => {
                self.commentary.is_for_yixin = true;
                let most_kilobytes = (MOST_TABLE_BYTES >> 10).ilog2();
                (talk.say)(&format!("MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}"));
                (talk.say)(&format!("MESSAGE INFO MAX_HASH_SIZE {most_kilobytes}"));
            }
            Command::ShowForbidden => {
                let position = self.stones.position(self.variant()?);
                let points = position.iter().flat_map(Position::forbidden_points);
                let digits = points.map(|point| format!("{:02}{:02}", point.column(), point.row()));
                (talk.say)(&format!("FORBID {}.", joined(digits, "")));
            }
            Command::Unknown | Command::Done => {
                (talk.say)(&format!("UNKNOWN {}", quoted(line.trim())))
            }
            Command::List(purpose) => self.listing = Some((purpose, Ok(Stones::none()))),
            Command::Info(key, value) if key == "SHOW_DETAIL" => {
                self.commentary.is_live = value > 0
            }
            Command::Info(key, value) => self.allowance.learn(&key, value),
            Command::Forget => self.seat = None,
            Command::Nothing | Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn size(&self) -> Result<Size, String> {
        self.size.ok_or_else(|| "START must come first".into())
    }

    fn variant(&self) -> Result<Variant, String> {
        self.allowance.variant(self.size()?)
    }

    /// The table is kept, since Yixin-Board starts anew before most moves.
    fn start(&mut self, size: Size, talk: &mut Talk<'_>) -> Done {
        let variant = Variant::new(size, Rule::Renju, Variant::USUAL_K);
        let variant = variant.map_err(|fault| fault.to_string())?;
        // Starting is not timed, so the tables that all games share are built now.
        if self.size.replace(size).is_none() {
            let position = Position::new(variant);
            let mut player = Player::new(Network::built_in(), variant, 0, 1);
            player.think(&position, Question::best(Budget::nodes(1)), &Cancel::new());
            position.forbidden_points();
        }
        self.stones = Stones::none();
        self.allowance.start_match();
        (talk.say)("OK");
        Ok(())
    }

    fn use_list(&mut self, purpose: Purpose, stones: Stones, talk: &mut Talk<'_>) -> Done {
        match purpose {
            Purpose::Move => self.play(stones, self.options.lines, talk),
            Purpose::Swap2 => self.open_by_swap2(stones, talk),
            Purpose::SetUp => {
                self.stones = stones;
                Ok(())
            }
            Purpose::Database => Ok(()),
        }
    }

    /// Moves among `stones`, which become the board only if there is a move.
    fn play(&mut self, mut stones: Stones, lines: usize, talk: &mut Talk<'_>) -> Done {
        let position = stones.position(self.variant()?)?;
        let variations = self.think(&position, lines, talk)?;
        // Where every point is forbidden, the protocol has no pass.
        let best = variations.first().map(Variation::first);
        let point = best.or_else(|| position.empty_points().next());
        let point = point.ok_or("the board is full")?;
        stones.play(point, self.size()?)?;
        self.stones = stones;
        talk.tell_of_the_search(self.commentary.conclusion(&variations, self.size()?));
        talk.tell_of_the_search([written(point)]);
        Ok(())
    }

    /// Puts three stones that leave the game even, or takes the better colour.
    fn open_by_swap2(&mut self, mut stones: Stones, talk: &mut Talk<'_>) -> Done {
        let position = stones.position(self.variant()?)?;
        let points = match stones.placed.len() {
            0 => {
                let started = Instant::now();
                let limits = Question {
                    most_plies: self.allowance.most_plies,
                    ..Question::best(self.budget())
                };
                let player = self.player_for(position.variant)?;
                let even =
                    swap2::even_start(player, position.variant, limits, &talk.interruption.stop);
                self.allowance.spend(started.elapsed());
                even
            }
            3 | 5 => {
                let best = self.think(&position, 1, talk)?.pop();
                let ahead = best.filter(|best| best.score.chance() >= 0.5);
                ahead.iter().map(Variation::first).collect()
            }
            other => return Err(format!("SWAP2BOARD needs 0, 3 or 5 stones, not {other}")),
        };
        for &point in &points {
            stones.play(point, self.size()?)?;
        }
        self.stones = stones;
        talk.tell_of_the_search([if points.is_empty() {
            "SWAP".into()
        } else {
            joined(points.into_iter().map(written), " ")
        }]);
        Ok(())
    }

    fn budget(&self) -> Budget {
        self.options
            .nodes
            .map_or_else(|| self.allowance.budget(), Budget::nodes)
    }

    fn player_for(&mut self, variant: Variant) -> Result<&mut Player, String> {
        let threads = self.allowance.threads;
        let (table_bytes, most_bytes) = self.allowance.table_bytes()?;
        // A table is kept while the time runs down, and gives way only to a much larger one.
        self.seat.take_if(|seat| {
            (seat.variant, seat.threads) != (variant, threads)
                || !(table_bytes / 4..=most_bytes).contains(&seat.table_bytes)
        });
        let seat = self.seat.get_or_insert_with(|| Seat {
            player: Player::new(Network::built_in(), variant, table_bytes, threads),
            variant,
            threads,
            table_bytes,
        });
        Ok(&mut seat.player)
    }

    fn think(
        &mut self,
        position: &Position,
        lines: usize,
        talk: &mut Talk<'_>,
    ) -> Result<Vec<Variation>, String> {
        let started = Instant::now();
        let (mut budget, most_plies, commentary) =
            (self.budget(), self.allowance.most_plies, self.commentary);
        let player = self.player_for(position.variant)?;
        let stop = &talk.interruption.stop;
        let glance = Question {
            lines: 2,
            ..Question::best(Budget::nodes(1))
        };
        // With only one move that does not lose at once, the time is better kept.
        if budget.is_timed()
            && let [best, second] = &player.think(position, glance, stop)[..]
            && second.score.is_loss()
            && !best.score.is_loss()
        {
            budget = budget.divided_by(10);
        }
        let question = Question {
            budget: budget.less(started.elapsed()),
            lines,
            most_plies,
            without: &if lines > 1 {
                spare_twins(position)
            } else {
                Vec::new()
            },
        };
        let mut tell = |thought: &Thought| {
            talk.tell_of_the_search(commentary.progress(thought, position.variant.size))
        };
        let variations = player.think_aloud(
            position,
            question,
            stop,
            commentary.is_live.then_some(&mut tell),
        );
        self.allowance.spend(started.elapsed());
        Ok(variations)
    }
}
