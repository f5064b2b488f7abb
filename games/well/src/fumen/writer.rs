//! Writing a code: of some pages, of a position, or of a game as it is played.

use ::fumen::{CellColor, Fumen, PieceType, RotationState};

use super::page::{COLUMNS, Page, ROWS, centre_offset};
use super::quiz::Quiz;
use crate::{Board, Cell, MODERN, Piece, Pose, Snapshot, Well};

/// Editors put a `?` after this many characters, so that a long code can be wrapped.
const LINE_LENGTH: usize = 47;
/// A comment has room for about 4,000 letters.
const LONGEST_QUEUE: usize = 1000;
/// A quiz is given afresh before it shows fewer pieces than the player saw.
const SHORTEST_QUEUE: usize = 6;

const TOO_WIDE: &str = "a fumen is 10 cells wide, and this well is wider";

/// The code of some pages. Rows above the 23rd are left out, and so is a piece that reaches them.
pub fn write(pages: &[Page]) -> String {
    let mut fumen = Fumen::default();
    let mut comment = "";
    let mut quiz: Option<Quiz> = None;
    for page in pages {
        let mut written = ::fumen::Page {
            piece: page.piece.and_then(convert_pose),
            lock: page.locks,
            ..Default::default()
        };
        for (x, y, cell) in page.board.cells().filter(|(_, y, _)| *y < ROWS) {
            written.field[y][x] = match cell {
                Cell::Of(piece) => convert_piece(piece).into(),
                Cell::Garbage => CellColor::Grey,
            };
        }
        // A reader carries the comment on, and uses the quiz up, by itself.
        if page.quiz != quiz || page.comment != comment {
            let text = page.quiz.as_ref().map(Quiz::to_string);
            written.comment = Some(text.unwrap_or_else(|| page.comment.clone()));
        }
        comment = &page.comment;
        quiz.clone_from(&page.quiz);
        if let (Some(quiz), Some(pose)) = (&mut quiz, page.piece)
            && page.locks
            && written.piece.is_some()
        {
            quiz.spend(pose.piece);
        }
        fumen.pages.push(written);
    }
    let code = fumen.encode();
    let lines = code.as_bytes().chunks(LINE_LENGTH);
    Vec::from_iter(lines.map(String::from_utf8_lossy)).join("?")
}

/// The code of a position, or why there can be none. Its pieces are a quiz.
pub fn write_position(position: &Snapshot) -> Result<String, &'static str> {
    if usize::from(position.board.rules().width) != COLUMNS {
        return Err(TOO_WIDE);
    }
    Ok(write(&[page_of(position)]))
}

fn page_of(position: &Snapshot) -> Page {
    let quiz = Quiz {
        held: position.held,
        queue: position.queue.iter().copied().take(LONGEST_QUEUE).collect(),
    };
    Page {
        quiz: (!quiz.is_empty()).then_some(quiz),
        ..Page::new(position.board.clone())
    }
}

fn convert_piece(piece: Piece) -> PieceType {
    match piece {
        Piece::I => PieceType::I,
        Piece::J => PieceType::J,
        Piece::L => PieceType::L,
        Piece::O => PieceType::O,
        Piece::S => PieceType::S,
        Piece::T => PieceType::T,
        Piece::Z => PieceType::Z,
    }
}

fn convert_pose(pose: Pose) -> Option<::fumen::Piece> {
    use RotationState::{East, North, South, West};
    if MODERN.cells(pose).iter().any(|(_, y)| *y >= ROWS as i8) {
        return None;
    }
    let (right, up) = centre_offset(pose.piece, pose.turns);
    Some(::fumen::Piece {
        kind: convert_piece(pose.piece),
        rotation: [North, East, South, West][usize::from(pose.turns)],
        x: (pose.x + right) as u32,
        y: (pose.y + up) as u32,
    })
}

/// One well's game, a page a piece.
pub struct Transcript {
    pages: Vec<Page>,
    /// The well as the last tick left it.
    board: Board,
    /// The page that the piece in play will have, as that piece appeared.
    next: Page,
    is_between_pieces: bool,
}

impl Transcript {
    /// Starts from a well as it stands, or says why no fumen can hold it.
    pub fn new(well: &Well) -> Result<Self, &'static str> {
        if usize::from(well.rules().width) != COLUMNS {
            return Err(TOO_WIDE);
        }
        Ok(Self {
            pages: Vec::new(),
            board: well.board().clone(),
            next: page_of(&Snapshot::of(well)),
            is_between_pieces: false,
        })
    }

    /// The piece in play is gone without a lock, as after an undo.
    pub fn break_off(&mut self) {
        self.is_between_pieces = true;
    }

    /// Notes a piece that has locked in this tick.
    pub fn lock(&mut self, pose: Pose) {
        // Retro's pieces turn in other boxes.
        let cells = self.board.rules().cells(pose);
        let piece = if self.board.rules().is_modern() {
            Some(pose)
        } else {
            MODERN.pose_over(pose.piece, &cells)
        };
        self.pages.push(Page {
            board: self.board.clone(),
            piece,
            ..self.next.clone()
        });
        self.is_between_pieces = true;
    }

    /// Sees the well after a tick's locks.
    pub fn observe(&mut self, well: &Well) {
        self.board.clone_from(well.board());
        if !self.is_between_pieces || well.piece().is_none() {
            return;
        }
        self.is_between_pieces = false;
        self.next = page_of(&Snapshot::of(well));
        // A quiz that merely goes on from the last page takes no room in the code.
        if let Some(carried) = self.carried_quiz()
            && let Some(quiz) = &mut self.next.quiz
            && carried.held == quiz.held
            && carried.queue.len() >= SHORTEST_QUEUE
            && quiz.queue.starts_with(&carried.queue)
        {
            *quiz = carried;
        }
    }

    fn carried_quiz(&self) -> Option<Quiz> {
        let last = self.pages.last()?;
        let mut quiz = last.quiz.clone()?;
        quiz.spend(last.piece?.piece);
        Some(quiz)
    }

    /// The code of the game so far. Before the first lock it is that of the position.
    pub fn code(&self) -> String {
        if self.pages.is_empty() {
            write(std::slice::from_ref(&self.next))
        } else {
            write(&self.pages)
        }
    }
}
