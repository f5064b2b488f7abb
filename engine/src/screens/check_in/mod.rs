//! Check-in: people join on their own devices, pick a handle and seat CPU players.

mod card;
mod title;

use afterglow_core::host::CPU_LEVELS;
use afterglow_core::host::prelude::*;
use afterglow_core::{Color, Opt, Rect, Seat, Text, vec2};

use super::{Go, Play, Screen};
use crate::Controller;
use crate::context::Context;
use crate::controls::Player;
use crate::devices::{Control, Device, Event};
use crate::plan::{Plan, outside_seat};
use crate::store::Edit;
use crate::ui::{Entered, Hand, Hit, Menu, NameEntry, Nav, Ui, sounds};

/// Seconds between the last player being ready and the start, in which anyone can still join.
const GRACE: f32 = 1.2;
const FIRST_LEVEL: u8 = 3;

/// Whoever has a seat.
struct Sitter {
    /// `None` is a CPU player.
    hand: Option<Hand>,
    profile: Option<String>,
    /// Whether the handle's row shows "new", rather than a profile or the guest.
    wants_new_profile: bool,
    seat: Seat,
    /// Of an outside bot.
    command: Option<String>,
    ready: bool,
    /// The row that this person is on, which may be on another seat's card.
    focus: (usize, Row),
    cursor: Menu,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    Handle,
    /// The level of a CPU, or on an empty card the way to seat one.
    Cpu,
    Option(Opt),
    Ready,
}

pub(crate) struct CheckIn {
    plan: Plan,
    cards: Vec<Option<Sitter>>,
    /// The seat whose player is entering a handle.
    naming: Option<(usize, NameEntry)>,
    /// Seconds for which everyone has been ready.
    all_ready: f32,
}

impl Row {
    fn help(self) -> Option<&'static str> {
        if let Self::Option(opt) = self {
            Some(opt.help)
        } else {
            None
        }
    }
}

impl Sitter {
    /// Steps through the CPU's levels and then the outside bots. Returns false past either end.
    fn step_bot(&mut self, bots: &[(String, String)], by: isize) -> bool {
        let levels = CPU_LEVELS.map(|level| (Seat::cpu(level), None));
        let outside = bots
            .iter()
            .map(|(name, command)| (outside_seat(name), Some(command.clone())));
        let all: Vec<_> = levels.chain(outside).collect();
        let index = all
            .iter()
            .position(|(seat, command)| seat.cpu == self.seat.cpu && *command == self.command);
        let next = index.and_then(|index| all.into_iter().nth(index.checked_add_signed(by)?));
        next.map(|(seat, command)| {
            (self.seat, self.command) = (
                Seat {
                    options: self.seat.options.clone(),
                    ..seat
                },
                command,
            );
        })
        .is_some()
    }

    fn new(hand: Option<Hand>, card: usize, seat: Seat) -> Self {
        Self {
            hand,
            profile: None,
            wants_new_profile: false,
            seat,
            command: None,
            ready: hand.is_none(),
            focus: (card, Row::Ready),
            cursor: Menu::default(),
        }
    }
}

impl CheckIn {
    /// With every seat empty.
    pub fn new(plan: Plan) -> Self {
        let seats = plan
            .cabinet
            .info
            .mode(&plan.setup.mode)
            .map_or(1, |mode| mode.seats);
        Self {
            plan,
            cards: (0..seats).map(|_| None).collect(),
            naming: None,
            all_ready: 0.0,
        }
    }

    /// With the players of the last match in their seats.
    pub fn again(plan: Plan) -> Self {
        let mut check_in = Self::new(Plan {
            prelude: None,
            ..plan.clone()
        });
        for (card, (player, seat)) in plan.players.into_iter().zip(plan.setup.seats).enumerate() {
            let hand = match (player.controller, player.pad) {
                (_, Some(pad)) => Some(Hand::Pad(pad)),
                (Controller::Cpu, _) => None,
                (Controller::Arrows, _) => Some(Hand::Arrows),
                (Controller::Wasd | Controller::Keys, _) => Some(Hand::Wasd),
                _ => continue,
            };
            check_in.cards[card] = Some(Sitter {
                profile: player.profile,
                command: player.command,
                ..Sitter::new(hand, card, seat)
            });
        }
        check_in
    }

