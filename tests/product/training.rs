//! `train`.

use crate::home::Home;

const TRAIN: &str = "train fixtures --games 4 --nodes 50 --positions 1000 --pairs 2";

#[test]
fn training_goes_on_from_its_folder_and_repeats_on_any_threads() {
    let home = Home::new();
    let told = home
        .run(&format!("{TRAIN} --rounds 2 --threads 1 -o whole"))
        .err;
    assert!(told.contains("Round 2: "), "{told}");
    home.run(&format!("{TRAIN} --threads 3 -o parts"));
    home.run(&format!("{TRAIN} --threads 3 -o parts"));
    assert!(home.files("parts") == home.files("whole") && home.files("parts").len() == 3);

    home.edit("parts/round-1.json", "\"format\":1", "\"format\":2");
    home.fails(&format!("{TRAIN} -o parts"), 1, "not a round of format 1");
    home.write("parts/network.bin", "weights");
    home.fails(&format!("{TRAIN} -o parts"), 1, "not a whole network");
}
