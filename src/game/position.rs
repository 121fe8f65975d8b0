use super::{Board, Color, Foul, Move, Point, Rule, Variant, foul};

/// A board under a rule, with a player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub variant: Variant,
    pub board: Board,
    pub turn: Color,
    stones: usize,
}

impl Position {
    /// The empty board, with Black to move.
    pub fn new(variant: Variant) -> Position {
        Position { variant, board: Board::new(variant.size), turn: Color::Black, stones: 0 }
    }

    pub fn stone_count(&self) -> usize {
        self.stones
    }

    pub fn is_full(&self) -> bool {
        self.stones == self.variant.size.area()
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.variant.size.points().filter(|&point| self.board.stone(point).is_none())
    }

    /// Whether a stone of `color` on an empty point would win.
    pub fn wins(&self, point: Point, color: Color) -> bool {
        let lengths = self.board.windows(point, color).map(|window| window.centre_run().count_ones());
        lengths.into_iter().any(|length| self.variant.run_wins(length, color))
    }

    /// What forbids an empty point to the player to move.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        if self.variant.has_fouls(self.turn) { foul(&mut self.board.clone(), point) } else { None }
    }

    /// Black's forbidden points, whoever is to move: to White they are traps.
    pub fn forbidden_points(&self) -> Vec<Point> {
        let black_to_move = Position { turn: Color::Black, ..self.clone() };
        self.empty_points().filter(|&point| black_to_move.foul(point).is_some()).collect()
    }

    /// Adds a stone to an empty point, outside the course of play.
    pub fn set_up(&mut self, point: Point, color: Color) {
        self.board.toggle(point, color);
        self.stones += 1;
    }

    /// Plays on an empty point, removes what that captures, and hands the move over.
    pub fn play(&mut self, point: Point) {
        if self.variant.rule == Rule::Capture {
            for taken in self.board.captures(point, self.turn) {
                self.board.toggle(taken, !self.turn);
                self.stones -= 1;
            }
        }
        self.set_up(point, self.turn);
        self.turn = !self.turn;
    }

    /// Undoes the last move, which captured nothing.
    pub fn take_back(&mut self, point: Point) {
        self.turn = !self.turn;
        self.board.toggle(point, self.turn);
        self.stones -= 1;
    }

    /// Plays a record's move, whoever's turn it was.
    pub fn apply(&mut self, step: Move) {
        self.turn = step.color;
        match step.point {
            Some(point) => self.play(point),
            None => self.turn = !step.color,
        }
    }

    /// The position mirrored or rotated.
    pub fn transformed(&self, symmetry: super::Symmetry) -> Position {
        let mut image = self.clone();
        for (point, color) in self.board.stones() {
            image.board.toggle(point, color);
        }
        for (point, color) in self.board.stones() {
            image.board.toggle(symmetry.apply(point, self.variant.size), color);
        }
        image
    }
}
