use super::{Key, Point, Position, Size, Symmetry, Variant};

/// Names a position and its moves so that every mirror image, under any rule, has the same names.
pub(crate) struct Frame {
    /// Of the board, the stones and the player to move.
    pub hash: u64,
    size: Size,
    to_canonical: Symmetry,
    /// Those that leave the position as it is, the identity among them.
    own: Vec<Symmetry>,
}

impl Frame {
    pub fn of(position: &Position) -> Frame {
        let size = position.variant.size;
        let any_game = Variant {
            size,
            ..Variant::default()
        };
        let (key, to_canonical) = Key::canonical(any_game, position.turn, &position.board);
        let stones: Vec<_> = position.stones().collect();
        let keeps_the_stones = |symmetry: &Symmetry| {
            let stays =
                |&(point, color)| position.stone(symmetry.apply(point, size)) == Some(color);
            stones.iter().all(stays)
        };
        Frame {
            hash: key.digest(),
            size,
            to_canonical,
            own: Symmetry::all(size).filter(keeps_the_stones).collect(),
        }
    }

    /// The moves that are the same as this one, where the position is its own mirror image.
    fn alike(&self, point: Point) -> impl Iterator<Item = Point> {
        self.own
            .iter()
            .map(move |symmetry| symmetry.apply(point, self.size))
    }

    /// The one of those that is shown: renju's openings are drawn upwards and to the right.
    pub fn representative(&self, point: Point) -> Point {
        self.alike(point)
            .max_by_key(|image| (image.y, image.x))
            .unwrap_or(point)
    }

    /// A move's name in every image.
    pub fn stored(&self, point: Point) -> Point {
        let images = self
            .alike(point)
            .map(|image| self.to_canonical.apply(image, self.size));
        images.min().unwrap_or(point)
    }

    /// The move that has this name, on the position's own board.
    pub fn shown(&self, stored: Point) -> Point {
        self.representative(self.to_canonical.undo(stored, self.size))
    }
}