    fn people(&self) -> impl Iterator<Item = (usize, &Sitter, Hand)> {
        self.cards
            .iter()
            .enumerate()
            .filter_map(|(card, sitter)| Some((card, sitter.as_ref()?, sitter.as_ref()?.hand?)))
    }

    /// The seat of someone who has the keyboard alone, and so has all of it.
    fn lone_typist(&self) -> Option<usize> {
        let mut typists = self
            .people()
            .filter(|(.., hand)| !matches!(hand, Hand::Pad(_)));
        typists
            .next()
            .filter(|_| typists.next().is_none())
            .map(|(card, ..)| card)
    }

    fn card_of(&self, hand: Hand) -> Option<usize> {
        self.people()
            .find(|(.., own)| *own == hand)
            .map(|(card, ..)| card)
    }

    /// Seats a person in the first empty seat, or else in the last CPU's.
    fn join(&mut self, context: &Context, hand: Hand) -> bool {
        let empty = self.cards.iter().position(Option::is_none);
        let Some(card) = empty.or(self
            .cards
            .iter()
            .rposition(|sitter| sitter.as_ref().is_some_and(|sitter| sitter.hand.is_none())))
        else {
            return false;
        };
        let profile = context
            .store
            .settings
            .player
            .clone()
            .filter(|_| self.people().next().is_none());
        log::info!("{hand:?} takes seat {}", card + 1);
        self.cards[card] = Some(Sitter {
            profile,
            ..Sitter::new(Some(hand), card, Seat::default())
        });
        context.speaker.play(sounds::JOIN.iter().copied());
        true
    }

    /// The others were ready for another match, so this one does not start by itself.
    fn leave(&mut self, card: usize) {
        self.cards[card] = None;
        self.unready();
    }

    fn unready(&mut self) {
        self.cards
            .iter_mut()
            .flatten()
            .for_each(|sitter| sitter.ready = sitter.hand.is_none());
    }

    /// The seat that a card will have in the match, where empty ones are left out.
    fn seat_of(&self, card: usize) -> usize {
        self.cards[..card].iter().flatten().count()
    }

    fn rows(&self, card: usize) -> Vec<Row> {
        let options = self
            .plan
            .cabinet
            .info
            .seat_options
            .iter()
            .filter(|opt| !opt.is_live() && !opt.is_puzzle())
            .map(|opt| Row::Option(*opt));
        match &self.cards[card] {
            Some(Sitter { hand: Some(_), .. }) => [Row::Handle]
                .into_iter()
                .chain(options)
                .chain([Row::Ready])
                .collect(),
            Some(_) => [Row::Cpu].into_iter().chain(options).collect(),
            None => vec![Row::Cpu],
        }
    }

    /// Where a person's cursor can go: their own card, then those of CPUs, then one empty card.
    fn stops(&self, own: usize) -> Vec<(usize, Row)> {
        let cpus = (0..self.cards.len()).filter(|card| {
            self.cards[*card]
                .as_ref()
                .is_some_and(|sitter| sitter.hand.is_none())
        });
        let cards = [own]
            .into_iter()
            .chain(cpus)
            .chain(self.cards.iter().position(Option::is_none));
        cards
            .flat_map(|card| self.rows(card).into_iter().map(move |row| (card, row)))
            .collect()
    }

