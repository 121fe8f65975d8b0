use crate::game::{Color, Game, Header, Move, Outcome, Point, Position, Variant};
use crate::proof::{Field, point, spot};

/// A game under way, from the empty board with Black first.
pub(crate) struct Bout {
    pub position: Position,
    pub moves: Vec<Point>,
    pub outcome: Option<Outcome>,
    pub(super) field: Field,
}

impl Bout {
    pub fn new(variant: Variant) -> Bout {
        let position = Position::new(variant);
        Bout { field: Field::new(&position), position, moves: Vec::new(), outcome: None }
    }

    /// Takes moves back until `plies` are left.
    pub fn return_to(&mut self, plies: usize) {
        while self.moves.len() > plies {
            self.position.take_back(self.moves[self.moves.len() - 1]);
            self.moves.pop();
        }
        self.field.return_to(plies);
        self.outcome = None;
    }

    pub fn legal_moves(&mut self) -> Vec<Point> {
        self.field.legal_moves(self.position.turn).into_iter().map(point).collect()
    }

    /// Plays a legal move.
    pub fn play(&mut self, point: Point) {
        let turn = self.position.turn;
        let wins = self.field.fives(turn).contains(spot(point));
        self.field.put(spot(point), turn);
        self.position.play(point);
        self.moves.push(point);
        self.outcome = if wins {
            Some(Outcome::win_for(turn))
        } else {
            self.field.legal_moves(!turn).is_empty().then_some(Outcome::Draw)
        };
    }

    pub fn to_game(&self, header: Header) -> Game {
        let moves =
            self.moves.iter().enumerate().map(|(ply, &point)| Move { color: Color::after(ply), point: Some(point) });
        let header = Header { result: self.outcome, ..header };
        Game { variant: self.position.variant, header, setup: Vec::new(), moves: moves.collect(), unplayed: Vec::new() }
    }
}
