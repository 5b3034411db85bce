//! Plies and their notation.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::IllegalMove;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `d2`
    Place(Point),
    /// `d2-d3`: a slide or a flight.
    Shift { from: Point, to: Point },
    /// `xa1`
    Remove(Point),
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = match *self {
            Self::Place(to) => to,
            Self::Shift { from, to } => {
                formatter.write_str(from.name())?;
                formatter.write_str("-")?;
                to
            }
            Self::Remove(point) => {
                formatter.write_str("x")?;
                point
            }
        };
        formatter.write_str(last.name())
    }
}

/// Reads the notation alone; [`crate::Game::parse`] also checks the move against a position.
impl FromStr for Move {
    type Err = IllegalMove;

    fn from_str(text: &str) -> Result<Self, IllegalMove> {
        match *text.as_bytes() {
            [file, rank] => Ok(Self::Place(point([file, rank])?)),
            [b'x' | b'X', file, rank] => Ok(Self::Remove(point([file, rank])?)),
            [from_file, from_rank, b'-', file, rank] => {
                Ok(Self::Shift { from: point([from_file, from_rank])?, to: point([file, rank])? })
            }
            _ => Err(unreadable()),
        }
    }
}

fn point(name: [u8; 2]) -> Result<Point, IllegalMove> {
    Point::from_name(&name).ok_or_else(|| match name {
        [file, rank] if file.is_ascii_alphabetic() && rank.is_ascii_digit() => {
            let (file, rank) = (char::from(file.to_ascii_lowercase()), char::from(rank));
            IllegalMove::new(format!("{file}{rank} is not a point on the board"))
        }
        _ => unreadable(),
    })
}

fn unreadable() -> IllegalMove {
    IllegalMove::new("write a move as d2 (place), d2-d3 (move) or xa1 (remove)")
}