    /// Returns whether the press was Back from someone with no seat.
    fn steer(&mut self, context: &Context, ui: &mut Ui, nav: Nav, hand: Hand) -> bool {
        let borrowed = self.lone_typist().filter(|_| !matches!(hand, Hand::Pad(_)));
        let Some(own) = self.card_of(hand).or(borrowed) else {
            return nav == Nav::Back;
        };
        let stops = self.stops(own);
        let Some(sitter) = &mut self.cards[own] else {
            return false;
        };
        let (focus, index) = (
            sitter.focus,
            stops
                .iter()
                .position(|stop| *stop == sitter.focus)
                .unwrap_or(0),
        );
        ui.sound = if nav == Nav::Back {
            sounds::BACK
        } else {
            sounds::MOVE
        };
        match nav {
            Nav::Back if sitter.ready => sitter.ready = false,
            Nav::Back => self.leave(own),
            Nav::Up | Nav::Down => {
                (sitter.focus, sitter.ready) = (
                    stops[(index + if nav == Nav::Down { 1 } else { stops.len() - 1 })
                        % stops.len()],
                    false,
                )
            }
            Nav::Left | Nav::Previous => self.hit(context, ui, focus, Hit::Less),
            Nav::Right | Nav::Next => self.hit(context, ui, focus, Hit::More),
            Nav::Confirm => self.hit(context, ui, focus, Hit::Confirm),
        }
        false
    }

    fn hit(&mut self, context: &Context, ui: &mut Ui, (card, row): (usize, Row), hit: Hit) {
        let taken: Vec<_> = self
            .people()
            .filter(|(other, ..)| *other != card)
            .filter_map(|(_, sitter, _)| sitter.profile.clone())
            .collect();
        ui.sound = sounds::TURN;
        self.all_ready = 0.0;
        let Some(sitter) = &mut self.cards[card] else {
            return self.cards[card] = Some(Sitter::new(None, card, Seat::cpu(FIRST_LEVEL)));
        };
        match (row, hit) {
            (Row::Ready, Hit::Confirm) => {
                (sitter.ready, ui.sound) = (!sitter.ready, sounds::CHOOSE)
            }
            (Row::Ready, _) => ui.sound = &[],
            (Row::Handle, Hit::Confirm) => {
                sitter.ready = false;
                self.naming = self.naming.take().or(Some((card, NameEntry::default())));
            }
            (Row::Handle, _) => {
                let free = context
                    .store
                    .settings
                    .profiles
                    .iter()
                    .map(|profile| &profile.handle)
                    .filter(|handle| !taken.contains(handle));
                let choices: Vec<_> = [(None, false)]
                    .into_iter()
                    .chain(free.map(|handle| (Some(handle.clone()), false)))
                    .chain([(None, true)])
                    .collect();
                let index = choices
                    .iter()
                    .position(|choice| {
                        *choice == (sitter.profile.clone(), sitter.wants_new_profile)
                    })
                    .unwrap_or(0);
                (sitter.profile, sitter.wants_new_profile) = choices[(index
                    + if hit == Hit::Less {
                        choices.len() - 1
                    } else {
                        1
                    })
                    % choices.len()]
                .clone();
            }
            (Row::Cpu, _) => {
                if !sitter.step_bot(
                    &context.store.settings.bots,
                    if hit == Hit::Less { -1 } else { 1 },
                ) {
                    self.cards[card] = None;
                }
            }
            (Row::Option(opt), _) => {
                _ = sitter.seat.options.set(
                    &[opt],
                    opt.key,
                    &opt.step(&sitter.seat.options, hit != Hit::Less),
                )
            }
        }
    }

    fn take_handle(&mut self, context: &mut Context, card: usize, handle: String) {
        if self
            .people()
            .any(|(other, sitter, _)| other != card && sitter.profile.as_ref() == Some(&handle))
        {
            return context
                .toasts
                .show(format!("{handle} has checked in already"));
        }
        context.store.change_settings(Edit::new_profile(&handle));
        if let Some(sitter) = &mut self.cards[card] {
            (sitter.profile, sitter.wants_new_profile, sitter.focus) =
                (Some(handle), false, (card, Row::Ready));
        }
    }

