//! Noughts and crosses as a graph of ternary-coded boards, mirrored boards counted once.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Bout;
use crate::game::{Color, Outcome, Point, Position, Rule, Size, Symmetry, Variant};

/// A move for each board, as its place among the board's moves.
pub(super) type Genes = Vec<u8>;

#[derive(Clone, Copy)]
pub(super) enum Next {
    Board(usize),
    End(Outcome),
}

pub(super) struct CodedBoard {
    /// Nine digits, row by row from the top: 0 empty, 1 X, 2 O.
    pub code: String,
    pub moves: Vec<(Point, Next)>,
}

pub(super) struct Noughts {
    pub variant: Variant,
    /// Those that can arise and still need a move. The empty board is the first.
    pub boards: Vec<CodedBoard>,
    places: HashMap<String, usize>,
}

/// The least code among a position's images, and a symmetry that leads there.
fn least_code(position: &Position) -> (String, Symmetry) {
    let size = position.variant.size;
    let code = |symmetry: Symmetry| {
        let digit = |point: Point| match position.board.stone(symmetry.undo(point, size)) {
            None => '0',
            Some(Color::Black) => '1',
            Some(Color::White) => '2',
        };
        ((0..3).rev().flat_map(|y| (0..3).map(move |x| digit(Point { x, y }))).collect::<String>(), symmetry)
    };
    Symmetry::all(size)
        .map(code)
        .fold(code(Symmetry::IDENTITY), |least, next| if next.0 < least.0 { next } else { least })
}

impl Noughts {
    pub fn get() -> &'static Noughts {
        static NOUGHTS: LazyLock<Noughts> = LazyLock::new(|| {
            let variant = Variant { size: Size::SMALLEST, rule: Rule::Freestyle, k: 3 };
            let mut noughts = Noughts { variant, boards: Vec::new(), places: HashMap::new() };
            noughts.add(&mut Bout::new(variant));
            noughts
        });
        &NOUGHTS
    }

    fn add(&mut self, bout: &mut Bout) -> Next {
        let (code, symmetry) = least_code(&bout.position);
        if let Some(next) =
            bout.outcome.map(Next::End).or_else(|| self.places.get(&code).map(|&place| Next::Board(place)))
        {
            return next;
        }
        let (place, plies) = (self.boards.len(), bout.moves.len());
        self.places.insert(code.clone(), place);
        self.boards.push(CodedBoard { code, moves: Vec::new() });
        for point in bout.legal_moves() {
            bout.play(point);
            let next = self.add(bout);
            self.boards[place].moves.push((symmetry.apply(point, Size::SMALLEST), next));
            bout.return_to(plies);
        }
        Next::Board(place)
    }

    pub fn choice(&self, genes: &[u8], position: &Position) -> Option<Point> {
        let (code, symmetry) = least_code(position);
        let place = *self.places.get(&code)?;
        Some(symmetry.undo(self.boards[place].moves[usize::from(genes[place])].0, Size::SMALLEST))
    }

    /// One game, in which `choose` gives the move for a player and a board.
    pub fn play(&self, mut choose: impl FnMut(Color, usize) -> u8) -> Outcome {
        let (mut board, mut turn) = (0, Color::Black);
        loop {
            match self.boards[board].moves[usize::from(choose(turn, board))].1 {
                Next::Board(next) => (board, turn) = (next, !turn),
                Next::End(outcome) => return outcome,
            }
        }
    }

    /// Walks over every reply to a strategy. Returns the lines that it loses, and all lines.
    pub fn walk(&self, genes: &[u8], side: Color) -> [u32; 2] {
        self.walk_from(Next::Board(0), side == Color::Black, genes, side)
    }

    fn walk_from(&self, next: Next, is_own_turn: bool, genes: &[u8], side: Color) -> [u32; 2] {
        let onwards = |&(_, next): &(Point, Next)| self.walk_from(next, !is_own_turn, genes, side);
        match next {
            Next::End(outcome) => [u32::from(outcome.winner() == Some(!side)), 1],
            Next::Board(place) if is_own_turn => onwards(&self.boards[place].moves[usize::from(genes[place])]),
            Next::Board(place) => {
                self.boards[place].moves.iter().map(onwards).fold([0, 0], |a, b| [a[0] + b[0], a[1] + b[1]])
            }
        }
    }
}
