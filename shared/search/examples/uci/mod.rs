//! Just enough UCI to work with an engine that is trusted to behave.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use boardroom_rules::chess::Chess;

/// It exits when its input closes.
pub struct Uci {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Uci {
    /// `setup` is a line of commands, or several.
    pub fn start(path: &str, setup: &str) -> io::Result<Self> {
        let mut process =
            Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut engine = Self { process, output };
        engine.ask("uci", "uciok")?;
        engine.ask(&format!("{setup}\nisready"), "readyok")?;
        Ok(engine)
    }

    /// The best move, and the last line that was printed before it.
    pub fn go(&mut self, game: &Chess, limit: &str) -> io::Result<(String, String)> {
        let (answer, before) =
            self.ask(&format!("{}\ngo {limit}", game.uci_position()), "bestmove")?;
        Ok((answer.split_whitespace().nth(1).unwrap_or_default().into(), before))
    }

    fn ask(&mut self, commands: &str, answer: &str) -> io::Result<(String, String)> {
        let mut input = self.process.stdin.as_ref().expect("it is piped");
        input.write_all(format!("{commands}\n").as_bytes())?;
        let mut before = String::new();
        for line in (&mut self.output).lines() {
            match line? {
                line if line.starts_with(answer) => return Ok((line, before)),
                line => before = line,
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
