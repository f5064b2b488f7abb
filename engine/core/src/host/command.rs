//! The changes to a run that are not inputs.

use crate::options::Value;
use crate::options::check::{OptExt, ValuesExt};
use crate::{Info, Mode, Seat, Seating, Setup, SetupError};

/// A change to a run in progress. It is recorded, so a replay makes it too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Changes a live option of the run, or of one seat.
    Set {
        /// Whose option it is.
        seat: Option<u8>,
        /// The option's key.
        key: String,
        /// The option's new value.
        value: Value,
    },
    /// A player takes the next seat.
    Join(Seat),
    /// The last seat is given up.
    Leave,
    /// Another player takes over a seat as it stands.
    Reseat {
        /// Which seat.
        seat: u8,
        /// The new player's name.
        name: String,
        /// The new player's level, if it is a CPU.
        cpu: Option<u8>,
    },
    /// See [`Online::set_referee`](crate::Online::set_referee).
    Referee(Option<u64>),
    /// A seat takes in an attack that a referee has carried.
    Receive {
        /// Which seat.
        seat: u8,
        /// The attacker.
        from: u8,
        /// The attack's size.
        size: u16,
    },
}

impl Command {
    /// Whether it is a referee's, and so leaves the set-up as it is.
    pub(super) fn is_a_referees(&self) -> bool {
        matches!(self, Self::Referee(_) | Self::Receive { .. })
    }
    /// The set-up after this command, or why the command is not allowed.
    pub(super) fn applied_to(
        &self,
        before: &Setup,
        info: &Info,
        mode: &Mode,
    ) -> Result<Setup, SetupError> {
        let mut setup = before.clone();
        match self {
            Self::Set { seat, key, value } => {
                let changed = match seat {
                    None => setup.options.set(mode.options, key, value),
                    Some(seat) => {
                        let options = &mut seat_mut(&mut setup, *seat)?.options;
                        options.set(info.seat_options, key, value)
                    }
                };
                if !changed.map_err(SetupError::new)?.is_live() {
                    return Err(SetupError::new(format!(
                        "`{key}` cannot change during a run"
                    )));
                }
            }
            Self::Join(_) | Self::Leave if mode.seating != Seating::DropIn => {
                return Err(SetupError::new("nobody can join or leave this mode"));
            }
            Self::Referee(_) | Self::Receive { .. } => {}
            Self::Join(seat) => setup.seats.push(seat.clone()),
            Self::Leave => {
                setup.seats.pop();
            }
            Self::Reseat { seat, name, cpu } => {
                let seat = seat_mut(&mut setup, *seat)?;
                seat.name.clone_from(name);
                seat.cpu = *cpu;
            }
        }
        Ok(setup)
    }
}

fn seat_mut(setup: &mut Setup, seat: u8) -> Result<&mut Seat, SetupError> {
    let seat = setup.seats.get_mut(usize::from(seat));
    seat.ok_or_else(|| SetupError::new("there is no such seat"))
}
