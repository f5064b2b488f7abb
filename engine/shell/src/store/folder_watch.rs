//! Notices when another program changes a game's own folder.

use afterglow_core::{Cabinet, MemoryFiles};

use super::game_files::{own_folder, read_folders};
use crate::storage::{Disk, Storage, Task};

const SECONDS_BETWEEN_LOOKS: f32 = 1.5;

/// A game's files, and the stamp that its own folder had before they were read.
pub(crate) struct Listing {
    pub files: MemoryFiles,
    stamp: u64,
}

fn stamp(storage: &dyn Storage, cabinet: Cabinet) -> u64 {
    own_folder(cabinet).map_or(0, |folder| storage.stamp(folder))
}

impl Listing {
    pub fn read(storage: &mut dyn Storage, cabinet: Cabinet) -> Self {
        Self {
            stamp: stamp(storage, cabinet),
            files: read_folders(storage, cabinet),
        }
    }
}

pub(crate) struct FolderWatch {
    cabinet: Cabinet,
    stamp: u64,
    seconds: f32,
    look: Option<Task<Option<Listing>>>,
    /// What the page has written. Until that is on the disk, the disk is out of date.
    unsaved: Vec<String>,
}

impl FolderWatch {
    pub fn new(cabinet: Cabinet, listing: &Listing) -> Self {
        Self {
            cabinet,
            stamp: listing.stamp,
            seconds: 0.0,
            look: None,
            unsaved: Vec::new(),
        }
    }

    pub fn note_writes(&mut self, paths: &[String]) {
        for path in paths {
            self.look = None;
            self.seconds = 0.0;
            if !self.unsaved.contains(path) {
                self.unsaved.push(path.clone());
            }
        }
    }

    /// Returns the files, once they have changed.
    pub fn poll(&mut self, disk: &Disk, seconds: f32) -> Option<MemoryFiles> {
        if let Some(look) = &self.look {
            let listing = look.poll()?;
            self.look = None;
            let listing = listing?;
            self.stamp = listing.stamp;
            return Some(listing.files);
        }
        self.seconds += seconds;
        self.unsaved.retain(|path| !disk.is_saved(path));
        if self.seconds >= SECONDS_BETWEEN_LOOKS && self.unsaved.is_empty() {
            self.seconds = 0.0;
            let cabinet = self.cabinet;
            let known = self.stamp;
            self.look = Some(disk.fetch(move |storage| {
                if stamp(storage, cabinet) == known {
                    return None;
                }
                Some(Listing::read(storage, cabinet))
            }));
        }
        None
    }
}
