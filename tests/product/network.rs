//! The network's tree, through the commands.

use std::fs;

use crate::home::{Home, ROOT, column};

const NETWORK: &str = "--eval network --plot none";

#[test]
fn m_is_a_chance_and_the_counts_follow_it() {
    let home = Home::new();
    home.run(&format!("analyze fixtures {NETWORK} --margins 10"));
    let mut forced = 0;
    for row in home.table("out/plies.csv") {
        let m: i32 = row["m"].parse().unwrap();
        let chance: f64 = row["win_chance"].parse().unwrap();
        if m.abs() == 1_000_000 {
            forced += 1;
            assert_eq!(chance > 0.5, m > 0, "{row:?}");
        } else {
            assert!((1..=99).contains(&m), "{row:?}");
        }
        for threshold in [50, 70, 90] {
            assert_eq!(row[&format!("scn_{threshold}")] == "0", m >= threshold);
        }
        assert!(row["rise_10"] != "0" && row["fall_10"] != "0");
        assert!(row["situation"] != "attacking" || m >= 90);
    }
    assert!(forced > 12);
}

#[test]
fn threads_caches_and_a_network_file_change_no_row() {
    let home = Home::new();
    let weights = fs::read(format!("{ROOT}/evaluations/network.bin")).unwrap();
    home.write("kept.bin", &weights);
    let rows = |flags: &str| {
        home.run(&format!("analyze fixtures --limit 3 --plot none {flags}"));
        let run: serde_json::Value = serde_json::from_str(&home.text("out/run.json")).unwrap();
        let settings = &run["settings"];
        assert_eq!(settings["widths"], serde_json::json!([8, 6, 4, 3]));
        (
            home.text("out/plies.csv"),
            settings["eval_fingerprint"].clone(),
        )
    };
    let usual = rows("--eval network --threads 2");
    assert_eq!(usual, rows("--eval kept.bin --threads 1 --hash 0"));

    // Format 1 holds a smaller network, and no checksum.
    let header = b"gobang-scn network, format 1\n";
    let other = [header, &weights[header.len()..][..8 * 68_801]].concat();
    home.write("other.bin", other);
    let changed = rows("--eval other.bin");
    assert!(changed.0 != usual.0 && changed.1 != usual.1);
    let explained = home.run("explain out --ply 3");
    assert!(explained.out.contains("the network's tree") && explained.err.is_empty());
    std::fs::remove_file(home.path("out/run-network.bin")).unwrap();
    assert!(home.run("explain out --ply 3").err.contains("network-"));

    home.write("short.bin", &weights[..1000]);
    home.fails("analyze fixtures --eval short.bin", 2, "is damaged");
}

#[test]
fn settings_that_mean_nothing_there_are_refused() {
    let home = Home::with("game", "h8 h9 i9");
    for (flags, cause) in [
        (
            "--thresholds 8000",
            "--thresholds: 8000 is not from 1 to 100",
        ),
        ("--margins 1000", "per cent"),
        ("--radius 2", "--radius: it does not apply"),
        ("--enemy-weight 1", "--enemy-weight: it does not apply"),
        ("--widths 0", "each from 1 to 30"),
        ("--widths 3,3,3 --depth 2", "there are 3"),
        ("--widths 30 --depth 8", "leaves"),
        ("--rule capture", "the network knows five in a row"),
        ("--k 4", "the network knows five in a row"),
    ] {
        home.fails(&format!("analyze game {NETWORK} {flags}"), 2, cause);
    }
    home.fails("analyze game --widths 3", 2, "add --eval network");
    assert!(!home.path("out/plies.csv").exists());
}

#[test]
fn a_win_in_the_tree_is_not_shown_as_a_proof_and_saved_results_repeat_their_search() {
    let home = Home::with("game", "h8 a1 i8 a3 j8 a5 k8");
    let printed = home
        .run(&format!("analyze game {NETWORK} --widths 4,2"))
        .out;
    assert!(
        printed.contains(">99%") && !printed.contains(" win "),
        "{printed}"
    );
    let explained = home.run("explain out --ply 3").out;
    assert!(
        explained.contains("the network's tree, widths 4,2"),
        "{explained}"
    );
    let m = &home.table("out/plies.csv")[2]["m"];
    assert!(explained.contains(&format!("M is {m}%")), "{explained}");
    assert!(
        home.run("analyze game --plot none")
            .err
            .contains("--eval network")
    );
}

#[test]
fn a_sweep_runs_the_network_once_for_all_radii() {
    let home = Home::new();
    home.run("compare fixtures --eval paper,network --radius 1,2 --depth 2 --plot none -o sweep");
    let runs = home.table("sweep/sweep.csv");
    assert_eq!(column(&runs, "eval"), ["paper", "network", "paper"]);
    assert_eq!(column(&runs, "radius"), ["1", "", "2"]);
    home.run(&format!("compare fixtures {NETWORK} --depth 1,3 -o depths"));
    assert_eq!(home.table("depths/deepening.csv")[0]["change"], "20");
    home.run("explain depths/depth-1 --ply 3");
    home.fails(
        "compare depths/depth-1 depths/depth-3 --change 3000",
        2,
        "per cent",
    );
}

#[test]
fn the_win_chance_is_on_the_side_of_every_proof() {
    let home = Home::new();
    home.run("analyze fixtures --prove --proof-nodes 300 --plot none");
    let mut rows = home.table("out/plies.csv");
    rows.retain(|row| !row["proof"].is_empty());
    assert!(rows.len() > 50);
    for row in rows {
        let chance: f64 = row["win_chance"].parse().unwrap();
        assert_eq!(chance > 0.5, row["proof"] == "win", "{row:?}");
    }
}
