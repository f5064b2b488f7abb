//! The rows of the check-in, and the order in which a cursor visits them.

use afterglow_core::host::Value;
use afterglow_core::host::prelude::*;
use afterglow_core::{Info, Mode, Opt};

use crate::party::{Badge, Member, Party};

/// A place where a person's cursor can stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    /// A row of some member's card, or their line in the queue.
    Card(Badge, Row),
    SeatCpu,
    Mode,
    MatchOption(Opt),
    ClearHandicaps,
    AddToQueue,
    Menus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Row {
    Handle,
    /// The level of a CPU.
    Level,
    /// It turns the card over.
    More,
    Ready,
    /// For a person who has no device to leave with.
    Remove,
    Option(Opt),
    Controls,
    Handling,
    /// It turns the card back.
    Done,
}

impl Row {
    pub fn is_on_the_back(self) -> bool {
        matches!(
            self,
            Self::Option(_) | Self::Controls | Self::Handling | Self::Done
        )
    }
}

/// The options that each card has.
pub(super) fn seat_options(info: &Info) -> impl Iterator<Item = Opt> {
    info.seat_options
        .iter()
        .copied()
        .filter(|opt| opt.is_in_menus() && !opt.is_live())
}

/// The options of a seat that are amounts, as opposed to choices such as a team.
pub(super) fn handicaps(info: &Info) -> impl Iterator<Item = Opt> {
    seat_options(info).filter(|opt| matches!(opt.default_value(), Value::Number(_)))
}

pub(super) fn front(info: &Info, member: &Member) -> Vec<Row> {
    if member.lacks_device() {
        vec![Row::Remove]
    } else if member.is_person() {
        vec![Row::Handle, Row::More, Row::Ready]
    } else if seat_options(info).next().is_some() {
        vec![Row::Level, Row::More]
    } else {
        vec![Row::Level]
    }
}

pub(super) fn back(info: &Info, member: &Member) -> Vec<Row> {
    let mut rows = Vec::from_iter(seat_options(info).map(Row::Option));
    if member.is_person() {
        rows.push(Row::Controls);
        if !info.handling_options().is_empty() {
            rows.push(Row::Handling);
        }
    }
    rows.push(Row::Done);
    rows
}

pub(super) fn modes_with_check_in(info: &Info) -> Vec<&'static Mode> {
    info.modes
        .iter()
        .filter(|mode| mode.has_check_in())
        .collect()
}

pub(super) fn of_match(info: &Info, mode: &Mode, party: &Party) -> Vec<Stop> {
    let mut stops = Vec::new();
    if modes_with_check_in(info).len() > 1 {
        stops.push(Stop::Mode);
    }
    let options = mode
        .options
        .iter()
        .filter(|opt| opt.is_in_menus() && !opt.is_set_by_page());
    stops.extend(options.copied().map(Stop::MatchOption));
    let has_handicap = |member: &Member| {
        handicaps(info).any(|opt| member.options(info).get(opt) != opt.default_value())
    };
    if party.members().any(has_handicap) {
        stops.push(Stop::ClearHandicaps);
    }
    stops
}

pub(super) fn of_queue(party: &Party) -> Vec<Stop> {
    let mut stops = Vec::from_iter(
        party
            .queue()
            .iter()
            .map(|member| Stop::Card(member.badge, Row::Remove)),
    );
    if party.has_room() {
        stops.push(Stop::AddToQueue);
    }
    stops
}

/// Where a person's cursor can go from where it is: round the back of a card, or else their own
/// card, the cards that are nobody's, and all that is shared.
pub(super) fn reachable(
    info: &Info,
    mode: &Mode,
    party: &Party,
    person: &Member,
    focus: Stop,
) -> Vec<Stop> {
    let on_card = |member: &Member, rows: Vec<Row>| {
        Vec::from_iter(rows.into_iter().map(|row| Stop::Card(member.badge, row)))
    };
    if let Stop::Card(badge, row) = focus
        && row.is_on_the_back()
        && let Some(member) = party.member(badge)
        && (badge == person.badge || !member.is_person())
    {
        return on_card(member, back(info, member));
    }
    let mut stops = on_card(person, front(info, person));
    for member in party
        .seated()
        .iter()
        .filter(|member| member.device().is_none())
    {
        stops.extend(on_card(member, front(info, member)));
    }
    if party.has_free_seat() && party.has_room() {
        stops.push(Stop::SeatCpu);
    }
    stops.extend(of_match(info, mode, party));
    stops.extend(of_queue(party));
    stops.push(Stop::Menus);
    stops
}
