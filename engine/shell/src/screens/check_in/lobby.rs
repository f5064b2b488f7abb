//! What each person's presses do at check-in. Nothing here draws.

use std::collections::BTreeMap;

use afterglow_core::host::prelude::*;
use afterglow_core::ui::{HOLD_SECONDS, Hit, Menu, Nav};
use afterglow_core::{Info, Opt};

use super::rows::{self, Row, Stop};
use crate::context::Context;
use crate::input::Source;
use crate::party::{Badge, Party};
use crate::roster::Driver;
use crate::run::RunConfig;
use crate::screens::route::{Route, Transition};
use crate::screens::widgets::{TextEntry, Writer, door};
use crate::store::Edit;

const FIRST_CPU_LEVEL: u8 = 3;

/// What a row that picks a handle shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum HandleChoice {
    #[default]
    Guest,
    Profile(String),
    New,
}

/// A seated person with a device.
pub(super) struct Visitor {
    pub focus: Stop,
    pub cursor: Menu,
    pub is_ready: bool,
    /// Whether the handle's row shows "new", rather than a profile or the guest.
    pub wants_new_handle: bool,
    /// Whether confirm went down on the row that the cursor is still on.
    is_pressing: bool,
    /// The handle that they are entering: their own, or with the cursor on the queue a friend's.
    pub naming: Option<TextEntry>,
}

pub(super) struct Lobby {
    /// Its roster is filled from the party at the start.
    pub config: RunConfig,
    pub visitors: BTreeMap<Badge, Visitor>,
    /// Who would be added to the queue.
    pub newcomer: HandleChoice,
}

/// One step round a ring of choices.
fn step_round<T: PartialEq + Clone>(choices: &[T], current: &T, is_forward: bool) -> T {
    let index = choices
        .iter()
        .position(|choice| choice == current)
        .unwrap_or(0);
    let step = if is_forward { 1 } else { choices.len() - 1 };
    choices[(index + step) % choices.len()].clone()
}

/// Steps through the guest, the profiles that are free, and a new handle.
fn step_handle(context: &Context, current: &HandleChoice, is_forward: bool) -> HandleChoice {
    let mut choices = vec![HandleChoice::Guest];
    for profile in &context.store.settings().profiles {
        let choice = HandleChoice::Profile(profile.handle.clone());
        if choice == *current || !context.party.has_handle(&profile.handle) {
            choices.push(choice);
        }
    }
    choices.push(HandleChoice::New);
    step_round(&choices, current, is_forward)
}

fn writer_for(party: &Party, badge: Badge) -> Writer {
    match party
        .member(badge)
        .and_then(|member| party.source_in_play(member))
    {
        Some(source @ Source::Pad(_)) => Writer::Pad {
            source,
            may_type: party.presser(Source::Keys).is_none(),
        },
        Some(Source::Wasd) => Writer::LeftHalf,
        Some(Source::Arrows) => Writer::RightHalf,
        _ => Writer::WholeKeyboard,
    }
}

impl Lobby {
    pub fn new(config: RunConfig) -> Self {
        Self {
            config,
            visitors: BTreeMap::new(),
            newcomer: HandleChoice::Guest,
        }
    }

