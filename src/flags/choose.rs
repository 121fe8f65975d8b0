use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::choices::{Choice, one_of};
use super::common::Seed;
use crate::failure::{Done, Failure};
use crate::game::Opening;
use crate::record::{Aliases, GameRef, ResultFilter, Selection};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(crate) struct ChooseFlags {
    /// Games in which a player's name contains this, in any case; may be repeated
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Games in which this player has Black; the whole name, in any spacing, case or order
    #[arg(long, value_name = "NAME")]
    black: Vec<String>,
    /// Games in which this player has White
    #[arg(long, value_name = "NAME")]
    white: Vec<String>,
    /// Games that this player won
    #[arg(long, value_name = "NAME")]
    winner: Vec<String>,
    /// Games that this player lost
    #[arg(long, value_name = "NAME")]
    loser: Vec<String>,
    /// Games between these two players
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    between: Vec<String>,
    /// A CSV file with the columns alias and player, for names that are one player
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,
    /// Games whose event contains this, in any case; may be repeated
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,
    /// Games from this day, month or year on, such as 2012-05-31; those with no date are left out
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Games up to the end of this day, month or year
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Games with one of these results
    #[arg(long, value_delimiter = ',', value_parser = results())]
    result: Vec<ResultFilter>,
    /// Games with one of these renju openings: D1 to D13, I1 to I13, or a name such as Kagetsu or
    /// 花月
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    opening: Vec<Opening>,
    /// Games of at least so many plies
    #[arg(long, value_name = "N")]
    min_plies: Option<usize>,
    /// Games of at most so many plies
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Leave out games that repeat an earlier one, also mirrored or rotated
    #[arg(long)]
    unique: bool,
    /// So many games, drawn at random from those that the flags above leave
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    #[command(flatten)]
    pub seed: Seed,
    /// Stop after so many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Only the games with these numbers or ids
    #[arg(long, value_delimiter = ',', value_name = "N|ID")]
    pub game: Vec<GameRef>,
}

fn results() -> impl TypedValueParser<Value = ResultFilter> {
    one_of([
        Choice::new("black", ResultFilter::Black),
        Choice::new("white", ResultFilter::White),
        Choice::new("draw", ResultFilter::Draw),
        Choice::new("decisive", ResultFilter::Decisive).help("Won by either player"),
        Choice::new("unknown", ResultFilter::Unknown)
            .help("With no result")
            .alias("none"),
    ])
}

impl ChooseFlags {
    pub fn aliases(&self) -> Done<Aliases> {
        let read = self.aliases.as_ref().map(Aliases::read).transpose();
        Ok(read
            .map_err(|fault| Failure::Usage(format!("--aliases {fault}")))?
            .unwrap_or_default())
    }

    pub fn selection(&self) -> Done<Selection> {
        let mut selection = Selection::default()
            .with_players(&self.player)
            .with_black(&self.black)
            .with_white(&self.white)
            .with_winners(&self.winner)
            .with_losers(&self.loser)
            .with_aliases(self.aliases()?)
            .with_events(&self.event)
            .with_dates(self.since.as_deref(), self.until.as_deref())?
            .with_results(self.result.iter().copied())
            .with_openings(self.opening.iter().copied())
            .with_plies(self.min_plies, self.max_plies)?
            .with_unique(self.unique)
            .with_games(self.game.iter().copied())
            .with_seed(self.seed.value);
        if let [one, other] = &self.between[..] {
            selection = selection.with_opponents(one, other);
        }
        if let Some(games) = self.sample {
            selection = selection.with_sample(games as usize);
        }
        if let Some(games) = self.limit {
            selection = selection.with_limit(games);
        }
        Ok(selection)
    }
}
