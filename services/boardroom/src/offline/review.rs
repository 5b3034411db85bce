//! `boardroom review`

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;
use boardroom_engine::answers;
use boardroom_protocol::Seat;
use boardroom_protocol::http::{self, MarkKind};
use boardroom_protocol::jobs::HelpUsed;
use boardroom_rules::record::{MAX_FILE_BYTES, Record};
use boardroom_rules::{GameEntry, Side};
use boardroom_search::bench::in_parallel;
use boardroom_search::{AnyEngine, SearchError};
use indicatif::ProgressBar;

use super::options::{Search, game};
use super::terminal::progress_bar;

/// Games are reviewed in batches, so that a long file's first results come early.
const BATCH_PER_THREAD: usize = 4;

#[derive(clap::Args)]
pub struct Review {
    #[arg(value_parser = game(), ignore_case = true)]
    game: &'static GameEntry,
    /// A file of one or more games, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    search: Search,
}

impl Review {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let cannot_read = || format!("cannot read {}", self.file.display());
        let bytes = read(&self.file).with_context(cannot_read)?;
        let records = self.game.read_records(&bytes).with_context(cannot_read)?;
        let bar = progress_bar(records.iter().map(plies).sum(), "plies");
        let (threads, mut number) = (self.search.threads(), 0);
        self.search.with_engine(self.game, |engine| {
            for batch in records.chunks(threads * BATCH_PER_THREAD) {
                let reviews =
                    in_parallel(batch.len(), threads, |at| review(engine, &batch[at], &bar))?;
                for (record, review) in batch.iter().zip(reviews) {
                    number += 1;
                    bar.suspend(|| match self.search.json {
                        true => writeln!(out, "{}", serde_json::to_string(&review)?),
                        false => describe(number, record, &review, out),
                    })?;
                }
            }
            Ok(())
        })
    }
}

/// Reads one byte past the limit on records, which is enough to have the file refused.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn plies(record: &Record) -> u64 {
    record.line.moves.len() as u64
}

fn review(
    engine: &dyn AnyEngine,
    record: &Record,
    bar: &ProgressBar,
) -> Result<http::Review, SearchError> {
    let mut shown = 0;
    let found = engine.review(&record.line, &mut |done| {
        let reached = (done * plies(record) as f64) as u64;
        bar.inc(reached - shown);
        shown = reached;
        ControlFlow::Continue(())
    })?;
    bar.inc(plies(record) - shown);
    Ok(answers::review(found, Seat::ZERO, &Side::BOTH.map(|side| help(record, side))))
}

/// A record has the levels that were held, but not the hints or warnings that were served.
fn help(record: &Record, side: Side) -> HelpUsed {
    let name = format!("help.{}", side.index());
    let changes = record.rule_log.iter().filter_map(|entry| entry.changes.get(&name));
    let later = changes.filter_map(|(_, to)| u8::try_from(to.as_u64()?).ok());
    let levels = [record.help[side.index()]].into_iter().chain(later).collect();
    HelpUsed { levels, ..HelpUsed::default() }
}

fn describe(
    number: usize,
    record: &Record,
    review: &http::Review,
    out: &mut impl Write,
) -> io::Result<()> {
    let names = Side::BOTH.map(|side| match &record.players[side.index()] {
        Some(name) => name.replace(char::is_control, " "),
        None => ["First player", "Second player"][side.index()].into(),
    });
    let [first, second] = &names;
    writeln!(out, "Game {number}: {first} – {second}, {} plies", review.moves.len())?;
    match review.marks.len() {
        0 => writeln!(out, "  No move is marked.")?,
        _ => writeln!(out, "   ply  move       mark           better     chance of {first}")?,
    }
    for mark in &review.marks {
        let ply = mark.ply as usize;
        let kind = match mark.kind {
            MarkKind::Inaccuracy => "inaccuracy",
            MarkKind::Mistake => "mistake",
            MarkKind::TurningPoint => "turning point",
        };
        let (played, best) = (&review.moves[ply - 1], &mark.best);
        let (before, after) = (100.0 * review.chances[ply - 1], 100.0 * review.chances[ply]);
        writeln!(out, "{ply:6}  {played:10} {kind:14} {best:10} {before:3.0}% → {after:3.0}%")?;
    }
    for (name, seat) in names.iter().zip(&review.seats) {
        let (accuracy, matches, choices) = (100.0 * seat.accuracy, seat.matches, seat.choices);
        write!(out, "  {name}: accuracy {accuracy:.0}%, ")?;
        writeln!(out, "the engine's move at {matches} of {choices} real choices")?;
        if let Some(rates) = review.error_rates.filter(|_| seat.beyond_level) {
            let (engine, weak) = (100.0 * rates.engine_flagged, 100.0 * rates.weak_bot_flagged);
            writeln!(
                out,
                "    That is unusually many, which is no proof of help. An engine gets this note \
                 in {engine:.0}% of its games, and a weak bot in {weak:.1}%."
            )?;
        }
    }
    writeln!(out)
}
