use super::{Evaluator, Network};
use crate::game::testing::crowded;
use crate::game::{Position, Rule, Size, Symmetry, Variant};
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
    let bytes = Network::built_in().to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), **Network::built_in());
    assert!(Network::from_bytes(&bytes[..bytes.len() - 2]).is_err());
    assert!(Network::from_bytes(&bytes[1..]).is_err());
    let mut altered = bytes.clone();
    altered[5000] ^= 1;
    assert!(Network::from_bytes(&altered).is_err());

    let header = b"gobang-scn network, format 1\n";
    let format_1 = [header, &bytes[header.len()..bytes.len() - 8]].concat();
    assert_eq!(
        Network::from_bytes(&format_1).unwrap(),
        **Network::built_in()
    );
}
