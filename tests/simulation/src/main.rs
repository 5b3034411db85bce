//! `boardroom-simulation FIRST_SEED COUNT`

use std::process::ExitCode;

use boardroom_simulation::{Summary, simulate_all};

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[first, count]) = numbers.as_deref() else {
        eprintln!("usage: boardroom-simulation FIRST_SEED COUNT");
        return ExitCode::FAILURE;
    };
    let (mut total, mut failures) = (Summary::default(), 0);
    for (seed, outcome) in simulate_all(first..first.saturating_add(count), None) {
        match outcome {
            Ok(summary) => total.add(&summary),
            Err(fault) => {
                failures += 1;
                println!("seed {seed}: {fault}");
            }
        }
    }
    println!("{failures} of {count} seeds failed; the others had {total:?}");
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
