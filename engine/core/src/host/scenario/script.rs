//! The words of a scenario's `inputs`.

use crate::constants::MAX_TICKS;
use crate::show::one_of;
use crate::{Action, Input};

/// What one seat presses, from tick 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    /// These are in order of their first ticks.
    stretches: Vec<Stretch>,
    /// What stays held when the words run out.
    resting: Input,
    pub ticks: u32,
}

/// Ticks in which nothing changes, except that one action may be tapped again and again.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: u32,
    input: Input,
    tapping: Option<Action>,
}

impl Script {
    /// Reads a script. An error comes with the index of the word at fault.
    pub fn parse(text: &str, actions: &[Action]) -> Result<Self, (usize, String)> {
        let mut script = Self::default();
        for (index, word) in text.split_whitespace().enumerate() {
            script
                .read(&word.to_lowercase(), actions)
                .map_err(|cause| (index, format!("`{word}`: {cause}")))?;
        }
        Ok(script)
    }

    fn read(&mut self, word: &str, actions: &[Action]) -> Result<(), String> {
        let action = |name: &str| find_action(name, actions);
        if let Some(ticks) = word.strip_prefix("wait:") {
            self.pass(number(ticks, 0, MAX_TICKS)?, None)?;
        } else if let Some(x) = word.strip_prefix("aim:") {
            self.resting.pointer = Some([number(x, i16::MIN, i16::MAX)?, 0]);
        } else if let Some(tilt) = word.strip_prefix("stick:") {
            self.resting.stick[0] = number(tilt, -100, 100)?;
            self.resting.pointer = None;
        } else if let Some(name) = word.strip_prefix(['+', '-']) {
            self.resting = self.resting.with(action(name)?, word.starts_with('+'));
        } else {
            let (name, times) = word.split_once('*').unwrap_or((word, "1"));
            let action = action(name)?;
            self.pass(2 * number(times, 0, MAX_TICKS / 2)?, Some(action))?;
            self.resting = self.resting.with(action, false);
        }
        Ok(())
    }

    fn pass(&mut self, ticks: u32, tapping: Option<Action>) -> Result<(), String> {
        self.stretches.push(Stretch {
            start: self.ticks,
            input: self.resting,
            tapping,
        });
        self.ticks += ticks;
        if self.ticks > MAX_TICKS {
            return Err(format!(
                "the script is longer than the limit of {MAX_TICKS} ticks"
            ));
        }
        Ok(())
    }

    pub fn input_at(&self, tick: u32) -> Input {
        if tick >= self.ticks {
            return self.resting;
        }
        let begun = self
            .stretches
            .partition_point(|stretch| stretch.start <= tick);
        let stretch = self.stretches[begun - 1];
        match stretch.tapping {
            // A tap is one tick down and one tick up.
            Some(action) => stretch
                .input
                .with(action, (tick - stretch.start).is_multiple_of(2)),
            None => stretch.input,
        }
    }
}

fn find_action(name: &str, actions: &[Action]) -> Result<Action, String> {
    let found = actions.iter().find(|action| action.name == name);
    found.copied().ok_or_else(|| {
        let names = actions.iter().map(|action| action.name);
        let words = names.chain(["wait:N", "aim:X", "stick:N"]);
        format!("unknown action; expected {}", one_of(words))
    })
}

fn number<T>(text: &str, min: T, max: T) -> Result<T, String>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    match text.parse() {
        Ok(number) if min <= number && number <= max => Ok(number),
        _ => Err(format!("expected a whole number from {min} to {max}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Action = Action::new(0, "left", "Left");
    const FIRE: Action = Action::new(1, "fire", "Fire");

    #[test]
    fn words_take_the_ticks_that_the_manual_says() {
        let script = Script::parse(
            "Left*2 +fire wait:0 wait:2 left -fire aim:412",
            &[LEFT, FIRE],
        )
        .unwrap();
        let held = |action| {
            (0..9)
                .map(|tick| {
                    if script.input_at(tick).held(action) {
                        '#'
                    } else {
                        '.'
                    }
                })
                .collect::<String>()
        };
        assert_eq!(
            (script.ticks, held(LEFT), held(FIRE)),
            (8, "#.#...#..".into(), "....####.".into())
        );
        assert_eq!(
            (script.input_at(7).pointer, script.input_at(8).pointer),
            (None, Some([412, 0]))
        );
    }

    #[test]
    fn bad_words_are_named() {
        let error = |text| Script::parse(text, &[LEFT]).unwrap_err();
        assert_eq!(
            error("left lfet"),
            (
                1,
                "`lfet`: unknown action; expected left, wait:N, aim:X or stick:N".into()
            )
        );
        assert_eq!(
            error("stick:101").1,
            "`stick:101`: expected a whole number from -100 to 100"
        );
        assert!(
            error("wait:10368000 left")
                .1
                .contains("limit of 10368000 ticks")
        );
    }
}
