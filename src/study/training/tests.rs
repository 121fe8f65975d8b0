use super::Lesson;
use super::example::Example;
use super::fitting::{Schedule, fit, to_floats};
use super::lesson::{Target, thin_out_tactics};
use super::model::{Pass, RANKING_SHARE};
use super::rounds::play_match;
use super::self_play::{Openings, play_lessons};
use crate::game::testing::crowded;
use crate::game::{Game, Outcome, Point, Position, Rule, Variant};
use crate::search::network::layout::{
    EDGES, EMBEDDING, LAYERS, RECEIVING, SENDING, START, WEIGHTS,
};
use crate::search::network::{Evaluator, Network, UNIT};
use crate::search::threats::{point, spot};
use crate::support::cancel::Cancel;
use crate::support::random::stream;

const NO_RECORDS: Openings<'_> = Openings { records: &[] };

fn example_of(position: &Position) -> Example {
    let lesson = Lesson::from_record(&Game::from(position).with_result(Outcome::Black)).unwrap();
    let best = position
        .legal_moves()
        .into_iter()
        .min_by_key(|point| point.distance(position.variant.size.centre()));
    let target = Target {
        plies: lesson.moves.len() as u16,
        chance: 0.3,
        best: best.map(|point| spot(point) as u16),
    };
    let mut example = Example::new();
    example.fill(&lesson, target);
    example
}

#[test]
fn the_network_that_is_trained_is_the_one_that_plays() {
    let network = Network::built_in();
    let all = to_floats(network);
    let mut pass = Pass::new();
    for (seed, rule) in (0..30).zip(
        [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .iter()
            .cycle(),
    ) {
        let position = crowded((*rule).into(), 3 + seed as usize / 2, seed);
        let example = example_of(&position);
        pass.forwards(&all, &example);
        let mut evaluator = Evaluator::new(network, position.variant);
        let value = evaluator.value(&position.board, position.turn) as f32 / UNIT as f32;
        assert!((value - pass.value).abs() < 0.05, "{value} {}", pass.value);
        let mut shifts = Vec::new();
        evaluator.rank(
            &position.board,
            position.turn,
            example.moves.iter().copied(),
            |spot, rank| {
                if pass.odds[spot] > 1e-4 {
                    shifts.push(rank as f32 / UNIT as f32 - pass.odds[spot].ln());
                }
            },
        );
        assert!(
            shifts.iter().all(|shift| (shift - shifts[0]).abs() < 0.15),
            "{shifts:?}"
        );
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss_in_every_part() {
    let all = to_floats(Network::built_in());
    let example = example_of(&crowded(Rule::Renju.into(), 6, 4));
    let mut pass = Pass::new();
    let mut gradient = vec![0.0; all.len()];
    pass.forwards(&all, &example);
    pass.backwards(&all, &mut gradient, &example);
    let mut loss = |all: &[f32]| {
        pass.forwards(all, &example);
        let best = usize::from(example.target.best.unwrap());
        pass.value.exp().ln_1p()
            - example.target.chance * pass.value
            - RANKING_SHARE * pass.odds[best].ln()
    };
    let own = example.roles[0] as usize * WEIGHTS;
    let other = example.roles[1] as usize * WEIGHTS;
    let of_both = [EMBEDDING, START, EDGES, SENDING, RECEIVING].into_iter();
    let mut parts: Vec<_> = of_both
        .flat_map(|part| [(own, part), (other, part)])
        .collect();
    parts.extend(
        LAYERS
            .iter()
            .flat_map(|layer| [(own, layer.weights), (own, layer.biases)]),
    );
    for (offset, part) in parts {
        // A small step along this part's gradient changes the loss by the step times its length.
        const STEP: f32 = 1e-3;
        let part = part.range();
        let places = offset + part.start..offset + part.end;
        let length = gradient[places.clone()]
            .iter()
            .map(|slope| slope * slope)
            .sum::<f32>()
            .sqrt();
        let [above, below] = [STEP, -STEP].map(|step| {
            let mut nudged = all.clone();
            for place in places.clone() {
                nudged[place] += step * gradient[place] / length;
            }
            loss(&nudged)
        });
        let slope = (above - below) / (2.0 * STEP);
        assert!(
            (slope / length - 1.0).abs() < 0.15,
            "{part:?}: {slope} {length}"
        );
    }
}

#[test]
fn a_network_learns_who_wins_and_loses_a_match_to_the_built_in_one() {
    let lesson = |moves: &str| {
        let game = Game::from_moves(Rule::Renju.into(), Point::list(moves).unwrap()).unwrap();
        let winner = Outcome::win_for(game.moves.last().unwrap().color);
        (
            Lesson::from_record(&game.clone().with_result(winner)).unwrap(),
            game.with_result(winner),
        )
    };
    let (lessons, games): (Vec<Lesson>, Vec<Game>) = [
        "h8 a1 i8 a3 j8 a5 k8 a7 l8",
        "a1 h8 a3 i8 a5 j8 a7 k8 a9 l8",
    ]
    .map(lesson)
    .into_iter()
    .unzip();
    let schedule = Schedule {
        lessons: &lessons,
        positions: 30_000,
        rate: 0.2,
    };
    let network = fit(None, &schedule, &mut stream(1, 0), &Cancel::new()).unwrap();
    let mut evaluator = Evaluator::new(&network, Rule::Renju.into());
    for game in games {
        for (position, _) in game.plies().skip(4) {
            let is_ahead = evaluator.value(&position.board, position.turn) > 0;
            assert_eq!(is_ahead, game.winner() == Some(position.turn));
        }
    }
    let sides = [&network, Network::built_in()];
    assert!(play_match(sides, NO_RECORDS, 8, 300, 1, &Cancel::new()).unwrap() < 0.25);
}

#[test]
fn the_engines_own_games_teach_their_winner() {
    let lessons =
        play_lessons(Network::built_in(), NO_RECORDS, 20, 200, 1, &Cancel::new()).unwrap();
    assert_eq!(lessons.len(), 20);
    assert!(lessons.iter().all(Lesson::is_sound));
    let is_won = |lesson: &&Lesson| {
        let variant = Variant {
            size: lesson.size,
            ..lesson.rule.into()
        };
        let moves = lesson.moves.iter().map(|&spot| point(spot.into()));
        Position::from_moves(variant, moves)
            .unwrap()
            .has_winning_row()
    };
    let won: Vec<&Lesson> = lessons.iter().filter(is_won).collect();
    assert!(won.len() > 10, "{}", won.len());
    for lesson in won {
        let [.., loser, winner] = lesson.targets[..] else {
            continue;
        };
        assert!(loser.chance < 0.01 && winner.chance > 0.99);
        assert_eq!(usize::from(winner.plies), lesson.moves.len() - 1);
    }
}

#[test]
fn most_positions_that_fours_decide_are_dropped_and_no_quiet_one() {
    let moves = Point::list("h8 a1 i8 a5 j8 a9 k8 a13 l8").unwrap();
    let game = Game::from_moves(Rule::Renju.into(), moves).unwrap();
    let lesson = Lesson::from_record(&game.with_result(Outcome::Black)).unwrap();
    let thinned = thin_out_tactics(vec![lesson; 8]);
    let targets = thinned.iter().flat_map(|lesson| &lesson.targets);
    let (quiet, decided): (Vec<&Target>, Vec<_>) = targets.partition(|target| target.plies < 6);
    assert_eq!((quiet.len(), decided.len()), (8 * 6, 3));
}
