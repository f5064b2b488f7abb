//! The packs as the list has them: searched, sorted and starred.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use afterglow_core::{Files, Progress};

use super::notes::{Notes, SORT, STAR};
use crate::course::has_star;
use crate::levels::{LevelFile, Pack, list_packs};

/// A search or a sort reads about this many levels in a frame.
const LEVELS_IN_A_FRAME: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    /// The built-in pack, the player's own, and then LBreakout's.
    #[default]
    Folder,
    Name,
    Length,
    Progress,
}

impl Sort {
    pub const ALL: [Self; 4] = [Self::Folder, Self::Name, Self::Length, Self::Progress];

    pub fn name(self) -> &'static str {
        match self {
            Self::Folder => "folder",
            Self::Name => "name",
            Self::Length => "most levels",
            Self::Progress => "in progress",
        }
    }
}

/// A pack's file, and how far the player has come in it.
pub struct Contents {
    pub file: LevelFile,
    /// Whether each level has been cleared.
    pub cleared: Vec<bool>,
}

impl Contents {
    pub fn read(pack: &Pack, files: &dyn Files, progress: &Progress) -> Result<Self, String> {
        let file = pack.read(files)?;
        let is_cleared = |(number, level)| has_star(progress, &pack.name, number, level);
        let cleared = (1..).zip(&file.levels).map(is_cleared).collect();
        Ok(Self { file, cleared })
    }
}

/// A pack with an error has no levels.
#[derive(Default)]
struct Facts {
    levels: usize,
    cleared: usize,
    /// Its titles and authors, in lower case.
    words: String,
}

struct Entry {
    pack: Pack,
    /// A file is only read once its row is in view, or a search or a sort needs it.
    facts: Option<Facts>,
}

impl Entry {
    fn read(&mut self, files: &dyn Files, progress: &Progress) -> &Facts {
        self.facts.get_or_insert_with(|| {
            let Ok(Contents { file, cleared }) = Contents::read(&self.pack, files, progress) else {
                return Facts::default();
            };
            let names = file
                .levels
                .iter()
                .flat_map(|level| [&*level.title, &*level.author]);
            Facts {
                levels: cleared.len(),
                cleared: cleared.iter().filter(|cleared| **cleared).count(),
                words: Vec::from_iter(names).join("\n").to_lowercase(),
            }
        })
    }
}

#[derive(Default)]
pub struct Catalog {
    pub progress: Progress,
    pub sort: Sort,
    pub search: String,
    entries: Vec<Entry>,
    /// The index of the entry in each row.
    rows: Vec<usize>,
    stars: BTreeSet<String>,
    /// The entries before this one have all been read.
    read_up_to: usize,
}

impl Catalog {
    pub fn list(&mut self, files: &dyn Files) {
        let notes = Notes::read(files);
        self.stars = notes.values(STAR).map(String::from).collect();
        let is_noted = |sort: &Sort| notes.values(SORT).any(|name| name == sort.name());
        self.sort = Sort::ALL.into_iter().find(is_noted).unwrap_or_default();
        let packs = list_packs(files).into_iter();
        self.entries = packs.map(|pack| Entry { pack, facts: None }).collect();
        self.read_up_to = 0;
        self.arrange();
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn pack(&self, row: usize) -> Option<&Pack> {
        Some(&self.entries[*self.rows.get(row)?].pack)
    }

    pub fn row_of(&self, is_meant: impl Fn(&Pack) -> bool) -> Option<usize> {
        self.rows
            .iter()
            .position(|index| is_meant(&self.entries[*index].pack))
    }

    pub fn is_starred(&self, pack: &Pack) -> bool {
        self.stars.contains(&pack.name)
    }

    /// A row's name, and what it says beside that.
    pub fn labels(&mut self, row: usize, files: &dyn Files) -> [String; 2] {
        let entry = &mut self.entries[self.rows[row]];
        let star = if self.stars.contains(&entry.pack.name) {
            "★ "
        } else {
            ""
        };
        let tally = match entry.read(files, &self.progress) {
            Facts { levels: 0, .. } => "error".into(),
            Facts {
                levels, cleared, ..
            } => format!("{cleared}/{levels}"),
        };
        [format!("{star}{}", entry.pack.name), tally]
    }

    pub fn switch_star(&mut self, name: &str, files: &mut dyn Files) {
        if !self.stars.remove(name) {
            self.stars.insert(name.into());
        }
        Notes::write(files, STAR, self.stars.iter().map(String::as_str));
        self.arrange();
    }

    pub fn set_sort(&mut self, sort: Sort, files: &mut dyn Files) {
        self.sort = sort;
        Notes::write(files, SORT, [sort.name()]);
        self.arrange();
    }

    pub fn set_search(&mut self, text: &str) {
        self.search = text.into();
        self.arrange();
    }

    /// Whether the rows may still change as more files are read.
    pub fn is_reading(&self) -> bool {
        let needs_facts =
            !self.search.is_empty() || matches!(self.sort, Sort::Length | Sort::Progress);
        needs_facts && self.read_up_to < self.entries.len()
    }

    /// Does a frame's reading.
    pub fn read_on(&mut self, files: &dyn Files) {
        let mut levels = 0;
        while levels < LEVELS_IN_A_FRAME && self.is_reading() {
            levels += 1 + self.entries[self.read_up_to]
                .read(files, &self.progress)
                .levels;
            self.read_up_to += 1;
        }
        if !self.is_reading() {
            self.arrange();
        }
    }

    fn arrange(&mut self) {
        let wanted = self.search.to_lowercase();
        let unread = Facts::default();
        let facts = |index: usize| self.entries[index].facts.as_ref().unwrap_or(&unread);
        let name = |index: usize| self.entries[index].pack.name.to_lowercase();
        let mut rows = Vec::from_iter(0..self.entries.len());
        rows.retain(|index| {
            name(*index).contains(&wanted) || facts(*index).words.contains(&wanted)
        });
        match self.sort {
            Sort::Folder => {}
            Sort::Name => rows.sort_by_cached_key(|index| name(*index)),
            Sort::Length => rows.sort_by_key(|index| Reverse(facts(*index).levels)),
            Sort::Progress => rows.sort_by_key(|index| {
                let facts = facts(*index);
                (facts.cleared == facts.levels, Reverse(facts.cleared))
            }),
        }
        rows.sort_by_key(|index| !self.is_starred(&self.entries[*index].pack));
        self.rows = rows;
    }
}
