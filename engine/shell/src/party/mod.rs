//! The people on the sofa. A party outlasts every match, mode and game, until its people leave.

mod matches;
mod member;
#[cfg(test)]
mod tests;

use afterglow_core::host::{PARTY_COLORS, tell_cpus_apart};
use afterglow_core::{MAX_SEATS, Seat};
pub(crate) use matches::Handover;
pub(crate) use member::{Badge, Member};

use crate::input::{PadId, Source};
use crate::roster::Driver;

#[derive(Debug)]
pub(crate) struct Party {
    /// Who plays the next match, in the order of their seats.
    seated: Vec<Member>,
    /// The people who wait for a seat. The first is next.
    queue: Vec<Member>,
    /// How many can play at once in the mode that was last checked in for.
    seats: usize,
    /// Those who had a handle and have left. Their standings wait for them.
    departed: Vec<Member>,
}

impl Default for Party {
    fn default() -> Self {
        Self {
            seated: Vec::new(),
            queue: Vec::new(),
            seats: MAX_SEATS,
            departed: Vec::new(),
        }
    }
}

impl Party {
    pub const MOST_PEOPLE: usize = PARTY_COLORS.len();

    pub fn seated(&self) -> &[Member] {
        &self.seated
    }

    pub fn queue(&self) -> &[Member] {
        &self.queue
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.seated.iter().chain(&self.queue)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.seated.iter_mut().chain(&mut self.queue)
    }

    pub fn member(&self, badge: Badge) -> Option<&Member> {
        self.members().find(|member| member.badge == badge)
    }

    pub fn member_mut(&mut self, badge: Badge) -> Option<&mut Member> {
        self.members_mut().find(|member| member.badge == badge)
    }

