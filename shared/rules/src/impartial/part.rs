//! One part of a sum: a heap of stones, or a piece that moves towards a1.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const MAX_HEAP: u16 = 1000;
pub const BOARD_WIDTH: u16 = 16;

/// A part as rules and positions write it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Part {
    Nim { size: i64 },
    Subtraction { size: i64, take: Vec<i64> },
    Rook { square: Square },
    Queen { square: Square },
}

/// How a part moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Nim,
    /// The numbers of stones that may be taken: at least one, rising, without repeats.
    Subtraction(Vec<u16>),
    Rook,
    Queen,
}

/// Where a part stands: a heap's size, or a [`Square`]'s number. Every move lowers it.
pub type Spot = u16;

/// A square from a1 to p16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Square(Spot);

impl Part {
    pub(super) fn checked(&self) -> Result<(Kind, Spot), String> {
        let heap = |size: i64| {
            let allowed = u16::try_from(size).ok().filter(|&size| size <= MAX_HEAP);
            allowed.ok_or_else(|| format!("a heap's size is 0 to {MAX_HEAP}, not {size}"))
        };
        Ok(match self {
            Self::Nim { size } => (Kind::Nim, heap(*size)?),
            Self::Subtraction { size, take } => (Kind::Subtraction(amounts(take)?), heap(*size)?),
            Self::Rook { square } => (Kind::Rook, square.0),
            Self::Queen { square } => (Kind::Queen, square.0),
        })
    }
}

fn amounts(take: &[i64]) -> Result<Vec<u16>, String> {
    if !(1..=MAX_HEAP.into()).contains(&take.len()) {
        return Err(format!("take must list 1 to {MAX_HEAP} numbers, not {}", take.len()));
    }
    if let Some(wrong) = take.iter().find(|&amount| !(1..=MAX_HEAP.into()).contains(amount)) {
        return Err(format!("each number in take is 1 to {MAX_HEAP}, not {wrong}"));
    }
    let mut amounts: Vec<u16> = take.iter().map(|&amount| amount as u16).collect();
    amounts.sort_unstable();
    amounts.dedup();
    Ok(amounts)
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Nim => "nim",
            Self::Subtraction(_) => "subtraction",
            Self::Rook => "rook",
            Self::Queen => "queen",
        }
    }

    pub fn is_board(&self) -> bool {
        matches!(self, Self::Rook | Self::Queen)
    }

    pub fn can_move(&self, from: Spot) -> bool {
        match self {
            Self::Subtraction(take) => from >= take[0],
            _ => from > 0,
        }
    }

    /// Visits each spot that one move reaches, the shortest move in each direction first.
    #[inline]
    pub fn for_each_option(&self, from: Spot, mut visit: impl FnMut(Spot)) {
        let mut slide = |step, room| (1..=room).for_each(|count| visit(from - count * step));
        let (file, rank) = (Square(from).file(), Square(from).rank());
        match self {
            Self::Nim => slide(1, from),
            Self::Subtraction(take) => {
                take.iter().map_while(|&amount| from.checked_sub(amount)).for_each(visit);
            }
            Self::Rook | Self::Queen => {
                slide(1, file);
                slide(BOARD_WIDTH, rank);
                if *self == Self::Queen {
                    slide(BOARD_WIDTH + 1, file.min(rank));
                }
            }
        }
    }

    pub(super) fn part_at(&self, spot: Spot) -> Part {
        match self {
            Self::Nim => Part::Nim { size: spot.into() },
            Self::Subtraction(take) => {
                let take = take.iter().map(|&amount| amount.into()).collect();
                Part::Subtraction { size: spot.into(), take }
            }
            Self::Rook => Part::Rook { square: Square(spot) },
            Self::Queen => Part::Queen { square: Square(spot) },
        }
    }

    pub(super) fn read_spot(&self, text: &str) -> Result<Spot, String> {
        if self.is_board() {
            let square = Square::read(text).ok_or("a piece moves between squares from a1 to p16");
            Ok(square?.0)
        } else {
            Ok(read_number(text).ok_or("a heap's move gives its size before and after")?)
        }
    }

    /// Says why a part that stands `at` cannot go `from` one spot `to` another.
    pub(super) fn check_move(&self, at: Spot, from: Spot, to: Spot) -> Result<(), String> {
        let mut reached = false;
        self.for_each_option(at, |option| reached |= option == to);
        Err(match self {
            _ if from == at && reached => return Ok(()),
            Self::Rook | Self::Queen if from != at => {
                format!("the {} stands on {}", self.name(), Square(at))
            }
            _ if from != at => format!("the heap's size is {at}"),
            Self::Rook => "a rook moves left or down".to_owned(),
            Self::Queen => "a queen moves left, down, or diagonally left and down".to_owned(),
            _ if to >= from => "a move takes at least one stone".to_owned(),
            _ => format!("{} is not among the numbers that may be taken", from - to),
        })
    }
}

impl Square {
    /// Files and ranks count from 0.
    pub const fn new(file: u16, rank: u16) -> Self {
        assert!(file < BOARD_WIDTH && rank < BOARD_WIDTH);
        Self(rank * BOARD_WIDTH + file)
    }

    /// The square on which a rook or queen at `spot` stands.
    pub const fn of(spot: Spot) -> Self {
        Self::new(spot % BOARD_WIDTH, spot / BOARD_WIDTH)
    }

    pub const fn spot(self) -> Spot {
        self.0
    }

    pub const fn file(self) -> u16 {
        self.0 % BOARD_WIDTH
    }

    pub const fn rank(self) -> u16 {
        self.0 / BOARD_WIDTH
    }

    fn read(text: &str) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1)?;
        let file = u16::from(letter.as_bytes()[0].to_ascii_lowercase().wrapping_sub(b'a'));
        let rank = read_number(digits)?.wrapping_sub(1);
        (file < BOARD_WIDTH && rank < BOARD_WIDTH).then(|| Self::new(file, rank))
    }
}

impl TryFrom<String> for Square {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).ok_or_else(|| {
            let start: String = text.chars().take(12).collect();
            format!("a square is a1 to p16, not {start:?}")
        })
    }
}

impl From<Square> for String {
    fn from(square: Square) -> Self {
        square.to_string()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file() as u8), self.rank() + 1)
    }
}

/// Digits only: `str::parse` would also take a plus sign.
pub(super) fn read_number(text: &str) -> Option<u16> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
