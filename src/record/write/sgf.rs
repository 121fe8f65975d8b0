use crate::day::iso_day;
use crate::game::{Color, Game, Move, Outcome, Point, Size, Variant};

/// What to say about one ply.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotation {
    pub comment: String,
    pub judgement: Option<Judgement>,
    /// Another line of play from the position before the ply, starting with the ply's player.
    pub variation: Vec<Point>,
    pub variation_comment: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Judgement {
    Bad,
    Doubtful,
}

impl Game {
    /// The game as one SGF tree on one line. [`Game`] has an example.
    pub fn to_sgf(&self) -> String {
        sgf(self, &[])
    }

    /// All that a record says, for hashing. A run is resumed only while this stays the same, so it
    /// keeps the spelling of the first release's SGF.
    pub(crate) fn spelling(&self) -> String {
        tree(
            self,
            &[],
            "gobang-scn",
            &property("DT", self.date()),
            &self.setup,
        )
    }
}

/// The game as one SGF tree on one line, with an annotation for each of its first plies.
pub(crate) fn sgf(game: &Game, annotations: &[Annotation]) -> String {
    let program = concat!("gobang-scn:", env!("CARGO_PKG_VERSION"));
    // A node may have each property once.
    let mut setup = game.setup.clone();
    setup.sort_by_key(|&(_, color)| color);
    tree(
        game,
        annotations,
        program,
        &date_properties(game.date()),
        &setup,
    )
}

/// `DT` must be in ISO form, so any other spelling is kept in a private property.
fn date_properties(date: &str) -> String {
    let digits: String = date
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c })
        .collect();
    let is_part = |part: &str| ["0000", "0000-00", "0000-00-00", "00-00", "00"].contains(&part);
    let day = iso_day(date).unwrap_or_default();
    let is_iso = digits.starts_with("0000")
        && digits.split(',').all(is_part)
        && (digits.len() < "0000-00-00".len() || !day.is_empty());
    if is_iso {
        property("DT", date)
    } else {
        property("DT", &day) + &property("DATE", date)
    }
}

fn tree(
    game: &Game,
    annotations: &[Annotation],
    program: &str,
    date: &str,
    setup: &[(Point, Color)],
) -> String {
    let size = game.size();
    let header = &game.header;
    let mut text = format!(
        "(;GM[4]FF[4]CA[UTF-8]AP[{program}]SZ[{}]RU[{}]",
        size.to_string().replace('x', ":"),
        game.rule()
    );
    let result = match game.result() {
        Some(Outcome::Black) => "B+",
        Some(Outcome::White) => "W+",
        Some(Outcome::Draw) => "0",
        None => "",
    };
    let k = if game.variant.k == Variant::USUAL_K {
        String::new()
    } else {
        game.variant.k.to_string()
    };
    text.extend([
        property("KROW", &k),
        property("PB", game.player(Color::Black)),
        property("PW", game.player(Color::White)),
        property("EV", game.event()),
        date.to_owned(),
        property("RE", result),
        property("SW", &header.swap),
        property("FA", &header.offers),
        property("PL", header.first_turn.map_or("", letter)),
    ]);
    for stones in setup.chunk_by(|a, b| a.1 == b.1) {
        text += &format!("A{}", letter(stones[0].1));
        text.extend(
            stones
                .iter()
                .map(|&(point, _)| format!("[{}]", place(point, size))),
        );
    }
    let mut variations = Vec::new();
    for (ply, step) in game.written_moves().enumerate() {
        let annotation = annotations.get(ply);
        if let Some(annotation) = annotation.filter(|annotation| !annotation.variation.is_empty()) {
            // The game goes on in the first branch, so the other is written once that has closed.
            text.push('(');
            variations.push(variation(annotation, step.color, size));
        }
        text += &node(
            step,
            size,
            annotation.map_or("", |annotation| &annotation.comment),
        );
        text += match annotation.and_then(|annotation| annotation.judgement) {
            Some(Judgement::Bad) => "BM[1]",
            Some(Judgement::Doubtful) => "DO[]",
            None => "",
        };
    }
    if let Some(turn) = header.last_turn {
        text += &format!(";PL[{}]", letter(turn));
    }
    text.extend(
        variations
            .into_iter()
            .rev()
            .map(|line| format!(")({line})")),
    );
    text + ")\n"
}

fn variation(annotation: &Annotation, first: Color, size: Size) -> String {
    let nodes = annotation
        .variation
        .iter()
        .enumerate()
        .map(|(ply, &point)| {
            let color = if ply % 2 == 0 { first } else { !first };
            node(
                Move {
                    color,
                    point: Some(point),
                },
                size,
                if ply == 0 {
                    &annotation.variation_comment
                } else {
                    ""
                },
            )
        });
    nodes.collect()
}

fn node(step: Move, size: Size, comment: &str) -> String {
    format!(
        ";{}[{}]{}",
        letter(step.color),
        step.point
            .map(|point| place(point, size))
            .unwrap_or_default(),
        property("C", comment)
    )
}

fn property(name: &str, value: &str) -> String {
    if value.is_empty() {
        String::new()
    } else {
        format!(
            "{name}[{}]",
            value
                .replace('\\', "\\\\")
                .replace(']', "\\]")
                .replace('[', "\\[")
        )
    }
}

fn letter(color: Color) -> &'static str {
    match color {
        Color::Black => "B",
        Color::White => "W",
    }
}

fn place(point: Point, size: Size) -> String {
    format!(
        "{}{}",
        point.column_letter(),
        char::from(b'a' + (size.height() - 1 - point.row()) as u8)
    )
}
