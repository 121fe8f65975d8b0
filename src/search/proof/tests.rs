//! A plain checker that replays proofs against every legal defence. It takes the attacker's moves
//! from the proof, and nothing else from the solver.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::graph::{Attack, Graph, NodeId};
use super::solve::search;
use super::{Goal, Proof, Verdict, solve};
use crate::game::{Color, Point, Position, Rule, Size, Symmetry, Variant};
use crate::search::budget::Budget;
use crate::search::threats::{ThreatBoard, point};
use crate::support::cancel::Cancel;

fn legal_moves(position: &Position) -> Vec<Point> {
    position
        .empty_points()
        .filter(|&point| position.foul(point).is_none())
        .collect()
}

fn fives(position: &Position, color: Color) -> Vec<Point> {
    position
        .empty_points()
        .filter(|&point| position.wins(point, color))
        .collect()
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    assert!(
        next.board.stone(point).is_none() && next.foul(point).is_none(),
        "{point} is not legal"
    );
    next.play_unchecked(point);
    next
}

/// The attacker is to move.
fn check_fours(position: &Position, fours: &[usize]) {
    if !fives(position, position.turn).is_empty() {
        return;
    }
    let next = after(position, point(fours[0]));
    let threats = fives(&next, position.turn);
    assert!(!threats.is_empty() && fives(&next, next.turn).is_empty());
    // A stone further off leaves the five on offer.
    for reply in next
        .empty_points()
        .filter(|reply| reply.distance(threats[0]) <= 5)
    {
        let is_caro = next.variant.rule == Rule::Caro;
        if (is_caro || threats.contains(&reply)) && next.foul(reply).is_none() {
            check_fours(&after(&next, reply), &fours[1..]);
        }
    }
}

fn check(
    graph: &Graph,
    id: NodeId,
    position: &Position,
    checked: &mut HashSet<(NodeId, Vec<(Point, Color)>)>,
) {
    if !checked.insert((id, position.board.stones().collect())) {
        return;
    } else if position.turn == graph.attacker {
        return match graph.winning_child(id) {
            Some((spot, child)) => check(graph, child, &after(position, point(spot)), checked),
            None => check_fours(position, &graph.nodes[id].fours),
        };
    }
    assert!(fives(position, position.turn).is_empty() && !position.is_full());
    for defence in legal_moves(position) {
        match graph.children(id).find(|&(spot, _)| point(spot) == defence) {
            Some((_, child)) => check(graph, child, &after(position, defence), checked),
            None => check_fours(&after(position, defence), &graph.nodes[id].fours),
        }
    }
}

fn check_proof(position: &Position, nodes: u64) -> Option<Proof> {
    let (proof, solver) = search(
        position,
        Goal::Either,
        Budget::nodes(nodes),
        nodes,
        &Cancel::new(),
    )
    .unwrap()?;
    assert_eq!(
        proof.verdict == Verdict::Win,
        solver.graph.attacker == position.turn
    );
    check(&solver.graph, solver.root, position, &mut HashSet::new());
    let (&five, before) = proof.line.split_last().unwrap();
    let last = before.iter().fold(position.clone(), |position, &point| {
        assert!(!position.wins(point, position.turn));
        after(&position, point)
    });
    assert!(
        last.turn == solver.graph.attacker
            && last.board.stone(five).is_none()
            && last.wins(five, last.turn)
    );
    if position.variant.rule != Rule::Caro {
        check_that_every_last_four_is_needed(position, before);
    }
    Some(proof)
}

/// Whether these fours win, each answered by its block.
fn fours_win(position: &Position, fours: &[Point]) -> bool {
    let is_legal = |position: &Position, point: Point| {
        position.board.stone(point).is_none() && position.foul(point).is_none()
    };
    if !fives(position, position.turn).is_empty() {
        return true;
    }
    let Some(&four) = fours.first().filter(|&&four| is_legal(position, four)) else {
        return false;
    };
    let next = after(position, four);
    let mut threats = fives(&next, position.turn).into_iter();
    threats.len() > 0
        && fives(&next, next.turn).is_empty()
        && threats
            .all(|block| !is_legal(&next, block) || fours_win(&after(&next, block), &fours[1..]))
}

/// The fours that end a line must not win with one of them left out.
fn check_that_every_last_four_is_needed(position: &Position, before_five: &[Point]) {
    let mut position = position.clone();
    for (ply, &point) in before_five.iter().enumerate() {
        let attacks: Vec<Point> = before_five[ply..].iter().copied().step_by(2).collect();
        let is_attackers_turn = (before_five.len() - ply).is_multiple_of(2);
        if is_attackers_turn && fours_win(&position, &attacks) {
            assert!(
                !fours_win(&position, &attacks[1..]),
                "{point} is needless in {before_five:?}"
            );
        }
        position = after(&position, point);
    }
}

