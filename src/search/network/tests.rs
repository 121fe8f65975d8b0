use super::{Evaluator, Network};
use crate::game::testing::crowded;
use crate::game::{Point, Position, Rule, Size, Symmetry, Variant};
use crate::search::vector::InstructionSet;

fn variants() -> [Variant; 4] {
    let wide = Variant::new("20x9".parse().unwrap(), Rule::Freestyle, 5).unwrap();
    [
        Rule::Freestyle.into(),
        Rule::Standard.into(),
        Rule::Renju.into(),
        wide,
    ]
}

/// The value, then the ranks of the empty points in the order of the board before `symmetry`.
fn outputs(evaluator: &mut Evaluator, position: &Position, symmetry: Symmetry) -> Vec<i32> {
    let image = position.transformed(symmetry);
    let mut outputs = vec![evaluator.value(&image.board, image.turn)];
    let points = position.empty_points();
    let points =
        points.map(|point| Size::LARGEST.index(symmetry.apply(point, position.variant.size)));
    evaluator.rank(&image.board, image.turn, points, |_, rank| {
        outputs.push(rank)
    });
    outputs
}

#[test]
fn updated_vector_code_on_any_mirror_image_equals_fresh_portable_code() {
    for variant in variants() {
        for instructions in InstructionSet::available() {
            let mut used = Evaluator::new(Network::built_in(), variant);
            used.instructions = instructions;
            for seed in 0..15 {
                let position = crowded(variant, 3 * seed as usize, seed / 3);
                let mut fresh = Evaluator::new(Network::built_in(), variant);
                fresh.instructions = InstructionSet::Portable;
                let expected = outputs(&mut fresh, &position, Symmetry::IDENTITY);
                assert!(seed == 0 || expected.iter().any(|&rank| rank != expected[1]));
                for symmetry in Symmetry::all(variant.size) {
                    assert_eq!(outputs(&mut used, &position, symmetry), expected);
                }
            }
        }
    }
}

#[test]
fn a_file_gives_its_network_back_only_whole() {
    let weights = Network::built_in().weights();
    let bytes = Network::new(weights.to_vec()).file().to_vec();
    assert_eq!(
        Network::from_file(bytes.clone()).unwrap().weights(),
        weights
    );
    assert!(Network::from_file(bytes[..bytes.len() - 2].to_vec()).is_err());
    assert!(Network::from_file(bytes[1..].to_vec()).is_err());
    let mut altered = bytes;
    altered[5000] ^= 1;
    assert!(Network::from_file(altered).is_err());
}

/// The expected digits are those of the smaller network's own evaluator.
#[test]
fn a_smaller_network_of_an_earlier_format_gives_the_digits_that_it_gave() {
    const WEIGHTS: u64 = 4 * 68_801;
    let weight = |place: u64| (place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 55) as i16 - 256;
    let body: Vec<u8> = (0..WEIGHTS)
        .map(|place| weight(place * place))
        .flat_map(i16::to_le_bytes)
        .collect();
    let format_1 = [b"gobang-scn network, format 1\n", &body[..]].concat();
    let checksum = xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes();
    let format_2 = [b"gobang-scn network, format 2\n", &body[..], &checksum].concat();
    let moves = Point::list("h8 h9 i9 g7 j8 b2 i7").unwrap();
    let position = Position::from_moves(Rule::Renju.into(), moves).unwrap();
    for file in [format_1, format_2] {
        assert!(Network::from_file(file[..file.len() - 2].to_vec()).is_err());
        let network = Network::from_file(file).unwrap();
        let mut evaluator = Evaluator::new(&network, position.variant);
        let outputs = outputs(&mut evaluator, &position, Symmetry::IDENTITY);
        assert_eq!([outputs[0], outputs.iter().sum()], [15, 34_435]);
    }
}
