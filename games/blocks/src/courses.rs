//! From a set-up to the trainer that it asks for.

use std::sync::Arc;

use afterglow_core::{Files, Progress, Setup, SetupError};
use afterglow_well::Well;

use crate::drill::{Drill, Kind, built_in};
use crate::options::{DRILL, DRILLS, MIRROR, OUTLINE, PERFECT, PIECES, RECORD};
use crate::training::{Course, Trainer};

/// Puts a drill's text in the set-up, so that a replay outlives a change to its file.
pub fn load_drill(setup: &mut Setup, files: &dyn Files) -> Result<(), SetupError> {
    if setup.mode != DRILLS || !setup.data.is_empty() {
        return Ok(());
    }
    let path = setup.options.text(DRILL).to_owned();
    let refuse = |cause: String| SetupError::in_option(DRILL, None, format!("{path}: {cause}"));
    setup.data = match built_in(&path) {
        Some(text) => text.into(),
        None => files
            .read(&path)
            .map_err(|cause| refuse(cause.to_string()))?,
    };
    Drill::parse(&setup.data, setup.options.switch(MIRROR)).map_err(refuse)?;
    // A replay has no need to say where this machine keeps the file.
    setup.options.set_text(DRILL, "");
    Ok(())
}

fn course_of(setup: &Setup) -> Result<Option<Course>, String> {
    Ok(match setup.mode.as_str() {
        DRILLS => {
            let drill = Drill::parse(&setup.data, setup.options.switch(MIRROR))?;
            Some(Course::Drill(Arc::new(drill)))
        }
        PERFECT => Some(Course::Clears(setup.options.number(PIECES) as usize)),
        _ => None,
    })
}

/// Puts the streak to beat in the set-up.
pub fn load_record(setup: &mut Setup, progress: &Progress) {
    if let Ok(Some(course)) = course_of(setup)
        && let Some(&best) = progress.get(&course.name())
    {
        setup.options.set_number(RECORD, best);
    }
}

/// The trainer of a mode that has one. It sets the well up.
pub fn trainer(setup: &Setup, well: &mut Well) -> Result<Option<Box<Trainer>>, SetupError> {
    let refuse = |cause: &str| SetupError::in_option(DRILL, None, cause);
    let Some(course) = course_of(setup).map_err(|cause| refuse(&cause))? else {
        return Ok(None);
    };
    // In anything else the outline would be the answer.
    let is_to_be_copied = !course.steps().is_empty() && course.kind() != Kind::Puzzle;
    let mut trainer = Trainer::new(course, setup.seed, well).map_err(refuse)?;
    trainer.shows_the_way = is_to_be_copied && setup.options.switch(OUTLINE);
    trainer.tally.best_streak = setup.options.number(RECORD);
    Ok(Some(Box::new(trainer)))
}