/// Stones in a huddle in which no move allows a quick win.
fn huddle(rule: Rule, random: &mut ChaCha8Rng) -> Position {
    let size = Size::new(random.random_range(8..=11), random.random_range(8..=11)).unwrap();
    let mut position = Position::new(Variant::new(size, rule, 5).unwrap());
    let reach = random.random_range(3..=4);
    for _ in 0..random.random_range(20..60) {
        let near: Vec<Point> = legal_moves(&position)
            .into_iter()
            .filter(|point| point.distance(size.centre()) <= reach)
            .collect();
        let next = after(&position, *near.choose(random).unwrap());
        if fives(&next, position.turn).is_empty()
            && solve(&next, Budget::nodes(1), &Cancel::new())
                .unwrap()
                .is_none_or(|proof| proof.line.len() > 5)
        {
            position = next;
        }
    }
    position
}

#[test]
fn proofs_hold_against_every_legal_defence() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro] {
        let mut random = ChaCha8Rng::seed_from_u64(7);
        let proofs: Vec<Proof> = (0..120)
            .filter_map(|_| check_proof(&huddle(rule, &mut random), 20_000))
            .collect();
        let count = |verdict| {
            proofs
                .iter()
                .filter(|proof| proof.verdict == verdict && proof.line.len() > 5)
                .count()
        };
        assert!(
            count(Verdict::Win) >= 15 && count(Verdict::Loss) >= 15,
            "{rule}: {:?}",
            [Verdict::Win, Verdict::Loss].map(count)
        );
    }
}

fn position(size: Size, rule: Rule, moves: &str) -> Position {
    let variant = Variant::new(size, rule, 5).unwrap();
    Position::from_moves(variant, Point::list(moves).unwrap()).unwrap()
}

fn proof_of(moves: &str, rule: Rule) -> Option<Proof> {
    check_proof(&position(Size::STANDARD, rule, moves), 5000)
}

fn verdict(moves: &str, rule: Rule) -> Option<Verdict> {
    proof_of(moves, rule).map(|proof| proof.verdict)
}

#[test]
fn a_forbidden_point_traps_black_and_limits_blacks_attack() {
    let trap = "f8 i7 g8 j6 h9 k5 m3 a1 h10 l4";
    assert_eq!(verdict(trap, Rule::Renju), Some(Verdict::Loss));
    assert_eq!(verdict(trap, Rule::Freestyle), Some(Verdict::Win));
    let double_four = "a1 o1 b1 o7 c1 o15 d2 d6 d3 h15 d4 a15";
    let plies = |rule| proof_of(double_four, rule).map(|proof| proof.line.len());
    assert_eq!(plies(Rule::Standard), Some(3));
    assert!(plies(Rule::Renju).is_none_or(|plies| plies > 3));
}

#[test]
fn under_caro_a_four_with_one_end_blocked_has_a_second_defence() {
    let four = position(Size::STANDARD, Rule::Caro, "h8 g8 i8 a1 j8 a3 k8");
    let (first, second) = ThreatBoard::new(&four).blocks(Color::White).unwrap();
    let blocks = [first, second.unwrap()].map(|block| point(block).to_string());
    assert_eq!(blocks, ["l8", "m8"]);
    let hemmed = "h8 g8 i8 m8 j8 a1 k8";
    let mut position = position(Size::STANDARD, Rule::Caro, hemmed);
    position.try_play("a3".parse().unwrap()).unwrap();
    assert_eq!(check_proof(&position, 5000), None);
    let open_four = "h8 f8 i8 a1 j8 a3 k8";
    assert_eq!(verdict(open_four, Rule::Freestyle), Some(Verdict::Loss));
    assert_eq!(verdict(open_four, Rule::Caro), None, "l8 blocks both fives");
}

#[test]
fn what_is_out_of_reach_is_unknown() {
    assert_eq!(verdict("h8 h9", Rule::Freestyle), None);
    assert_eq!(verdict("h8 a1 i8 a3 j8 a5", Rule::Capture), None);
}

#[test]
fn an_attack_goes_on_after_a_forced_block_that_threatens_nothing() {
    let moves = "g2 g4 b1 j8 h2 c5 i5 j6 e8 i2 e6 f8 f3 h9 f1 i3 h3 e2 g3 e1 c4 j7 j9";
    let position = position(Size::new(10, 9).unwrap(), Rule::Renju, moves);
    let proof = check_proof(&position, 100_000).unwrap();
    assert_eq!(proof.verdict, Verdict::Loss);
}