    pub fn people(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| member.is_person())
    }

    /// Whether one person's slip could spoil things for another.
    pub fn has_company(&self) -> bool {
        self.people().count() > 1
    }

    /// The seated people who have something to press.
    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.seated
            .iter()
            .filter(|member| member.device().is_some())
    }

    pub fn without_devices(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| member.lacks_device())
    }

    pub fn has_free_seat(&self) -> bool {
        self.seated.len() < self.seats
    }

    /// Whether someone who joined now would play at once.
    pub fn has_seat_for_newcomer(&self) -> bool {
        self.has_free_seat() || self.seated.iter().any(|member| !member.is_person())
    }

    pub fn has_room(&self) -> bool {
        self.members().count() < Self::MOST_PEOPLE
    }

    /// A member's name, as a match would show it.
    pub fn name_of(&self, badge: Badge) -> String {
        let seat = |member: &Member| Seat {
            name: member.name(),
            cpu: (!member.is_person()).then_some(1),
            ..Seat::default()
        };
        let mut seats = Vec::from_iter(self.members().map(seat));
        tell_cpus_apart(&mut seats);
        let index = self.members().position(|member| member.badge == badge);
        index.map_or_else(String::new, |index| seats.swap_remove(index).name)
    }

    pub fn has_handle(&self, handle: &str) -> bool {
        self.members()
            .any(|member| member.driver.profile() == Some(handle))
    }

    /// Follows a profile that has been renamed, or with no new handle removed.
    pub fn rename(&mut self, old: &str, new: Option<&str>) {
        for member in self
            .members_mut()
            .filter(|member| member.driver.profile() == Some(old))
        {
            member.driver.set_profile(new);
        }
    }

    /// Whoever has exactly this pad, or this half of the keyboard.
    pub fn holder(&self, source: Source) -> Option<&Member> {
        self.members()
            .find(|member| member.device() == Some(source))
    }

    /// Whom a press comes from. Someone who has the keyboard alone has all of it.
    pub fn presser(&self, source: Source) -> Option<&Member> {
        if source.is_pad() {
            return self.holder(source);
        }
        self.holder(source)
            .or(self.holder(Source::Wasd))
            .or(self.holder(Source::Arrows))
    }

    /// The devices that a person plays with.
    pub fn source_in_play(&self, member: &Member) -> Option<Source> {
        let source = member.driver.source()?;
        let is_other_typist = |other: &Member| {
            other.badge != member.badge && other.device().is_some_and(|device| !device.is_pad())
        };
        if source.is_pad() || self.seated.iter().any(is_other_typist) {
            Some(source)
        } else {
            Some(Source::Keys)
        }
    }

    pub fn free_badge(&self) -> Option<Badge> {
        (0..Self::MOST_PEOPLE).find(|badge| self.member(*badge).is_none())
    }

    /// Adds a person on a device. They take a free seat or a CPU's, or else they queue.
    pub fn join(&mut self, source: Source, profile: Option<String>) -> Option<Badge> {
        if self.holder(source).is_some() {
            return None;
        }
        let badge = self.free_badge()?;
        log::info!("{source:?} joins the party as number {}", badge + 1);
        self.queue
            .push(Member::new(badge, Driver::Person { source, profile }));
        self.seat_those_with_devices();
        Some(badge)
    }

    /// Adds a person who will play on a pad that is passed to them.
    pub fn add_to_queue(&mut self, profile: Option<String>) {
        if let Some(badge) = self.free_badge() {
            self.queue.push(Member::new(
                badge,
                Driver::Person {
                    source: Source::NextPad,
                    profile,
                },
            ));
        }
    }

    /// The party goes from game to game, and not every game has a bonus level.
    pub fn limit_cpus(&mut self, best: u8) {
        for member in self.members_mut() {
            if let Driver::Cpu(level) = &mut member.driver {
                *level = best.min(*level);
            }
        }
    }

    pub fn add_cpu(&mut self, level: u8) -> Option<Badge> {
        let badge = self.free_badge()?;
        self.seated.push(Member::new(badge, Driver::Cpu(level)));
        Some(badge)
    }

    /// The next in the queue gets the seat that is left, and the device too if they have none.
    pub fn leave(&mut self, badge: Badge) {
        log::info!("number {} leaves the party", badge + 1);
        let seat = self.seated.iter().position(|member| member.badge == badge);
        let device = self.member(badge).and_then(Member::device);
        if let Some(member) = self.member(badge)
            && member.driver.profile().is_some()
        {
            self.departed.push(member.clone());
        }
        self.seated.retain(|member| member.badge != badge);
        self.queue.retain(|member| member.badge != badge);
        if let (Some(seat), Some(device), false) = (seat, device, self.queue.is_empty()) {
            let mut next = self.queue.remove(0);
            if next.lacks_device() {
                next.driver.set_source(device);
            }
            self.seated.insert(seat, next);
        }
        self.seat_those_with_devices();
        if self.people().next().is_none() {
            self.seated.clear();
            self.departed.clear();
        }
    }

    /// Fits the party to a mode with this many seats.
    pub fn set_seats(&mut self, seats: usize) {
        self.seats = seats;
        while self.seated.len() > seats {
            self.unseat(self.weakest_claim().unwrap_or(self.seated.len() - 1));
        }
        self.seat_those_with_devices();
    }

    /// The seat that is given up first: the last CPU's, or else that of someone with no pad.
    fn weakest_claim(&self) -> Option<usize> {
        let cpu = self.seated.iter().rposition(|member| !member.is_person());
        cpu.or(self.seated.iter().rposition(Member::lacks_device))
    }

    fn unseat(&mut self, seat: usize) {
        let member = self.seated.remove(seat);
        if member.is_person() {
            self.queue.insert(0, member);
        }
    }

    /// Someone whose pad has gone keeps their seat until a match starts, or nobody is left to start one.
    fn seat_those_with_devices(&mut self) {
        while (self.has_seat_for_newcomer() || self.players().next().is_none())
            && self.seat_next_with_device()
        {}
    }

    /// Returns whether there was both a person and a seat for them.
    fn seat_next_with_device(&mut self) -> bool {
        let free_seat = self.has_free_seat().then_some(self.seated.len());
        let waiting = self.queue.iter().position(|member| !member.lacks_device());
        let (Some(index), Some(seat)) = (waiting, free_seat.or(self.weakest_claim())) else {
            return false;
        };
        let member = self.queue.remove(index);
        if free_seat.is_none() {
            self.unseat(seat);
        }
        self.seated.insert(seat, member);
        true
    }

    /// Its holder stays in the party, and waits for another.
    pub fn pad_lost(&mut self, pad: PadId) {
        for member in self
            .members_mut()
            .filter(|member| member.device() == Some(Source::Pad(pad)))
        {
            member.driver.set_source(Source::NextPad);
        }
    }

    pub fn give_device(&mut self, badge: Badge, source: Source) {
        log::info!("number {} has {source:?}", badge + 1);
        if let Some(member) = self.member_mut(badge) {
            member.driver.set_source(source);
        }
        self.seat_those_with_devices();
    }
}
