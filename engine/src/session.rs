//! A run that people are playing: its controls, its clock, its replay and its score.

use afterglow_core::host::prelude::*;
use afterglow_core::host::{Command, DrawParams, Playback, Replay, Run, find_game};
use afterglow_core::{Canvas, Rect, Seat, Seating, Text, vec2};

use crate::clock::Ticker;
use crate::context::Context;
use crate::controls::{Controls, Player};
use crate::plan::{DAILY, Plan, play_through};
use crate::store::options::SPEED;
use crate::store::{Profile, Recorder, ReplayName, Score, Suspended, level_key, read_replay};
use crate::{Controller, Error};

/// The speed at which CPUs finish a match.
const HURRY: f32 = 3.0;

pub(crate) struct Session {
    pub run: Run,
    pub controls: Controls,
    pub plan: Plan,
    pub entry: Suspended,
    /// The best of this run's score table when it began.
    pub best: Option<Score>,
    /// The run that is being raced.
    rival: Option<Playback>,
    earns_progress: bool,
    /// The progress that was last stored.
    reached: Option<u32>,
    hurrying: bool,
    ticker: Ticker,
    /// Nothing is written until the first tick, so a run that is never played leaves no file.
    unwritten: Option<Replay>,
    recorder: Option<Recorder>,
}

impl Session {
    pub fn start(context: &Context, mut plan: Plan) -> Result<Self, Error> {
        let (mut run, so_far) = plan.start(context)?;
        plan.players
            .resize(run.setup().seats.len(), Player::guest(Controller::Cpu));
        for (seat, player) in plan.players.iter().enumerate() {
            player
                .command
                .iter()
                .try_for_each(|command| run.connect_bot(seat, command, &crate::ProcessLauncher))?;
            if player.controller != Controller::Cpu && run.setup().seats[seat].cpu.is_some() {
                let name = context
                    .store
                    .settings
                    .profile(player.profile.as_deref())
                    .handle
                    .clone();
                let command = Command::Reseat {
                    seat: seat as u8,
                    name,
                    cpu: None,
                };
                run.command(command)?;
            }
        }
        let (info, mode) = (plan.cabinet.info, run.mode().id);
        let table = plan.score_table(run.setup());
        let entry = Suspended {
            game: info.id.into(),
            mode: mode.into(),
            replay: ReplayName::now(info.id, mode),
            players: plan.players.clone(),
            table,
            speed: 100,
        };
        let takes_over = plan.prelude.is_some();
        let mut session = Self::new(context, plan, run, so_far, entry);
        if takes_over {
            session.follow_settings(context);
        }
        Ok(session)
    }

    /// Takes up a suspended run where its replay ends.
    pub fn resume(context: &Context, entry: Suspended) -> Result<Self, Error> {
        let path = entry.replay.path(&context.store.folder);
        let replay = read_replay(&path)?;
        let cabinet = find_game(context.games, &replay.header.game)?;
        let run =
            play_through(replay.clone(), cabinet).map_err(|cause| Error::file(&path, cause))?;
        let mut players = entry.players.clone();
        players.resize(run.setup().seats.len(), Player::guest(Controller::Spare));
        let mut plan = Plan::new(cabinet, run.setup().clone(), players);
        if let Some(day) = entry
            .table
            .as_deref()
            .and_then(|table| table.get(table.find(DAILY)?..))
        {
            (plan.seed, plan.day) = (Some(run.setup().seed), day.into());
        }
        let lacked_pad = plan.players.iter().any(Player::lacks_pad);
        let mut session = Self::new(context, plan, run, replay, entry);
        // Who held which pad is not known after a restart, so each player claims a seat with a press.
        if lacked_pad && context.devices.pads.len() > 1 && session.controls.people().count() > 1 {
            session.controls.drop_pads(|_| true);
        }
        Ok(session)
    }