#[test]
fn mirrored_positions_get_the_same_verdict_from_any_budget() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    let mut proven = 0;
    for _ in 0..40 {
        let position = huddle(Rule::Renju, &mut random);
        for nodes in [300, 5000, 9000] {
            let outcome = |position: &Position| {
                let proof = solve(position, Budget::nodes(nodes), &Cancel::new()).unwrap();
                let Proof { verdict, line } = proof?;
                let (&five, before) = line.split_last().unwrap();
                let play = |position, &point| after(&position, point);
                let last = before.iter().fold(position.clone(), play);
                assert!(last.wins(five, last.turn));
                Some((verdict, line.len()))
            };
            let expected = outcome(&position);
            proven += usize::from(expected.is_some());
            for symmetry in Symmetry::all(position.variant.size) {
                assert_eq!(outcome(&position.transformed(symmetry)), expected);
            }
        }
    }
    assert!(proven >= 20, "{proven}");
}

#[test]
fn a_threat_that_is_hard_to_see_is_looked_for_again() {
    let moves = "l4 m11 m12 j5 k13 e4 k12 g4 d12 m7 l8 e9 h8 g7 k5 i3 f6 d7 h11 j4 k6 k8 f12 g8 \
                 g6 j11 i11 k3 i8 h13 e8 m13 l9 h12 l13 h10 c3 m10 m4 l11 e7";
    let position = position(Size::STANDARD, Rule::Renju, moves);
    let mut graph = Graph::new(&position, Color::Black, Attack::Threats);
    let id = graph.node(Color::White);
    assert!(graph.nodes[id].fours.is_empty());
    graph.take_up(id);
    let mut after_pass = position.clone();
    after_pass.turn = Color::Black;
    check_fours(&after_pass, &graph.nodes[id].fours);
}

#[test]
fn after_enough_work_the_attacker_has_every_legal_move_once() {
    let position = position(Size::STANDARD, Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7");
    let mut graph = Graph::new(&position, Color::Black, Attack::Threats);
    let id = graph.node(Color::Black);
    let moves = |graph: &Graph| {
        let edges = graph.nodes[id].edges.clone();
        let mut spots: Vec<u16> = edges.map(|edge| graph.edges[edge as usize].spot).collect();
        spots.sort();
        let points = spots.into_iter().map(|spot| point(spot.into()));
        points.collect::<Vec<Point>>()
    };
    graph.note_work(id, 100);
    assert!(moves(&graph).len() < 60);
    graph.note_work(id, 100_000);
    assert_eq!(moves(&graph), legal_moves(&position));
}

#[test]
fn a_line_has_no_counter_four_that_only_delays() {
    // White could put off the loss with c1 or d1, beside the three stones in the corner.
    let moves = "h8 a1 i8 b1 j9 e1 j10 o15 j8";
    let proof = proof_of(moves, Rule::Freestyle).unwrap();
    assert_eq!(proof.verdict, Verdict::Loss);
    assert_eq!(proof.line.len(), 4, "{}", proof.written_line());
}

#[test]
fn the_rest_of_the_budget_shortens_a_win() {
    let position = position(Size::STANDARD, Rule::Renju, "h8 g8 j8 g6 j7 f7 i7 j10");
    assert!(check_proof(&position, 400_000).unwrap().line.len() <= 13);
}

#[test]
fn a_loss_lasts_as_long_as_the_win_after_a_defence() {
    let lost = position(Size::STANDARD, Rule::Renju, "h8 f10 j6 j9 i6 j10 j8 f6 i5");
    let plies = |position: &Position| {
        let proof = solve(position, Budget::nodes(1_000_000), &Cancel::new());
        proof.unwrap().unwrap().line.len()
    };
    let loss = plies(&lost);
    for defence in Point::list("h4 h10 i8 k7").unwrap() {
        assert!(plies(&after(&lost, defence)) < loss, "{defence}");
    }
}

#[test]
fn a_win_that_is_seen_at_once_needs_no_budget() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut seen = 0;
    for _ in 0..60 {
        let position = huddle(Rule::Freestyle, &mut random);
        let mut graph = Graph::new(&position, position.turn, Attack::Threats);
        let root = graph.node(position.turn);
        if graph.nodes[root].numbers.proof == 0 {
            seen += 1;
            assert!(check_proof(&position, 1).is_some());
        }
    }
    assert!(seen >= 5, "{seen}");
}
