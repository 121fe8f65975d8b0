//! The user's own word on which names are one player.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Name, folded};
use crate::record::read_text;
use crate::text::quoted;

const LARGEST_FILE: u64 = 4 << 20;
/// A comma is the likeliest to stand within a name, so it is tried last.
const SEPARATORS: &[u8] = b"\t;|,";
/// What a header may call each column, the surest word first.
const ALIAS_WORDS: [&str; 6] = ["alias", "spelling", "variant", "from", "aliases", "name"];
const PLAYER_WORDS: [&str; 5] = ["player", "canonical", "same as", "to", "name"];

/// Spellings, each with the player whom it stands for. The default has none.
///
/// ```
/// use std::ops::ControlFlow;
/// use gobang_scn::{Aliases, Inputs, Selection};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("aliases.csv");
/// std::fs::write(&file, "alias,player\nBERG O.,Olga Berg\n")?;
/// let selection = Selection::default().with_black(["Berg Olga"]).with_aliases(Aliases::read(file)?);
/// let inputs = Inputs::from_bytes("typed", "(;PB[BERG O.];B[hh])").with_selection(selection);
/// assert_eq!(inputs.read(|_| ControlFlow::Continue(())).games, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aliases {
    pub(crate) path: Option<PathBuf>,
    /// The players, by each alias as it is written.
    written: BTreeMap<String, String>,
    /// The same by every order of its parts, where no written one has a say.
    reordered: BTreeMap<String, String>,
}

/// Why a file of aliases cannot be used. It prints as the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}{cause}", .path.display(), .line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct AliasError {
    path: PathBuf,
    line: Option<u64>,
    cause: String,
}

/// A line's number, and its cells.
type Row = (u64, Vec<String>);
type Fault = (u64, String);

impl Aliases {
    /// Reads a CSV file with the columns `alias` and `player`. Without a header they are the only
    /// two, in that order.
    pub fn read(path: impl AsRef<Path>) -> Result<Aliases, AliasError> {
        let path = path.as_ref();
        let error = |line: Option<u64>, cause: String| AliasError {
            path: path.to_owned(),
            line,
            cause,
        };
        let text = read_text(path, LARGEST_FILE).map_err(|fault| error(None, fault.to_string()))?;
        let aliases = pairs_in(&text).and_then(|pairs| Aliases::of(&pairs));
        Ok(Aliases {
            path: Some(path.to_owned()),
            ..aliases.map_err(|(line, cause)| error(Some(line), cause))?
        })
    }

    fn of(pairs: &[(u64, [String; 2])]) -> Result<Aliases, Fault> {
        let mut aliases = Aliases::default();
        for (line, [alias, player]) in pairs {
            let orders = Name::new(alias).orders;
            let earlier = aliases
                .written
                .entry(orders[0].clone())
                .or_insert(player.clone());
            if !Name::new(earlier).is_same(&Name::new(player)) {
                let [alias, earlier, player] = [alias, earlier, player].map(|name| quoted(name));
                return Err((
                    *line,
                    format!("the alias {alias} is {player} here, but {earlier} further up"),
                ));
            }
            for order in orders {
                aliases.reordered.entry(order).or_insert(player.clone());
            }
        }
        for (line, [alias, _]) in pairs {
            if aliases.follow(alias).is_none() {
                return Err((
                    *line,
                    format!(
                        "the aliases from {} lead in a circle, or on too far",
                        quoted(alias)
                    ),
                ));
            }
        }
        Ok(aliases)
    }

    fn player_of(&self, name: &Name) -> Option<&String> {
        let written = self.written.get(name.orders.first()?);
        written.or_else(|| {
            name.orders
                .iter()
                .find_map(|order| self.reordered.get(order))
        })
    }

    /// A player's name may itself be an alias.
    fn follow<'a>(&'a self, mut spelling: &'a str) -> Option<&'a str> {
        const LONGEST_CHAIN: usize = 20;
        for _ in 0..LONGEST_CHAIN {
            let name = Name::new(spelling);
            match self.player_of(&name) {
                Some(player) if Name::new(player).is_same(&name) => return Some(player),
                Some(player) => spelling = player,
                None => return Some(spelling),
            }
        }
        None
    }

    /// The player whom a spelling stands for, or else the spelling.
    pub(crate) fn resolve<'a>(&'a self, spelling: &'a str) -> &'a str {
        if self.written.is_empty() {
            return spelling;
        }
        self.follow(spelling).unwrap_or(spelling)
    }

    /// Whether the user has said who this is.
    pub(super) fn settles(&self, spelling: &str) -> bool {
        self.player_of(&Name::new(spelling)).is_some()
    }
}

/// The reader's own count of lines passes over empty ones, and an open quote would swallow the rest.
fn lines_of(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

fn rows_of(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .buffer_capacity(256);
    let separator = char::from(separator);
    let mut rows = Vec::new();
    for (line, text) in lines_of(text) {
        // People type a space before an opening quote.
        let text = text
            .trim_start_matches(' ')
            .replace(&format!("{separator} \""), &format!("{separator}\""));
        let cells = builder
            .from_reader(text.as_bytes())
            .into_records()
            .flatten()
            .next();
        let mut cells: Vec<String> = cells.iter().flatten().map(str::to_owned).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push((line, cells));
        }
    }
    rows
}

/// The places of the alias and the player, if these cells are a header.
fn header_places(cells: &[String]) -> Option<[usize; 2]> {
    let cells: Vec<String> = cells
        .iter()
        .map(|cell| folded(cell).replace('_', " "))
        .collect();
    let place = |words: &[&str], taken: Option<usize>| {
        let place_of = |word: &&str| cells.iter().position(|cell| cell == word);
        words
            .iter()
            .filter_map(place_of)
            .find(|&place| Some(place) != taken)
    };
    let alias = place(&ALIAS_WORDS, None)?;
    Some([alias, place(&PLAYER_WORDS, Some(alias))?])
}

/// The rows below the header, the two places in them, and how many cells they may have.
fn table_in(text: &str) -> (Vec<Row>, [usize; 2], usize) {
    let mut readings: Vec<Vec<Row>> = SEPARATORS
        .iter()
        .map(|&separator| rows_of(text, separator))
        .collect();
    for rows in &mut readings {
        let header =
            |(place, row): (usize, &Row)| Some((place, header_places(&row.1)?, row.1.len()));
        if let Some((place, places, width)) = rows.iter().enumerate().find_map(header) {
            return (rows.split_off(place + 1), places, width);
        }
    }
    let pairs = |rows: &Vec<Row>| rows.iter().filter(|row| row.1.len() > 1).count();
    let best = readings.into_iter().rev().max_by_key(pairs);
    (best.unwrap_or_default(), [0, 1], 2)
}

fn pairs_in(text: &str) -> Result<Vec<(u64, [String; 2])>, Fault> {
    if let Some((line, _)) = lines_of(text).find(|line| line.1.matches('"').count() % 2 == 1) {
        return Err((line, "a quote is not closed".into()));
    }
    let (rows, places, width) = table_in(text);
    let mut pairs = Vec::new();
    for (line, cells) in rows {
        if cells.len() > width {
            let cause = format!(
                "it has {} cells, not {width}; put a name with a comma in quotes",
                cells.len()
            );
            return Err((line, cause));
        }
        let pair = places.map(|place| cells.get(place).cloned().unwrap_or_default());
        if pair.iter().any(|name| Name::new(name).orders.is_empty()) {
            let cause =
                "it needs an alias and a player; a title needs the header alias,player below it";
            return Err((line, cause.into()));
        }
        pairs.push((line, pair));
    }
    Ok(pairs)
}
