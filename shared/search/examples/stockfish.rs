//! Plays the top chess level against Stockfish, held to a rating and to 0.1 s a move.
//!
//! `cargo run --release -p boardroom-search --example stockfish -- PATH ELO GAMES SEED`

use std::error::Error;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::time::Instant;

use boardroom_rules::chess::{Chess, Move};
use boardroom_rules::{Game, RuleSet};
use boardroom_search::bench::{Series, Tally, all_cores, play_match};
use boardroom_search::{
    Analysis, BotMove, Engine, Engines, Level, Player, Query, Random, SearchError, StandIn,
};

const MOVE_TIME_MS: u32 = 100;
const PLIES_BETWEEN_TIMINGS: usize = 19;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, elo, games, seed] = &arguments[..] else {
        return Err("arguments: PATH ELO GAMES SEED".into());
    };
    let (threads, elo) = (all_cores(), elo.parse()?);
    let opponents = (0..threads).map(|_| Opponent::start(path, elo)).collect::<Result<_, _>>()?;
    let engines = Engines::default().with_stand_in(Opponents(Mutex::new(opponents)));
    let engine = engines.find(Chess::ID).ok_or("no chess engine")?;
    let (games, seed) = (games.parse()?, seed.parse()?);
    let series = Series { engine, rules: &RuleSet::new(), games, seed, threads, on_game: &|| () };
    let (top, stockfish) = (Chess::LEVELS.len(), Chess::LEVELS.len() + 1);
    let games = play_match(&series, Player::Level(top), Player::Level(stockfish))?;
    println!("level {top} against Stockfish at {elo}: {}", Tally::of(&games));

    // Our level is a number of nodes, so show that it took no more time than Stockfish had.
    let (start, mut timed) = (Instant::now(), 0);
    for game in &games {
        for ply in (0..game.line.moves.len()).step_by(PLIES_BETWEEN_TIMINGS) {
            engine.choose(&game.line.prefix(ply), Player::Level(top), seed, 1)?;
            timed += 1;
        }
    }
    println!("level {top} takes {:.0?} a move, over {timed} positions", start.elapsed() / timed);
    Ok(())
}

/// One for each thread.
struct Opponents(Mutex<Vec<Opponent>>);

impl StandIn<Chess> for Opponents {
    fn level(&self) -> Level {
        Level { name: "Stockfish", description: "Held to a rating.", match_range: None }
    }

    fn analyze(&self, game: &Chess, query: &Query<Move>) -> Result<Analysis<Move>, SearchError> {
        Ok(game.analyze(query))
    }

    fn bot_move(&self, game: &Chess, _: &mut Random) -> Result<BotMove<Move>, SearchError> {
        let idle = || self.0.lock().expect("no thread panics with the lock");
        let mut opponent = idle().pop().expect("there is one for each thread");
        let answer = opponent.best_move(game);
        idle().push(opponent);
        let text = answer.map_err(|error| SearchError::StandIn(error.to_string()))?;
        Ok(BotMove { mv: game.parse(&text)?, win_rate: None })
    }
}

/// It exits when its input closes.
struct Opponent {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Opponent {
    fn start(path: &str, elo: u32) -> io::Result<Self> {
        let mut process =
            Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut opponent = Self { process, output };
        opponent.ask("uci", "uciok")?;
        let limit = "setoption name UCI_LimitStrength value true";
        opponent
            .ask(&format!("{limit}\nsetoption name UCI_Elo value {elo}\nisready"), "readyok")?;
        Ok(opponent)
    }

    fn best_move(&mut self, game: &Chess) -> io::Result<String> {
        let go = format!("{}\ngo movetime {MOVE_TIME_MS}", game.uci_position());
        Ok(self.ask(&go, "bestmove")?.split_whitespace().nth(1).unwrap_or_default().into())
    }

    fn ask(&mut self, commands: &str, answer: &str) -> io::Result<String> {
        writeln!(self.process.stdin.as_ref().expect("it is piped"), "{commands}")?;
        let is_answer =
            |line: &io::Result<String>| line.as_ref().map_or(true, |it| it.starts_with(answer));
        (&mut self.output)
            .lines()
            .find(is_answer)
            .unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
    }
}
