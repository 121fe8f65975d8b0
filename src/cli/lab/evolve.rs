//! `lab evolve`.

use serde_json::json;

use super::flags::OutputFlags;
use crate::cli::Done;
use crate::cli::flags::ThreadFlags;
use crate::lab::{Generation, evolve};
use crate::render::fitness_curve;
use crate::study::rounded;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The strategies in each generation
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=10_000))]
    population: u16,
    /// Stop after so many, if no champion is unbeatable before
    #[arg(long, default_value_t = 5000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    generations: u32,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1, value_name = "S")]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let stage = args.output.stage()?;
    let (strategy, place, history) = evolve(args.population.into(), args.generations, args.seed);
    let rows = (1..).zip(&history).map(|(number, Generation { best_fitness, mean_fitness, lines })| {
        json!({
            "generation": number, "best_fitness": rounded(*best_fitness), "mean_fitness": rounded(*mean_fitness),
            "lost_as_x": lines[0][0], "lost_as_o": lines[1][0],
        })
    });
    stage.write_table("fitness.csv", rows)?;
    stage.write("strategy.json", strategy.to_json().as_bytes())?;
    args.output.draw(
        &stage,
        "fitness",
        &fitness_curve(&history, format!("Population {}, seed {}.", args.population, args.seed)),
    )?;
    let [[lost_as_x, as_x], [lost_as_o, as_o]] = history[place].lines;
    let text = format!(
        "The best strategy is from generation {} of {}. Against every reply it loses {lost_as_x} of {as_x} lines as X and {lost_as_o} of {as_o} as O.\n{}\n",
        place + 1,
        history.len(),
        if history[place].lost_lines() == 0 {
            "No opponent can beat it."
        } else {
            "More --generations or another --seed may do better."
        }
    );
    args.output.publish(stage, &["fitness"], &text)
}