    fn start(&mut self, context: &mut Context) -> Go {
        let alone = self.lone_typist().is_some();
        let seats = self.cards.iter().flatten().map(|sitter| {
            let (controller, pad) = match sitter.hand {
                Some(Hand::Pad(pad)) => (Controller::Pad, Some(pad)),
                Some(_) if alone => (Controller::Keys, None),
                Some(Hand::Wasd) => (Controller::Wasd, None),
                Some(Hand::Arrows) => (Controller::Arrows, None),
                None => (Controller::Cpu, None),
            };
            (
                Player {
                    controller,
                    profile: sitter.profile.clone(),
                    pad,
                    command: sitter.command.clone(),
                },
                sitter.seat.clone(),
            )
        });
        self.plan.seat(context, seats);
        self.unready();
        match Go::try_to(context, Play::new(context, self.plan.clone())) {
            Go::To(play) => Go::Instead(play),
            stay => stay,
        }
    }

    fn draw_cards(&mut self, context: &Context, ui: &mut Ui) {
        let (content, columns) = (
            ui.content(),
            ui.by_shape(self.cards.len(), self.cards.len().min(2)),
        );
        let size = vec2((content.w / columns as f32).min(400.0), 480.0);
        let left = content.centre().x - size.x * columns as f32 / 2.0;
        let mut rows = Vec::new();
        for index in 0..self.cards.len() {
            let area = Rect::new(
                left + size.x * (index % columns) as f32,
                content.y + size.y * (index / columns) as f32,
                size.x,
                size.y,
            )
            .grow(-10.0);
            card::draw(self, context, ui, index, area, &mut rows);
        }
        for (stop, area) in &rows {
            let [less, more] = [0.0, 0.72].map(|start| Rect {
                x: area.x + area.w * start,
                w: area.w * 0.28,
                ..*area
            });
            let zones = [(less, Hit::Less), (more, Hit::More), (*area, Hit::Confirm)];
            if let Some((_, hit)) = zones
                .into_iter()
                .skip(if stop.1 == Row::Ready { 2 } else { 0 })
                .find(|(zone, _)| ui.took_click(*zone))
            {
                self.hit(context, ui, *stop, hit);
            }
        }
        if ui.took_click(Rect {
            h: size.y * (self.cards.len() / columns) as f32,
            ..content
        }) && self.people().all(|(.., hand)| matches!(hand, Hand::Pad(_)))
        {
            self.join(context, Hand::Wasd);
        }
        for own in 0..self.cards.len() {
            let (stops, color) = (self.stops(own), Color::SEATS[self.seat_of(own)]);
            let Some(sitter) = self.cards[own]
                .as_mut()
                .filter(|sitter| sitter.hand.is_some())
            else {
                continue;
            };
            sitter.focus = if stops.contains(&sitter.focus) {
                sitter.focus
            } else {
                (own, Row::Ready)
            };
            for (_, area) in rows.iter().filter(|(stop, _)| *stop == sitter.focus) {
                sitter.cursor.draw_cursor(ui, *area, color);
            }
        }
    }

    fn status(&self) -> &'static str {
        let on =
            |wanted: fn(Row) -> bool| self.people().any(|(_, sitter, _)| wanted(sitter.focus.1));
        match (self.people().count(), self.cards.iter().flatten().count()) {
            (0, _) => "Press a button on your own pad or keys to take a seat.",
            (_, 1) if self.all_ready > 0.0 => "Starting a warm-up alone...",
            _ if self.all_ready > 0.0 => "Starting...",
            _ if on(|row| row == Row::Handle) => {
                "Left and right pick a profile. Confirm to enter a new handle."
            }
            _ if on(|row| row == Row::Cpu) => {
                "Left and right set the CPU's level. Past either end it leaves."
            }
            _ if on(|row| matches!(row, Row::Option(_))) => self
                .people()
                .find_map(|(_, sitter, _)| sitter.focus.1.help())
                .unwrap_or_default(),
            (_, 1) => "Wait for company, go down to seat a CPU, or warm up alone.",
            _ => "The match starts when everyone is ready.",
        }
    }
}

