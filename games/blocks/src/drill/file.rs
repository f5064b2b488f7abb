//! A drill's file. `docs/training.md` describes it.

use afterglow_well::{Piece, fumen};
use toml::{Table, Value};

use super::plan::{Drill, Kind, MOST_PIECES, steps_of};
use super::sketch::Sketch;

const VERSION: i64 = 1;
const LONGEST_TITLE: usize = 40;
const LONGEST_ABOUT: usize = 160;
/// The longest drill, and a finish after it.
const LONGEST_QUEUE: usize = MOST_PIECES + 7;

/// The file of a drill that a fumen describes.
pub fn text_for_fumen(title: &str, code: &str) -> String {
    let title = Value::from(title);
    let code = Value::from(code.trim());
    format!("version = {VERSION}\ntitle = {title}\nfumen = {code}\n")
}

/// A file's keys in lower case, less those that have been read.
struct Keys(Table);

impl Keys {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(bytes).map_err(|_| "it is not text in UTF-8")?;
        let table: Table = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|byte| *byte == b'\n').count();
            format!("line {line}: {}", error.message())
        })?;
        let mut keys = Table::new();
        for (key, value) in table {
            if keys.insert(key.to_lowercase(), value).is_some() {
                return Err(format!("`{key}` is given twice"));
            }
        }
        Ok(Self(keys))
    }

    fn check_version(&mut self) -> Result<(), String> {
        match self.0.remove("version") {
            None | Some(Value::Integer(VERSION)) => Ok(()),
            Some(Value::Integer(newer)) if newer > VERSION => {
                Err(format!("it is from a newer Afterglow (version {newer})"))
            }
            Some(_) => Err(format!("`version` must be {VERSION}")),
        }
    }

    /// A key that is left out has no text.
    fn text(&mut self, key: &str, longest: usize) -> Result<String, String> {
        match self.0.remove(key) {
            None => Ok(String::new()),
            Some(Value::String(text)) if text.trim().chars().count() > longest => Err(format!(
                "`{key}` is longer than the limit of {longest} characters"
            )),
            Some(Value::String(text)) => Ok(Vec::from_iter(text.split_whitespace()).join(" ")),
            Some(_) => Err(format!("`{key}` must be a text in quotes")),
        }
    }

    fn pieces(&mut self, key: &str, most: usize) -> Result<Vec<Piece>, String> {
        Piece::parse_all(&self.text(key, most)?).map_err(|cause| format!("`{key}`: {cause}"))
    }

    fn kind(&mut self) -> Result<Kind, String> {
        match self.text("kind", LONGEST_TITLE)?.to_lowercase().as_str() {
            "" | "build" => Ok(Kind::Build),
            "perfect clear" => Ok(Kind::PerfectClear),
            "puzzle" => Ok(Kind::Puzzle),
            "finesse" => Ok(Kind::Finesse),
            other => Err(format!(
                "`kind` must be build, perfect clear, puzzle or finesse, not `{other}`"
            )),
        }
    }

    fn refuse_the_rest(&self) -> Result<(), String> {
        match self.0.keys().next() {
            Some(key) => Err(format!(
                "unknown key `{key:.40}`: expected version, title, about, kind, queue, keep, steps or fumen"
            )),
            None => Ok(()),
        }
    }
}

fn sketch_of_steps(steps: Option<&Value>) -> Result<Sketch, String> {
    let pictures = match steps {
        None => &[],
        Some(Value::Array(list)) => &list[..],
        Some(one) => std::slice::from_ref(one),
    };
    if pictures.len() > MOST_PIECES {
        return Err(format!("it has more than the limit of {MOST_PIECES} steps"));
    }
    let pictures: Option<Vec<_>> = pictures.iter().map(Value::as_str).collect();
    Sketch::of_pictures(&pictures.ok_or("each of `steps` must be a picture in triple quotes")?)
}

impl Drill {
    /// Reads a file, as it is or in a mirror.
    pub fn parse(bytes: &[u8], is_mirrored: bool) -> Result<Self, String> {
        let mut keys = Keys::parse(bytes)?;
        keys.check_version()?;
        let mut title = keys.text("title", LONGEST_TITLE)?;
        let about = keys.text("about", LONGEST_ABOUT)?;
        let kind = keys.kind()?;
        let mut queue = keys.pieces("queue", LONGEST_QUEUE)?;
        let mut keep = keys.pieces("keep", 1)?.pop();
        let code = keys.text("fumen", fumen::MAX_LENGTH)?;
        let steps = keys.0.remove("steps");
        keys.refuse_the_rest()?;
        if title.is_empty() {
            return Err("it has no `title`".into());
        }

        let mut sketch = if code.is_empty() {
            sketch_of_steps(steps.as_ref())?
        } else if steps.is_some() {
            return Err("a drill has `steps` or `fumen`, not both".into());
        } else {
            let pages = fumen::read(&code).map_err(|cause| cause.to_string())?;
            let sketch = Sketch::of_fumen(&pages)?;
            if queue.is_empty() {
                queue = queue_of_quiz(&pages[0], &sketch);
            }
            sketch
        };
        if is_mirrored && kind != Kind::Finesse {
            sketch.mirror();
            queue = queue.into_iter().map(Piece::mirrored).collect();
            keep = keep.map(Piece::mirrored);
            title += " (mirror)";
        }
        let drill = Self {
            title,
            about,
            kind,
            steps: steps_of(&sketch)?,
            board: sketch.board,
            queue: (!queue.is_empty()).then_some(queue),
            keep,
        };
        drill.check()?;
        Ok(drill)
    }
}

/// The order that a fumen's quiz gives, if that has enough pieces for all of it.
fn queue_of_quiz(first: &fumen::Page, sketch: &Sketch) -> Vec<Piece> {
    let needed = sketch.steps.iter().map(Vec::len).sum::<usize>();
    let Some(quiz) = &first.quiz else {
        return Vec::new();
    };
    let pieces = quiz.held.iter().chain(&quiz.queue);
    let queue = Vec::from_iter(pieces.copied().take(needed + 1));
    if queue.len() < needed {
        return Vec::new();
    }
    queue
}
