//! Reading a code. Each page is its field's difference from the last, a piece with flags, and a comment.

use super::link::{self, FumenError, MAX_PAGES};
use super::page::{COLUMNS, PIECES, Page, ROWS, anchor_offset};
use super::quiz::Quiz;
use crate::{Board, Cell, MODERN, Pose};

/// The field from its top left, and then the row under the floor that a page may raise.
const CELLS: usize = (ROWS + 1) * COLUMNS;
/// A cell's number is 0 if it is empty, this for garbage, and between them for a piece.
const GARBAGE: u8 = 8;
/// Differences are stored with this added.
const NO_CHANGE: usize = 8;

const RAISES: usize = 1;
const MIRRORS: usize = 2;
const HAS_COMMENT: usize = 8;
const DOES_NOT_LOCK: usize = 16;

/// The pages of the code in a text, which may be a link. There is at least one.
pub fn read(text: &str) -> Result<Vec<Page>, FumenError> {
    let digits = link::digits(text)?;
    let mut reader = Reader {
        digits: &digits,
        page_number: 0,
        cells: [0; CELLS],
        unchanged_fields: 0,
        comment: String::new(),
        quiz: None,
    };
    let mut pages = Vec::new();
    while !reader.digits.is_empty() {
        if pages.len() == MAX_PAGES {
            return Err(FumenError::TooManyPages);
        }
        pages.push(reader.page()?);
    }
    Ok(pages)
}

struct Reader<'a> {
    digits: &'a [u8],
    page_number: usize,
    cells: [u8; CELLS],
    /// How many more pages store no difference.
    unchanged_fields: usize,
    /// While there is a quiz, this is what follows it.
    comment: String,
    quiz: Option<Quiz>,
}