    fn new(context: &Context, plan: Plan, run: Run, so_far: Replay, entry: Suspended) -> Self {
        let controls = Controls::new(
            plan.cabinet.info,
            run.mode(),
            plan.players.clone(),
            &context.store.settings,
            &context.devices,
        );
        let best = context
            .store
            .scores()
            .table(entry.table.as_deref())
            .first()
            .cloned();
        log::info!(
            "{} {} stands at tick {} with seed {}",
            entry.game,
            entry.mode,
            run.tick(),
            run.setup().seed
        );
        let rival = plan
            .rival
            .clone()
            .and_then(|replay| replay.play(context.games).ok());
        let earns_progress = plan.prelude.is_none() && run.setup().is_unaided(plan.cabinet.info);
        Self {
            run,
            controls,
            plan,
            entry,
            best,
            rival,
            earns_progress,
            reached: None,
            hurrying: false,
            ticker: Ticker::default(),
            unwritten: Some(so_far),
            recorder: None,
        }
    }

    /// The plan for another run with the same players on the same devices.
    pub fn plan_again(&self, context: &Context) -> Plan {
        let mut plan = self.plan.clone();
        let seats: Vec<_> = self
            .controls
            .players()
            .cloned()
            .zip(plan.setup.seats.clone())
            .collect();
        plan.seat(context, seats);
        // What the command line set is in the seats from here on, where a rematch may change it.
        for (key, value) in plan.seat_overrides.extract_if(.., |(key, _)| {
            plan.cabinet
                .info
                .seat_options
                .iter()
                .any(|opt| !opt.is_live() && opt.key.eq_ignore_ascii_case(key))
        }) {
            for seat in &mut plan.setup.seats {
                seat.options
                    .set(plan.cabinet.info.seat_options, &key, &value)
                    .ok();
            }
        }
        if self.run.outcome().is_some() {
            self.run.game().rematch(&mut plan.setup);
        }
        plan
    }

    /// Plays the ticks that are due after a frame of this length.
    pub fn advance(&mut self, context: &mut Context, seconds: f32) {
        let speed = context.store.settings.general.number(SPEED);
        if self.run.outcome().is_none() && (self.unwritten.is_some() || speed < self.entry.speed) {
            self.entry.speed = self.entry.speed.min(speed);
            if let Some(so_far) = self.unwritten.take() {
                log::info!("{} {} is being played", self.entry.game, self.entry.mode);
                self.recorder = Some(context.store.record(&self.entry.replay, so_far));
            }
            self.suspend(context);
        }
        let hurrying = self.nobody_is_left_to_wait_for();
        if !std::mem::replace(&mut self.hurrying, hurrying) && hurrying {
            log::info!("only CPUs are left at tick {}", self.run.tick());
            context.toasts.show("Only CPUs are left: fast forward");
        }
        for _ in 0..self.ticker.advance(
            seconds,
            if hurrying {
                HURRY
            } else {
                speed as f32 / 100.0
            },
        ) {
            self.run.step(self.controls.next());
            if let Some(rival) = &mut self.rival
                && rival.step() != Ok(true)
                && rival.run.outcome().is_some()
            {
                rival.run.step_exactly(Default::default());
            }
        }
        context.perform(&mut self.run, Some(&self.controls));
        self.hand_over();
        self.keep_progress(context);
        if let Some(notice) = self.run.take_notice() {
            log::warn!("{notice}");
            context.toasts.show(notice);
        }
    }

    /// Whether every person is out of a match that goes on. An outside bot needs real time to think.
    fn nobody_is_left_to_wait_for(&self) -> bool {
        let mut people = self.controls.people().peekable();
        people.peek().is_some()
            && people.all(|(seat, _)| self.run.game().is_out(seat))
            && self.run.outcome().is_none()
            && self
                .plan
                .players
                .iter()
                .all(|player| player.command.is_none())
    }

