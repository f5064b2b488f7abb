//! A run that people are playing: its controls, its clock, its replay and its score.

use afterglow_core::host::{Command, Replay, Run, Scenario, Stage, Value, find_game};
use afterglow_core::{Cabinet, Canvas, Mode, Seat, Setup, SetupError};

use crate::clock::Ticker;
use crate::context::Context;
use crate::controls::{Controls, Player};
use crate::store::options::SPEED;
use crate::store::{Profile, Recorder, ReplayName, Score, Suspended, read_replay};
use crate::{Controller, Error};

/// All that is needed to start a run, and to start it again.
#[derive(Clone)]
pub(crate) struct Plan {
    pub cabinet: Cabinet,
    pub setup: Setup,
    pub players: Vec<Player>,
    /// Without one, each run has its own.
    pub seed: Option<u64>,
    /// Options of every seat that stand over the players' own.
    pub seat_overrides: Vec<(String, Value)>,
    /// What is played before the players take over. Such a run enters no score table.
    pub prelude: Option<Replay>,
}

impl Plan {
    /// One person on any device, with the options that were last chosen.
    pub fn solo(context: &Context, cabinet: Cabinet, mode: &Mode) -> Self {
        let settings = &context.store.settings;
        let setup = Setup {
            mode: mode.id.into(),
            options: settings.options_of(cabinet.info, mode),
            ..Setup::default()
        };
        let mut plan = Self {
            cabinet,
            setup,
            players: Vec::new(),
            seed: None,
            seat_overrides: Vec::new(),
            prelude: None,
        };
        plan.seat(
            context,
            [(
                Player { profile: settings.player.clone(), ..Player::guest(Controller::Any) },
                Seat::default(),
            )],
        );
        plan
    }

    /// Carries on from the end of a replay, as practice.
    pub fn after(context: &Context, cabinet: Cabinet, prelude: Replay) -> Self {
        let (setup, mut people) = (prelude.header.setup.clone(), 0);
        let mut player = |seat: &Seat| {
            people += usize::from(seat.cpu.is_none());
            match (seat.cpu, people) {
                (Some(_), _) => Player::guest(Controller::Cpu),
                (None, 1) => Player {
                    profile: context.store.settings.player.clone(),
                    ..Player::guest(Controller::Any)
                },
                (None, _) => Player::guest(Controller::Spare),
            }
        };
        let players = setup.seats.iter().map(&mut player).collect();
        Self { cabinet, setup, players, seed: None, seat_overrides: Vec::new(), prelude: Some(prelude) }
    }

    pub fn after_scenario(context: &Context, scenario: &Scenario) -> Self {
        let mut run = scenario.start().recorded();
        scenario.finish(&mut run);
        Self::after(context, scenario.cabinet, Replay::of(&mut run))
    }

    /// Fills the seats, giving each person their own name and handling.
    pub fn seat(&mut self, context: &Context, seats: impl IntoIterator<Item = (Player, Seat)>) {
        (self.players, self.setup.seats) = seats.into_iter().unzip();
        for (player, seat) in
            self.players.iter().zip(&mut self.setup.seats).filter(|(_, seat)| seat.cpu.is_none())
        {
            let profile = context.store.settings.profile(player.profile.as_deref());
            seat.name.clone_from(&profile.handle);
            profile.apply_handling(self.cabinet.info, &mut seat.options);
        }
    }

    /// A run that stands where the players take it up, and the replay of how it got there.
    pub fn start(&self) -> Result<(Run, Replay), SetupError> {
        if let Some(prelude) = &self.prelude {
            return Ok((play_through(prelude.clone(), self.cabinet)?, prelude.clone()));
        }
        // Short enough to read out to a friend.
        let fresh = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000_000;
        let mut setup = Setup { seed: self.seed.unwrap_or_else(fresh), ..self.setup.clone() };
        for seat in &mut setup.seats {
            for (key, value) in &self.seat_overrides {
                seat.options.set(self.cabinet.info.seat_options, key, value).map_err(SetupError::new)?;
            }
        }
        let run = Run::new(self.cabinet, &setup)?.recorded();
        let header = run.header();
        Ok((run, Replay { header, entries: Vec::new(), torn: false }))
    }
}

fn play_through(replay: Replay, cabinet: Cabinet) -> Result<Run, SetupError> {
    let played =
        replay.play(&[cabinet]).and_then(|mut playback| playback.play_to(u32::MAX).map(|()| playback.run));
    let mut run = played.map_err(|cause| SetupError::new(cause.to_string()))?.recorded();
    run.take_tones().for_each(drop);
    run.take_rumbles();
    Ok(run)
}

pub(crate) struct Session {
    pub run: Run,
    pub controls: Controls,
    pub plan: Plan,
    pub entry: Suspended,
    /// The best of this run's score table when it began.
    pub best: Option<Score>,
    ticker: Ticker,
    /// Nothing is written until the first tick, so a run that is never played leaves no file.
    unwritten: Option<Replay>,
    recorder: Option<Recorder>,
}

impl Session {
    pub fn start(context: &Context, plan: Plan) -> Result<Self, Error> {
        let (run, so_far) = plan.start()?;
        let (info, mode) = (plan.cabinet.info, run.mode().id);
        let table = run.setup().score_table(info).filter(|_| plan.prelude.is_none());
        let entry = Suspended {
            game: info.id.into(),
            mode: mode.into(),
            replay: ReplayName::now(info.id, mode),
            players: plan.players.clone(),
            table,
            speed: 100,
        };
        Ok(Self::new(context, plan, run, so_far, entry))
    }