impl Reader<'_> {
    /// A number of some digits, the lowest first.
    fn number(&mut self, length: usize) -> Result<usize, FumenError> {
        let (digits, rest) = self
            .digits
            .split_at_checked(length)
            .ok_or(FumenError::CutOff(self.page_number))?;
        self.digits = rest;
        Ok(digits
            .iter()
            .rfold(0, |number, digit| number * 64 + usize::from(*digit)))
    }

    fn damaged(&self, cause: &'static str) -> FumenError {
        FumenError::Damaged(self.page_number, cause)
    }

    fn page(&mut self) -> Result<Page, FumenError> {
        self.page_number += 1;
        self.read_field()?;
        let action = self.number(3)?;
        let piece = self.piece(action % (32 * CELLS))?;
        let flags = action / (32 * CELLS);
        if flags & HAS_COMMENT != 0 {
            let comment = self.read_comment()?;
            self.set_comment(&comment);
        }
        let mut page = Page {
            piece,
            locks: flags & DOES_NOT_LOCK == 0,
            quiz: self.quiz.clone(),
            ..Page::new(self.board())
        };
        if page.quiz.is_none() {
            page.comment.clone_from(&self.comment);
        }
        if page.locks {
            self.lock(piece, flags);
        }
        Ok(page)
    }

    /// Differences come in runs of cells.
    fn read_field(&mut self) -> Result<(), FumenError> {
        if self.unchanged_fields > 0 {
            self.unchanged_fields -= 1;
            return Ok(());
        }
        let mut start = 0;
        while start < CELLS {
            let run = self.number(2)?;
            let difference = run / CELLS;
            let length = run % CELLS + 1;
            if start + length > CELLS {
                return Err(self.damaged("its field has too many cells"));
            }
            for index in start..start + length {
                let cell = (usize::from(self.cells[index]) + difference).wrapping_sub(NO_CHANGE);
                if cell > GARBAGE.into() {
                    return Err(self.damaged("a cell has no colour"));
                }
                self.cells[index] = cell as u8;
            }
            if difference == NO_CHANGE && length == CELLS {
                self.unchanged_fields = self.number(1)?;
            }
            start += length;
        }
        Ok(())
    }

    fn piece(&self, number: usize) -> Result<Option<Pose>, FumenError> {
        let Some(index) = (number % 8).checked_sub(1) else {
            return Ok(None);
        };
        let piece = PIECES[index];
        let turns = [2, 1, 0, 3][number / 8 % 4];
        let place = number / 32;
        let (right, up) = anchor_offset(piece, turns);
        let pose = Pose {
            piece,
            turns,
            x: (place % COLUMNS) as i8 - right,
            y: ROWS as i8 - 1 - (place / COLUMNS) as i8 - up,
        };
        let is_inside = |(x, y)| (0..COLUMNS as i8).contains(&x) && (0..ROWS as i8).contains(&y);
        if !MODERN.cells(pose).into_iter().all(is_inside) {
            return Err(self.damaged("its piece is outside the field"));
        }
        Ok(Some(pose))
    }

    /// Five digits hold four printable characters.
    fn read_comment(&mut self) -> Result<String, FumenError> {
        let length = self.number(2)?;
        let mut escaped = Vec::new();
        while escaped.len() < length {
            let mut letters = self.number(5)?;
            for _ in 0..4 {
                escaped.push(b' ' + (letters % 96) as u8);
                letters /= 96;
            }
        }
        Ok(unescape(&escaped[..length]))
    }

    fn set_comment(&mut self, comment: &str) {
        self.quiz = None;
        let mut rest = comment;
        while self.quiz.is_none()
            && let Some((quiz, after)) = Quiz::parse(rest)
        {
            rest = after;
            if !quiz.is_empty() {
                self.quiz = Some(quiz);
            }
        }
        self.comment = rest.into();
    }

    fn board(&self) -> Board {
        let mut board = Board::empty(&MODERN);
        for (index, &number) in self.cells[..ROWS * COLUMNS].iter().enumerate() {
            let cell = match number {
                0 => continue,
                GARBAGE => Cell::Garbage,
                _ => Cell::Of(PIECES[usize::from(number) - 1]),
            };
            board.set(index % COLUMNS, ROWS - 1 - index / COLUMNS, Some(cell));
        }
        board
    }

    /// Leaves the field and the quiz as the next page finds them.
    fn lock(&mut self, piece: Option<Pose>, flags: usize) {
        if let Some(pose) = piece {
            let number = PIECES.iter().take_while(|other| **other != pose.piece);
            let number = number.count() as u8 + 1;
            for (x, y) in MODERN.cells(pose) {
                self.cells[(ROWS - 1 - y as usize) * COLUMNS + x as usize] = number;
            }
            self.spend(pose);
        }
        for start in (0..ROWS * COLUMNS).step_by(COLUMNS) {
            if !self.cells[start..start + COLUMNS].contains(&0) {
                self.cells.copy_within(..start, COLUMNS);
                self.cells[..COLUMNS].fill(0);
            }
        }
        if flags & RAISES != 0 {
            self.cells.copy_within(COLUMNS.., 0);
            self.cells[ROWS * COLUMNS..].fill(0);
        }
        if flags & MIRRORS != 0 {
            for row in self.cells[..ROWS * COLUMNS].chunks_mut(COLUMNS) {
                row.reverse();
            }
        }
    }

    fn spend(&mut self, pose: Pose) {
        let Some(quiz) = &mut self.quiz else {
            return;
        };
        quiz.spend(pose.piece);
        if quiz.is_empty() {
            let rest = std::mem::take(&mut self.comment);
            self.set_comment(&rest);
        }
    }
}

/// Undoes JavaScript's `escape`, which writes UTF-16 as `%XX` and `%uXXXX`.
fn unescape(mut escaped: &[u8]) -> String {
    let hex = |digits: &[u8]| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
    let mut units = Vec::new();
    while let Some(&first) = escaped.first() {
        let (unit, length) = match escaped {
            [b'%', b'u', rest @ ..] => (rest.get(..4).and_then(hex), 6),
            [b'%', rest @ ..] => (rest.get(..2).and_then(hex), 3),
            _ => (None, 1),
        };
        units.push(unit.unwrap_or(first.into()));
        escaped = &escaped[if unit.is_some() { length } else { 1 }..];
    }
    String::from_utf16_lossy(&units)
}
