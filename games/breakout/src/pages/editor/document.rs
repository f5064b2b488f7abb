//! The pack that is in the editor: its levels, its undo history and its file.

use std::rc::Rc;

use afterglow_core::file_names::{free_path, name_of};
use afterglow_core::{Files, UndoHistory};

use crate::levels::{
    Design, MAX_LEVELS, Pack, PackDesign, list_packs, pack_name, pack_text, read_design,
};
use crate::pages::notes::{EDITING, Notes, STAR};

const EXTENSION: &str = "txt";
const FIRST_PACK: &str = "My levels";
/// The pack that a level joins when its code is opened from outside the editor.
const RECEIVED_PACK: &str = "Received";

#[derive(Clone)]
struct Step {
    pack: PackDesign,
    /// The level that it changed.
    level: usize,
}

pub struct Document {
    /// It has at least one level. A change to it is kept with [`commit`](Self::commit).
    pack: PackDesign,
    /// The level that is shown, from 0.
    pub level: usize,
    history: UndoHistory<Step>,
    pub name: String,
    /// A new pack or a copy has none until it is changed.
    path: Option<String>,
    /// What its file held when it was last read or written.
    bytes: Vec<u8>,
    /// What is wrong with its file, since another program changed it. It is not written over.
    fault: Option<String>,
}

impl Document {
    fn new(name: &str, pack: PackDesign) -> Self {
        Self {
            history: UndoHistory::new(Step {
                pack: pack.clone(),
                level: 0,
            }),
            pack,
            level: 0,
            name: name.into(),
            path: None,
            bytes: Vec::new(),
            fault: None,
        }
    }

    fn of_level(name: &str, design: Design) -> Self {
        let levels = vec![Rc::new(design)];
        Self::new(
            name,
            PackDesign {
                head: Vec::new(),
                levels,
            },
        )
    }

    pub fn empty(name: &str) -> Self {
        Self::of_level(name, Design::empty("Level 1".into(), String::new()))
    }

    /// A pack that is not the player's own, or that saving would not keep whole, opens as a copy.
    pub fn open(pack: &Pack, files: &dyn Files) -> Result<Self, String> {
        let bytes = pack.bytes(files)?;
        let (design, is_whole) = read_design(&bytes)?;
        let name = name_of(&pack.name);
        if !is_whole || !pack.is_own(files) {
            return Ok(Self::new(&format!("{name} copy"), design).with_free_name(files));
        }
        Ok(Self {
            path: Some(pack.path.clone()),
            bytes,
            ..Self::new(name, design)
        })
    }

    fn open_own(file_name: &str, files: &dyn Files) -> Option<Result<Self, String>> {
        let is_meant = |pack: &Pack| pack.name == file_name && pack.is_own(files);
        let pack = list_packs(files).into_iter().find(is_meant)?;
        Some(Self::open(&pack, files).map_err(|cause| format!("{file_name}: {cause}")))
    }

    /// The pack as the editor was last left.
    pub fn latest(files: &dyn Files) -> Self {
        let notes = Notes::read(files);
        let name = notes.values(EDITING).next();
        name.and_then(|name| Self::open_own(name, files)?.ok())
            .unwrap_or_else(|| Self::empty(FIRST_PACK).with_free_name(files))
    }

    /// The pack of received levels, on this one. A link that is opened twice adds it once.
    pub fn receive(design: Design, files: &mut dyn Files) -> Result<Self, String> {
        let mut document = Self::open_own(&format!("{RECEIVED_PACK}.{EXTENSION}"), files)
            .unwrap_or_else(|| Ok(Self::of_level(RECEIVED_PACK, design.clone())))?;
        match document
            .pack
            .levels
            .iter()
            .position(|level| **level == design)
        {
            Some(index) => document.level = index,
            None => {
                document.level = document.count() - 1;
                document.insert(design)?;
                document.commit(files)?;
            }
        }
        if document.is_unsaved() {
            document.save(files)?;
        }
        Ok(document)
    }