    fn keep_progress(&mut self, context: &mut Context) {
        let Some((name, reached)) = self.run.game().progress().filter(|_| self.earns_progress)
        else {
            return;
        };
        if self.reached.replace(reached) != Some(reached) {
            let (info, mode) = (self.plan.cabinet.info, self.run.mode());
            // A pack's levels can be played in any order, so each is noted by itself.
            let (name, reached) = if mode.shelf.is_some() {
                (level_key(name, reached as usize), 1)
            } else {
                (name.into(), reached)
            };
            context
                .store
                .change_scores(move |scores| scores.advance(info, mode.id, &name, reached));
        }
    }

    fn hand_over(&mut self) {
        self.recorder
            .iter()
            .for_each(|recorder| recorder.take(self.run.journal()));
    }

    pub fn draw(&mut self, context: &Context, canvas: &mut Canvas, live: bool) {
        let stage = DrawParams {
            best: self.best.as_ref().map(|best| best.score),
            touch: context.devices.touched,
            pointer: self.controls.pointer().filter(|_| live),
            prompts: Some(&self.controls),
            ..context.stage(self.ticker.blend())
        };
        match &self.rival {
            Some(rival) => draw_race(context, canvas, (&self.run, &stage), &rival.run),
            None => self.run.draw(canvas, &stage),
        }
        self.controls.set_marks(canvas.regions());
    }

    /// Takes in whatever the players have changed in their bindings and handling.
    pub fn follow_settings(&mut self, context: &Context) {
        self.controls
            .rebind(&context.store.settings, &context.devices);
        let handling = Profile::handling_options([self.plan.cabinet.info]);
        for (seat, player) in self
            .plan
            .players
            .iter()
            .enumerate()
            .filter(|(_, player)| player.controller != Controller::Cpu)
        {
            let profile = context.store.settings.profile(player.profile.as_deref());
            for opt in handling.iter().filter(|opt| {
                self.plan
                    .seat_overrides
                    .iter()
                    .all(|(key, _)| !key.eq_ignore_ascii_case(opt.key))
            }) {
                let value = profile.handling().get(*opt);
                if self.run.outcome().is_none()
                    && self.run.setup().seats[seat].options.get(*opt) != value
                {
                    self.run
                        .command(Command::Set {
                            seat: Some(seat as u8),
                            key: opt.key.into(),
                            value,
                        })
                        .ok();
                }
            }
        }
    }

    /// Whether a second player could join now.
    pub fn has_room(&self) -> bool {
        self.run.mode().seating == Seating::DropIn
            && self.run.setup().seats.len() == 1
            && self.run.outcome().is_none()
    }

    /// Seats a second player, on the pad that asked or on whatever is free.
    pub fn join(&mut self, context: &mut Context, pad: Option<usize>) {
        let players = self.controls.split_for_two(pad, &context.devices);
        context.toasts.show(match players[1].controller {
            Controller::Arrows => "Player 2 has the arrows and Enter",
            Controller::Keys => "Player 2 has the keyboard",
            _ => "Player 2 has joined on a pad",
        });
        self.reseat(context, Command::Join(Seat::default()), players.into());
        // Two paddles are another contest, even if one of them leaves again.
        let table = self.plan.score_table(self.run.setup());
        self.entry.table = self.entry.table.take().and(table);
        self.best = context
            .store
            .scores()
            .table(self.entry.table.as_deref())
            .first()
            .cloned();
        self.suspend(context);
    }

    pub fn leave(&mut self, context: &mut Context) {
        let first = &self.plan.players[0];
        let controller = if first.controller == Controller::Cpu {
            Controller::Cpu
        } else {
            Controller::Any
        };
        self.reseat(
            context,
            Command::Leave,
            vec![Player {
                controller,
                pad: None,
                ..first.clone()
            }],
        );
        self.suspend(context);
    }

    fn reseat(&mut self, context: &Context, command: Command, players: Vec<Player>) {
        if self.run.command(command).is_ok() {
            log::info!("the run now has {} players", players.len());
            self.plan.setup.seats.resize(players.len(), Seat::default());
            self.controls
                .reseat(&players, &context.store.settings, &context.devices);
            (self.entry.players, self.plan.players) = (players.clone(), players);
        }
    }

