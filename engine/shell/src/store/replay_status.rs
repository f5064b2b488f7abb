//! Whether replays are still there, so that no screen offers one that is not.

use std::cell::RefCell;
use std::collections::HashMap;

use super::replay_name::ReplayName;
use crate::storage::{Disk, FileStatus, Task};

#[derive(Default)]
pub(super) struct ReplayStatus {
    answers: RefCell<HashMap<ReplayName, Answer>>,
}

struct Answer {
    status: FileStatus,
    /// There is none while the question has to be asked again.
    question: Option<Task<FileStatus>>,
}

impl ReplayStatus {
    /// The last known status of a replay. Until the disk has answered, it counts as free.
    pub fn of(&self, name: &ReplayName, disk: &Disk) -> FileStatus {
        let mut answers = self.answers.borrow_mut();
        let answer = answers.entry(name.clone()).or_insert(Answer {
            status: FileStatus::Free,
            question: None,
        });
        let path = name.path();
        let question = answer
            .question
            .get_or_insert_with(|| disk.fetch(move |storage| storage.status(&path)));
        if let Some(status) = question.poll() {
            answer.status = status;
        }
        answer.status
    }

    /// Has each replay looked at again when it is next asked about.
    pub fn expire(&mut self) {
        for answer in self.answers.get_mut().values_mut() {
            answer.question = None;
        }
    }
}