    /// Takes up a suspended run where its replay ends.
    pub fn resume(context: &Context, entry: Suspended) -> Result<Self, Error> {
        let path = entry.replay.path(&context.store.folder);
        let replay = read_replay(&path)?;
        let cabinet = find_game(context.games, &replay.header.game)?;
        let run = play_through(replay.clone(), cabinet).map_err(|cause| Error::file(&path, cause))?;
        let mut players = entry.players.clone();
        players.resize(run.setup().seats.len(), Player::guest(Controller::Spare));
        let plan = Plan {
            cabinet,
            setup: run.setup().clone(),
            players,
            seed: None,
            seat_overrides: Vec::new(),
            prelude: None,
        };
        Ok(Self::new(context, plan, run, replay, entry))
    }

    fn new(context: &Context, plan: Plan, run: Run, so_far: Replay, entry: Suspended) -> Self {
        let controls = Controls::new(
            plan.cabinet.info,
            run.mode(),
            plan.players.clone(),
            &context.store.settings,
            &context.devices,
        );
        let best = context.store.scores().table(entry.table.as_deref()).first().cloned();
        log::info!(
            "{} {} stands at tick {} with seed {}",
            entry.game,
            entry.mode,
            run.tick(),
            run.setup().seed
        );
        Self {
            run,
            controls,
            plan,
            entry,
            best,
            ticker: Ticker::default(),
            unwritten: Some(so_far),
            recorder: None,
        }
    }

    /// The plan for another run with the same players on the same devices.
    pub fn plan_again(&self, context: &Context) -> Plan {
        let mut plan = self.plan.clone();
        let seats: Vec<_> = self.controls.players().cloned().zip(plan.setup.seats.clone()).collect();
        plan.seat(context, seats);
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
            let entry = self.entry.clone();
            // Practice from a scenario or a replay must not push a real run out of Continue.
            if self.plan.prelude.is_none() {
                context.store.change_state(move |state| state.suspend(entry.clone()));
            }
        }
        for _ in 0..self.ticker.advance(seconds, speed as f32 / 100.0) {
            self.run.step(self.controls.next());
        }
        context.perform(&mut self.run, Some(&self.controls));
        self.hand_over();
    }

    fn hand_over(&mut self) {
        self.recorder.iter().for_each(|recorder| recorder.take(self.run.journal()));
    }

    pub fn draw(&mut self, context: &Context, canvas: &mut Canvas, live: bool) {
        let stage = Stage {
            best: self.best.as_ref().map(|best| best.score),
            touch: context.devices.touched,
            pointer: self.controls.pointer().filter(|_| live),
            prompts: Some(&self.controls),
            ..context.stage(self.ticker.blend())
        };
        self.run.draw(canvas, &stage);
        self.controls.set_marks(canvas.marks());
    }

    /// Takes in whatever the players have changed in their bindings and handling.
    pub fn follow_settings(&mut self, context: &Context) {
        self.controls.rebind(&context.store.settings, &context.devices);
        let handling = Profile::handling_options([self.plan.cabinet.info]);
        for (seat, player) in
            self.plan.players.iter().enumerate().filter(|(_, player)| player.controller != Controller::Cpu)
        {
            let profile = context.store.settings.profile(player.profile.as_deref());
            for opt in handling.iter().filter(|opt| {
                self.plan.seat_overrides.iter().all(|(key, _)| !key.eq_ignore_ascii_case(opt.key))
            }) {
                let value = profile.handling().get(*opt);
                if self.run.outcome().is_none() && self.run.setup().seats[seat].options.get(*opt) != value {
                    self.run
                        .command(Command::Set { seat: Some(seat as u8), key: opt.key.into(), value })
                        .ok();
                }
            }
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
        log::info!("the run ended at tick {}: {}", self.run.tick(), outcome.headline);
        if let Some(winner) = outcome.winner.filter(|_| self.plan.prelude.is_none()) {
            let handles: Vec<_> = self.plan.players.iter().map(|player| player.profile.clone()).collect();
            context.store.change_scores(move |scores| scores.note_match(&handles, winner));
        }
        let place = self.entry.table.clone().zip(outcome.score.filter(|score| *score > 0)).and_then(
            |(table, score)| {
                let place = context.store.scores().place(&table, ranking, score);
                let pace =
                    self.run.summary().graph.and_then(|mut graph| graph.curves.pop()).unwrap_or_default().1;
                let name = self.plan.players[0].profile.clone().unwrap_or_default();
                let entry =
                    Score { score, name, replay: self.entry.replay.clone(), speed: self.entry.speed, pace };
                context.store.change_scores(move |scores| scores.enter(&table, ranking, entry.clone()));
                place
            },
        );
        self.give_up(context);
        place
    }

    /// Waits until the replay file is whole.
    pub fn close_replay(&mut self) {
        if self.run.outcome().is_none() {
            self.run.seal();
        }
        self.hand_over();
        self.recorder = None;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // After a panic the state may be half-way through a tick, and its checksum would spoil the replay.
        if !std::thread::panicking() {
            self.close_replay();
        }
    }
}