    pub fn can_be_continued(&self) -> bool {
        self.plan.prelude.is_none() && self.controls.people().next().is_some()
    }

    /// Notes the run for Continue. Neither practice nor a run of CPUs alone may push a real run out of it.
    fn suspend(&self, context: &mut Context) {
        if self.can_be_continued() && self.unwritten.is_none() {
            let entry = self.entry.clone();
            context
                .store
                .change_state(move |state| state.suspend(entry.clone()));
        }
    }

    /// Takes the run out of Continue. Its replay stays.
    pub fn give_up(&self, context: &mut Context) {
        let replay = self.entry.replay.clone();
        context.store.change_state(move |state| state.end(&replay));
    }

    /// Stores what a finished run has earned, and returns its place in its score table.
    pub fn conclude(&mut self, context: &mut Context) -> Option<usize> {
        let (outcome, ranking) = (self.run.outcome()?, self.run.mode().ranking);
        log::info!(
            "the run ended at tick {}: {}",
            self.run.tick(),
            outcome.headline
        );
        if let Some(winner) = outcome.winner.filter(|_| self.plan.prelude.is_none()) {
            let handles: Vec<_> = self
                .plan
                .players
                .iter()
                .map(|player| player.profile.clone())
                .collect();
            context
                .store
                .change_scores(move |scores| scores.note_match(&handles, winner));
        }
        let place = self
            .entry
            .table
            .clone()
            .zip(outcome.score.filter(|score| *score > 0))
            .and_then(|(table, score)| {
                let place = context.store.scores().place(&table, ranking, score);
                let pace = self
                    .run
                    .summary()
                    .graph
                    .and_then(|mut graph| graph.curves.pop())
                    .unwrap_or_default()
                    .1;
                let name = self.plan.players[0].profile.clone().unwrap_or_default();
                let entry = Score {
                    score,
                    name,
                    replay: self.entry.replay.clone(),
                    speed: self.entry.speed,
                    pace,
                };
                context
                    .store
                    .change_scores(move |scores| scores.enter(&table, ranking, entry.clone()));
                place
            });
        self.give_up(context);
        place
    }

    /// Waits until the replay file is whole.
    pub fn close_replay(&mut self) {
        if self.run.outcome().is_none() {
            self.run.record_checksum();
        }
        self.hand_over();
        self.recorder = None;
    }
}

/// The run in most of the window, and its rival small beside it or above it.
fn draw_race(
    context: &Context,
    canvas: &mut Canvas,
    (run, stage): (&Run, &DrawParams),
    rival: &Run,
) {
    let (palette, all) = (context.palette(run.cabinet().info), canvas.bounds());
    let (main, small) = match canvas.aspect() > 1.0 {
        true => (
            Rect {
                w: all.w - 300.0,
                ..all
            },
            Rect::around(all.at(1.0, 0.5) - vec2(156.0, 0.0), vec2(270.0, 380.0)),
        ),
        false => (
            Rect {
                y: all.y + 280.0,
                h: all.h - 280.0,
                ..all
            },
            Rect::around(all.at(0.5, 0.0) + vec2(0.0, 162.0), vec2(380.0, 220.0)),
        ),
    };

    canvas.viewport(main, |canvas| run.draw(canvas, stage));
    canvas.tube_frame(small.grow(1.0), 2.0, palette.trim);
    canvas.text(
        small.at(0.5, 0.0) - vec2(0.0, 24.0),
        Text::large(16.0, palette.ink).centred(),
        "YOUR BEST",
    );
    canvas.viewport(small, |canvas| {
        rival.draw(canvas, &context.stage(stage.blend))
    });
}

impl Drop for Session {
    fn drop(&mut self) {
        // After a panic the state may be half-way through a tick, and its checksum would spoil the replay.
        if !std::thread::panicking() {
            self.close_replay();
        }
    }
}
