//! Reads and replays arbitrary bytes. `FORMAT` names one parser; without it the bytes are a whole
//! input, so that sniffing and archives are fuzzed too.
#![no_main]

use std::ops::ControlFlow;

use gobang_scn::{Found, Inputs, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default().with_variations(bytes.len().is_multiple_of(2));
    if let Ok(format) = std::env::var("FORMAT") {
        options = options.with_format(&format).expect("FORMAT names a format");
    }
    let inputs = Inputs::from_bytes("input", bytes).with_options(options);
    inputs.with_positions().read(|found| {
        if let Found::Game(chosen) = &found {
            std::hint::black_box((chosen.game.id(), chosen.game.to_sgf()));
        }
        std::hint::black_box(found.problems());
        ControlFlow::Continue(())
    });
});