impl Screen for CheckIn {
    fn event(&mut self, context: &mut Context, event: Event) -> bool {
        let namer = self
            .naming
            .as_ref()
            .and_then(|(card, _)| self.cards[*card].as_ref()?.hand);
        let joining = match event {
            Event::PadLost(pad) => {
                self.naming.take_if(|_| namer == Some(Hand::Pad(pad)));
                self.card_of(Hand::Pad(pad))
                    .into_iter()
                    .for_each(|card| self.leave(card));
                None
            }
            Event::Press {
                device: Device::Pad(pad),
                control: Control::Button(button),
                ..
            } if namer != Some(Hand::Pad(pad)) => button.is_for_joining().then_some(Hand::Pad(pad)),
            _ if self
                .naming
                .as_mut()
                .is_some_and(|(_, entry)| entry.event(event)) =>
            {
                return true;
            }
            Event::Press {
                control: Control::Key("Space"),
                ..
            } => Some(Hand::Wasd),
            Event::Press {
                control: Control::Key("Enter" | "NumpadEnter"),
                ..
            } => Some(Hand::Arrows),
            _ => None,
        };
        joining.is_some_and(|hand| self.card_of(hand).is_none() && self.join(context, hand))
    }

    fn claims_key(&self, _: &'static str) -> bool {
        self.naming.is_some()
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Go {
        let info = self.plan.cabinet.info;
        if self.cards.iter().all(Option::is_none) {
            title::draw(
                context,
                ui,
                info,
                info.mode(&self.plan.setup.mode)
                    .map_or("", |mode| mode.title),
            );
            let back = ui.end_page();
            if ui.took_click(ui.bounds) {
                self.join(context, Hand::Wasd);
            }
            return Go::Stay.or_back(back);
        }
        ui.begin_page(context, Some(info), format_args!("{} CHECK-IN", info.title));
        let namer = self
            .naming
            .as_ref()
            .and_then(|(card, _)| self.cards[*card].as_ref()?.hand);
        let others = ui.input.nav.take_if(|(_, hand)| Some(*hand) != namer);
        let back = others.is_some_and(|(nav, hand)| self.steer(context, ui, nav, hand))
            && self.naming.is_none();

        let held_back = if namer.is_some() {
            std::mem::take(&mut ui.input)
        } else {
            Default::default()
        };
        ui.arriving(ui.age, |ui| self.draw_cards(context, ui));
        let at = vec2(ui.page.w / 2.0, ui.by_shape(618.0, 1150.0));
        ui.canvas.text(
            at,
            Text::small(32.0, ui.palette.ink)
                .centred()
                .within(ui.content().w),
            self.status(),
        );
        if ui.end_page() || back {
            return Go::Back;
        }
        if let Some((card, entry)) = self.naming.as_mut().filter(|_| namer.is_some()) {
            ui.input = held_back;
            if let Some((card, entered)) = entry.frame(ui).map(|entered| (*card, entered)) {
                self.naming = None;
                if let Entered::Handle(handle) = entered {
                    self.take_handle(context, card, handle);
                }
            }
        }
        self.naming.take_if(|(card, _)| self.cards[*card].is_none());

        let ready = self.people().next().is_some()
            && self.people().all(|(_, sitter, _)| sitter.ready)
            && self.naming.is_none();
        self.all_ready = if ready {
            self.all_ready + ui.seconds.min(0.05)
        } else {
            0.0
        };
        if self.all_ready > GRACE {
            self.start(context)
        } else {
            Go::Stay
        }
    }
}
