//! The pieces that pictures or a fumen show, before anything is known of how they can be played.

use afterglow_well::fumen::Page;
use afterglow_well::{Board, Cell, MODERN, Piece, Pose};

/// A stack, and the pieces of each step.
pub struct Sketch {
    pub board: Board,
    pub steps: Vec<Vec<Pose>>,
}

/// Splits a picture into its garbage and its pieces.
fn take_apart(picture: &Board) -> Result<(Board, Vec<Pose>), String> {
    let mut garbage = Board::empty(&MODERN);
    let mut cells_of = Piece::ALL.map(|_| Vec::new());
    for (x, y, cell) in picture.cells() {
        match cell {
            Cell::Garbage => garbage.set(x, y, Some(cell)),
            Cell::Of(piece) => cells_of[piece as usize].push((x as i8, y as i8)),
        }
    }
    let mut poses = Vec::new();
    for (piece, cells) in Piece::ALL.into_iter().zip(cells_of) {
        let letter = piece.letter();
        match (MODERN.pose_over(piece, &cells), cells.len()) {
            (Some(pose), _) => poses.push(pose),
            (None, 0) => {}
            (None, 4) => return Err(format!("the cells of the {letter} do not have its shape")),
            (None, 8..) => {
                return Err(format!(
                    "it has more than one {letter}, and a picture takes one of each piece"
                ));
            }
            (None, count) => {
                return Err(format!(
                    "it needs one whole {letter} of 4 cells, and has {count}"
                ));
            }
        }
    }
    Ok((garbage, poses))
}

impl Sketch {
    /// The garbage of the first picture is the stack. In the others it is only there to be looked at.
    pub fn of_pictures(pictures: &[&str]) -> Result<Self, String> {
        let mut sketch = Self {
            board: Board::empty(&MODERN),
            steps: Vec::new(),
        };
        for (number, text) in (1..).zip(pictures) {
            let rows = text.split_whitespace().map(|row| {
                // Other programs write these.
                row.replace('_', ".").replace(['X', 'x'], "G")
            });
            let (garbage, poses) = Board::parse(&MODERN, &Vec::from_iter(rows))
                .and_then(|picture| take_apart(&picture))
                .map_err(|cause| format!("step {number}: {cause}"))?;
            if number == 1 {
                sketch.board = garbage;
            }
            sketch.steps.push(poses);
        }
        Ok(sketch)
    }

    /// A page adds the piece that it locks, and any that are painted on it in their own colours.
    pub fn of_fumen(pages: &[Page]) -> Result<Self, String> {
        let mut stack = pages[0].board.clone();
        if pages.iter().all(|page| page.piece.is_none()) {
            for (x, y, cell) in pages[0].board.cells() {
                stack.set(x, y, (cell == Cell::Garbage).then_some(cell));
            }
        }
        let mut sketch = Self {
            board: stack.clone(),
            steps: vec![Vec::new()],
        };
        for (number, page) in (1..).zip(pages) {
            let mut poses =
                painted_on(page, &stack).map_err(|cause| format!("page {number}: {cause}"))?;
            sketch.add(&poses);
            if let Some(pose) = page.piece
                && page.locks
            {
                sketch.add(&[pose]);
                poses.push(pose);
            }
            for pose in poses {
                stack.place(pose);
            }
            if stack.field().full_rows() != 0 {
                stack.clear(|_, _| {});
                sketch.steps.push(Vec::new());
            }
        }
        Ok(sketch)
    }

    /// Adds pieces to the last step, or to a new one if that has any of their kinds.
    fn add(&mut self, poses: &[Pose]) {
        let is_repeat = |old: &Pose| poses.iter().any(|new| new.piece == old.piece);
        match self.steps.last_mut() {
            Some(step) if !step.iter().any(is_repeat) => step.extend(poses),
            _ => self.steps.push(poses.to_vec()),
        }
    }

    pub fn mirror(&mut self) {
        self.board = self.board.mirrored();
        for pose in self.steps.iter_mut().flatten() {
            let last_column = MODERN.width as i8 - 1;
            let cells = MODERN.cells(*pose).map(|(x, y)| (last_column - x, y));
            *pose = MODERN
                .pose_over(pose.piece.mirrored(), &cells)
                .expect("every piece has a mirror image");
        }
    }
}

/// The pieces that a page has beyond the stack that the earlier ones left.
fn painted_on(page: &Page, stack: &Board) -> Result<Vec<Pose>, String> {
    let mut added = page.board.clone();
    for (x, y, _) in stack.cells() {
        if added.get(x, y).is_none() {
            return Err("it lacks cells that the page before it left".into());
        }
        added.set(x, y, None);
    }
    let (garbage, poses) = take_apart(&added)?;
    if garbage.field().height() > 0 {
        return Err("it adds garbage, and a drill can add only pieces".into());
    }
    Ok(poses)
}