    pub fn info(&self) -> &'static Info {
        self.config.cabinet.info
    }

    /// Gives each player a cursor, and brings home each cursor whose row has gone.
    pub fn follow_party(&mut self, party: &Party) {
        let before = self.visitors.len();
        self.visitors
            .retain(|badge, _| party.players().any(|member| member.badge == *badge));
        if self.visitors.len() < before {
            // The others were ready for another match, so this one does not start by itself.
            self.unready_all();
        }
        for member in party.players() {
            let home = Stop::Card(member.badge, Row::Ready);
            let visitor = self.visitors.entry(member.badge).or_insert(Visitor {
                focus: home,
                cursor: Menu::default(),
                is_ready: false,
                wants_new_handle: false,
                is_pressing: false,
                naming: None,
            });
            let stops = rows::reachable(
                self.config.cabinet.info,
                self.config.mode,
                party,
                member,
                visitor.focus,
            );
            if !stops.contains(&visitor.focus) {
                visitor.focus = home;
                visitor.naming = None;
            }
        }
        if matches!(&self.newcomer, HandleChoice::Profile(handle) if party.has_handle(handle)) {
            self.newcomer = HandleChoice::Guest;
        }
    }

    pub fn is_everyone_ready(&self) -> bool {
        !self.visitors.is_empty() && self.visitors.values().all(|visitor| visitor.is_ready)
    }

    pub fn unready_all(&mut self) {
        for visitor in self.visitors.values_mut() {
            visitor.is_ready = false;
        }
    }

    /// Whether a card has been turned over.
    pub fn shows_back(&self, badge: Badge) -> bool {
        self.visitors.values().any(|visitor| matches!(visitor.focus, Stop::Card(card, row) if card == badge && row.is_on_the_back()))
    }

    pub fn set_focus(&mut self, badge: Badge, focus: Stop) {
        if let Some(visitor) = self.visitors.get_mut(&badge)
            && visitor.focus != focus
        {
            visitor.focus = focus;
            visitor.is_ready = false;
            visitor.is_pressing = false;
        }
    }

    pub fn move_focus(&mut self, party: &Party, badge: Badge, is_down: bool) {
        if let (Some(visitor), Some(member)) = (self.visitors.get(&badge), party.member(badge)) {
            let stops =
                rows::reachable(self.info(), self.config.mode, party, member, visitor.focus);
            self.set_focus(badge, step_round(&stops, &visitor.focus, is_down));
        }
    }

    /// Back turns a card to its front, brings the cursor home, or takes back being ready. It
    /// returns whether there was any of that to do.
    pub fn back(&mut self, badge: Badge) -> bool {
        let Some(visitor) = self.visitors.get_mut(&badge) else {
            return false;
        };
        let goal = match visitor.focus {
            Stop::Card(card, row) if row.is_on_the_back() => Stop::Card(card, Row::More),
            _ => Stop::Card(badge, Row::Ready),
        };
        let has_effect = std::mem::take(&mut visitor.is_ready) || visitor.focus != goal;
        self.set_focus(badge, goal);
        has_effect
    }

    /// The seconds for which someone has been holding confirm on a row.
    pub fn held_seconds(&self, context: &Context, stop: Stop) -> f32 {
        let pressing = self
            .visitors
            .iter()
            .filter(|(_, visitor)| visitor.is_pressing && visitor.focus == stop);
        pressing
            .filter_map(|(badge, _)| door::held_seconds(context, *badge, Nav::Confirm))
            .fold(0.0, f32::max)
    }

    /// Takes out a person whose REMOVE has been held for long enough.
    pub fn finish_removals(&self, context: &mut Context) {
        let is_due = |badge: &Badge| {
            self.held_seconds(context, Stop::Card(*badge, Row::Remove)) >= HOLD_SECONDS
        };
        let due = context
            .party
            .people()
            .map(|member| member.badge)
            .find(is_due);
        if let Some(badge) = due {
            context.party.leave(badge);
        }
    }

    /// Does what the row under a person's cursor does.
    pub fn hit(&mut self, context: &mut Context, badge: Badge, hit: Hit) -> Transition {
        let Some(visitor) = self.visitors.get_mut(&badge) else {
            return Transition::Stay;
        };
        let is_forward = hit != Hit::Less;
        visitor.is_pressing = hit == Hit::Confirm;
        match (visitor.focus, hit) {
            (Stop::Card(_, Row::Ready), Hit::Confirm) => visitor.is_ready = !visitor.is_ready,
            (Stop::Card(_, Row::Handle), Hit::Confirm) => {
                visitor.naming = Some(TextEntry::for_writer(writer_for(&context.party, badge)))
            }
            (Stop::Card(_, Row::Handle), _) => self.step_own_handle(context, badge, is_forward),
            (Stop::Card(card, Row::Level), _) => {
                step_bot(context, card, self.config.cabinet.best_cpu(), is_forward)
            }
            (Stop::Card(card, Row::Option(opt)), _) => {
                self.step_seat_option(&mut context.party, card, opt, is_forward)
            }
            (Stop::Card(card, row), Hit::Confirm) => return self.choose(context, badge, card, row),
            (Stop::SeatCpu, Hit::Confirm) => {
                if let Some(cpu) = context.party.add_cpu(FIRST_CPU_LEVEL) {
                    visitor.focus = Stop::Card(cpu, Row::Level);
                }
            }
            (Stop::Mode, _) => self.step_mode(context, is_forward),
            (Stop::MatchOption(opt), _) => self.step_match_option(context, opt, is_forward),
            (Stop::AddToQueue, Hit::Confirm) => match std::mem::take(&mut self.newcomer) {
                HandleChoice::Guest => context.party.add_to_queue(None),
                HandleChoice::Profile(handle) => context.party.add_to_queue(Some(handle)),
                HandleChoice::New => {
                    visitor.naming = Some(TextEntry::for_writer(writer_for(&context.party, badge)))
                }
            },
            (Stop::AddToQueue, _) => {
                self.newcomer = step_handle(context, &self.newcomer, is_forward)
            }
            (Stop::ClearHandicaps, Hit::Confirm) => self.clear_handicaps(&mut context.party),
            (Stop::Menus, Hit::Confirm) => return Transition::Pop,
            (Stop::Card(..) | Stop::SeatCpu | Stop::ClearHandicaps | Stop::Menus, _) => {}
        }
        Transition::Stay
    }

    /// Confirms a button of a card.
    fn choose(&mut self, context: &Context, badge: Badge, card: Badge, row: Row) -> Transition {
        let Some(member) = context.party.member(card) else {
            return Transition::Stay;
        };
        let profile = member.driver.profile().map(String::from);
        match row {
            Row::More => {
                self.set_focus(badge, Stop::Card(card, rows::back(self.info(), member)[0]))
            }
            Row::Done => self.set_focus(
                badge,
                Stop::Card(
                    card,
                    rows::front(self.info(), member).pop().unwrap_or(Row::More),
                ),
            ),
            Row::Controls => {
                let source = context.party.source_in_play(member);
                return Transition::Push(Route::Controls {
                    game: Some(self.info()),
                    profile,
                    source,
                });
            }
            Row::Handling => {
                return Transition::Push(Route::Handling {
                    cabinet: self.config.cabinet,
                    profile,
                });
            }
            _ => {}
        }
        Transition::Stay
    }

    fn step_own_handle(&mut self, context: &mut Context, badge: Badge, is_forward: bool) {
        let Some(visitor) = self.visitors.get_mut(&badge) else {
            return;
        };
        let current = match context
            .party
            .member(badge)
            .and_then(|member| member.driver.profile())
        {
            _ if visitor.wants_new_handle => HandleChoice::New,
            Some(handle) => HandleChoice::Profile(handle.into()),
            None => HandleChoice::Guest,
        };
        let next = step_handle(context, &current, is_forward);
        visitor.wants_new_handle = next == HandleChoice::New;
        if let Some(member) = context.party.member_mut(badge) {
            member.driver.set_profile(match &next {
                HandleChoice::Profile(handle) => Some(handle),
                HandleChoice::Guest | HandleChoice::New => None,
            });
        }
    }

    /// Takes a handle that a person has finished entering.
    pub fn enter_handle(&mut self, context: &mut Context, badge: Badge, handle: &str) {
        let Some(visitor) = self.visitors.get_mut(&badge) else {
            return;
        };
        let is_for_a_friend = visitor.focus == Stop::AddToQueue;
        let is_own = context
            .party
            .member(badge)
            .is_some_and(|member| member.driver.profile() == Some(handle));
        if context.party.has_handle(handle) && (is_for_a_friend || !is_own) {
            context
                .toasts
                .show(format!("{handle} has checked in already"));
            return;
        }
        context.store.change_settings(Edit::new_profile(handle));
        if is_for_a_friend {
            context.party.add_to_queue(Some(handle.into()));
        } else if let Some(member) = context.party.member_mut(badge) {
            member.driver.set_profile(Some(handle));
            visitor.wants_new_handle = false;
            visitor.focus = Stop::Card(badge, Row::Ready);
        }
    }

    fn step_seat_option(&self, party: &mut Party, card: Badge, opt: Opt, is_forward: bool) {
        if let Some(member) = party.member_mut(card) {
            let options = member.options_mut(self.info());
            options
                .set(&[opt], opt.key, &opt.step(options, is_forward))
                .ok();
        }
    }

    fn clear_handicaps(&self, party: &mut Party) {
        for member in party.members_mut() {
            for opt in rows::handicaps(self.info()) {
                member
                    .options_mut(self.info())
                    .set(&[opt], opt.key, &opt.default_value())
                    .ok();
            }
        }
    }

    fn step_mode(&mut self, context: &mut Context, is_forward: bool) {
        let info = self.info();
        let ids = Vec::from_iter(rows::modes_with_check_in(info).iter().map(|mode| mode.id));
        if let Ok(mode) = info.mode(step_round(&ids, &self.config.mode.id, is_forward)) {
            self.config = RunConfig::solo(self.config.cabinet, mode, context.store.settings());
            context.party.set_seats(mode.seats);
        }
    }

    fn step_match_option(&mut self, context: &mut Context, opt: Opt, is_forward: bool) {
        let RunConfig {
            cabinet,
            mode,
            options,
            ..
        } = &mut self.config;
        let value = opt.step(options, is_forward);
        options.set(mode.options, opt.key, &value).ok();
        options.lead(mode.options, opt);
        context
            .store
            .change_settings(Edit::mode_option(cabinet.info, mode, opt, value));
    }
}

/// Steps through the CPU's levels and then the outside bots. Past either end it leaves.
fn step_bot(context: &mut Context, card: Badge, best_cpu: u8, is_forward: bool) {
    let mut choices: Vec<_> = (1..=best_cpu).map(Driver::Cpu).collect();
    for bot in &context.store.settings().bots {
        choices.push(Driver::Program {
            name: bot.name.clone(),
            command: bot.command.clone(),
        });
    }
    let Some(bot) = context.party.member_mut(card) else {
        return;
    };
    let index = choices.iter().position(|choice| *choice == bot.driver);
    let next = index.and_then(|index| index.checked_add_signed(if is_forward { 1 } else { -1 }));
    match next.and_then(|index| choices.get(index)) {
        Some(driver) => bot.driver = driver.clone(),
        None => context.party.leave(card),
    }
}