    /// Gives a new pack a name that no file has, so that the name on screen is the one it will get.
    pub fn with_free_name(mut self, files: &dyn Files) -> Self {
        self.name = name_of(&free_path(files, &self.name, EXTENSION, &[])).into();
        self
    }

    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.path.is_none()
    }

    pub fn count(&self) -> usize {
        self.pack.levels.len()
    }

    pub fn design(&self) -> &Rc<Design> {
        &self.pack.levels[self.level]
    }

    pub fn design_mut(&mut self) -> &mut Design {
        Rc::make_mut(&mut self.pack.levels[self.level])
    }

    /// Takes back what has not been committed.
    pub fn revert(&mut self) {
        self.pack = self.history.present().pack.clone();
        self.level = self.level.min(self.count() - 1);
    }

    /// Adds a level after the one that is shown, and shows it.
    pub fn insert(&mut self, design: Design) -> Result<(), String> {
        if self.count() == MAX_LEVELS {
            return Err(format!("a pack has at most {MAX_LEVELS} levels"));
        }
        self.level += 1;
        self.pack.levels.insert(self.level, Rc::new(design));
        Ok(())
    }

    pub fn insert_empty(&mut self) -> Result<(), String> {
        let title = format!("Level {}", self.count() + 1);
        self.insert(Design::empty(title, self.design().author.clone()))
    }

    /// A pack's only level is emptied.
    pub fn delete(&mut self) {
        let deleted = self.pack.levels.remove(self.level);
        if self.pack.levels.is_empty() {
            let empty = Design::empty("Level 1".into(), deleted.author.clone());
            self.pack.levels.push(Rc::new(empty));
        }
        self.level = self.level.min(self.count() - 1);
    }

    /// Moves the level that is shown to another place in the pack.
    pub fn move_to(&mut self, place: usize) {
        let design = self.pack.levels.remove(self.level);
        self.pack.levels.insert(place, design);
        self.level = place;
    }

    /// Makes what has changed one step of the history, and saves it. A change that cannot be saved is
    /// taken back.
    pub fn commit(&mut self, files: &mut dyn Files) -> Result<(), String> {
        if self.pack == self.history.present().pack {
            return Ok(());
        }
        self.save(files).inspect_err(|_| self.revert())?;
        self.history.record(self.step());
        Ok(())
    }

    fn step(&self) -> Step {
        Step {
            pack: self.pack.clone(),
            level: self.level,
        }
    }

    fn check_file(&self) -> Result<(), String> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Undoes or redoes, and shows the level that this changes.
    pub fn go(&mut self, steps: isize, files: &mut dyn Files) -> Result<(), String> {
        self.check_file()?;
        let undone = self.history.present().level;
        let Some(step) = self.history.go(steps) else {
            return Ok(());
        };
        self.level = if steps < 0 { undone } else { step.level };
        self.revert();
        self.save(files)
    }

    fn save(&mut self, files: &mut dyn Files) -> Result<(), String> {
        self.check_file()?;
        let path = self
            .path
            .clone()
            .unwrap_or_else(|| free_path(files, &self.name, EXTENSION, &[]));
        let bytes = pack_text(&self.pack).into_bytes();
        files
            .write(&path, &bytes)
            .map_err(|error| error.to_string())?;
        let file_name = pack_name(path.as_ref());
        if Notes::read(files).values(EDITING).next() != Some(&file_name) {
            Notes::write(files, EDITING, [file_name.as_str()]);
        }
        self.name = name_of(&path).into();
        self.path = Some(path);
        self.bytes = bytes;
        Ok(())
    }

    pub fn rename(&mut self, name: &str, files: &mut dyn Files) -> Result<(), String> {
        if name == self.name {
            return Ok(());
        }
        self.check_file()?;
        self.name = name.into();
        let old = self.path.take();
        self.save(files)?;
        let (Some(old), Some(new)) = (old, &self.path) else {
            return Ok(());
        };
        let [old_name, new_name] = [&old, new].map(|path| pack_name(path.as_ref()));
        let notes = Notes::read(files);
        let stars = notes.values(STAR);
        Notes::write(
            files,
            STAR,
            stars.map(|name| if name == old_name { &new_name } else { name }),
        );
        files.remove(&old).map_err(|error| error.to_string())
    }

    /// Takes in what another program has made of its file, and returns what to tell the player.
    pub fn follow_file(&mut self, files: &dyn Files) -> Option<String> {
        let had_fault = self.fault.take().is_some();
        // A file that has gone is written again at the next change.
        let bytes = files.read(self.path.as_ref()?).ok()?;
        if bytes == self.bytes && !had_fault {
            return None;
        }
        let cause = match read_design(&bytes) {
            Ok((pack, true)) => {
                self.pack = pack;
                self.bytes = bytes;
                self.level = self.level.min(self.count() - 1);
                // An undo would take the other program's work out of the file.
                self.history.reset(self.step());
                return Some("The file has changed, and is shown as it now is".into());
            }
            Ok(_) => "it is no longer a level file in UTF-8".into(),
            Err(cause) => cause,
        };
        self.fault = Some(format!("the pack's file needs mending first: {cause}"));
        Some(format!("The file has a mistake: {cause}"))
    }
}
