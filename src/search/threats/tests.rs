use super::{Spots, ThreatBoard, point, spot};
use crate::game::testing::crowded;
use crate::game::{Color, Position, Rule, Threat, Variant};
use crate::search::vector::InstructionSet;

/// The fives by the rules themselves, and the fours by the table of threats.
fn assert_offers_are_right(board: &ThreatBoard, variant: Variant) {
    for color in Color::ALL {
        let empty = || board.empty.into_iter();
        let fives = empty().filter(|&spot| variant.wins(board.stones(), point(spot), color));
        assert!(board.fives(color) == fives.collect::<Spots>());
        let is_four =
            |threat: &Threat| matches!(threat, Threat::Four | Threat::OpenFour | Threat::Five);
        let fours = empty().filter(|&spot| board.threats(spot, color).iter().any(is_four));
        assert!(board.fours(color) == fours.collect::<Spots>());
    }
}

#[test]
fn fives_and_fours_follow_every_stone_on_every_instruction_set() {
    let mut fives = 0;
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro];
    let mut variants = rules.map(Variant::from).to_vec();
    variants.push(Variant::exact_caro());
    variants.extend([3, 4].map(|k| Variant {
        k,
        ..Variant::from(Rule::Standard)
    }));
    for (seed, variant) in (0..70).zip(variants.into_iter().cycle()) {
        let last = crowded(variant, 40, seed);
        for instructions in InstructionSet::available() {
            let mut board = ThreatBoard::new(&Position::new(variant));
            board.instructions = instructions;
            for point in variant.size.points() {
                if let Some(color) = last.stone(point) {
                    board.put(spot(point), color);
                    assert_offers_are_right(&board, variant);
                }
            }
            fives += usize::from(!board.fives(Color::Black).is_empty());
            board.return_to(20);
            assert_offers_are_right(&board, variant);
        }
    }
    assert!(fives > 10, "{fives}");
}
