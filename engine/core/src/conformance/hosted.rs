//! Checks of a game as the engine runs it: drawn, recorded, with bots and with commands.

use crate::canvas::frame::CanvasExt;
use crate::constants::CPU_LEVELS;
use crate::host::cabinet::Cabinet;
use crate::host::command::Command;
use crate::host::replay::Replay;
use crate::host::run::Run;
use crate::input::Inputs;
use crate::options::check::OptExt;
use crate::scene::DrawParams;
use crate::{Canvas, Game, Opt, Random, Seat, Seating, Setup, TICK_RATE, Values, Vec2, vec2};

const TICKS_BETWEEN_FRAMES: usize = 16;
const TICKS_BETWEEN_COMMANDS: usize = TICK_RATE as usize;
const WINDOWS: [Vec2; 3] = [vec2(1280.0, 800.0), vec2(720.0, 1280.0), vec2(1.0, 1.0)];

pub(super) fn check_watched<G: Game>(
    setup: &Setup,
    all_inputs: &[Inputs],
    checksums: &[u64],
    case: &str,
) {
    let mut run = start::<G>(setup);
    let mut canvas = Canvas::blank();
    for (tick, inputs) in all_inputs.iter().enumerate() {
        run.step_exactly(*inputs);
        draw_now_and_then(&run, &mut canvas, tick, case);
        assert_eq!(
            run.checksum(),
            checksums[tick],
            "{case}: watching changed play at tick {tick}"
        );
    }
    check_replay(run, case);
}

/// A CPU takes the last seat if the game has one, and now and then the options or the seats change.
pub(super) fn check_with_bots_and_commands<G: Game>(
    setup: &Setup,
    all_inputs: &[Inputs],
    case: &str,
) {
    let mut setup = setup.clone();
    let game = G::new(&setup).expect("the default set-up starts");
    let last = setup.seats.len() - 1;
    let level = *CPU_LEVELS.start() + setup.seed as u8;
    if setup.seats[last].cpu.is_none() && game.bot(last, level, setup.seed).is_some() {
        setup.seats[last].cpu = Some(level);
    }
    let mut run = start::<G>(&setup);
    let mut canvas = Canvas::blank();
    let mut random = Random::new(setup.seed, 4);
    for (tick, inputs) in all_inputs.iter().enumerate() {
        run.step(*inputs);
        if tick % TICKS_BETWEEN_COMMANDS == 1 && run.outcome().is_none() {
            let mut commands = allowed_commands(&run, random.below(2) == 0);
            let command = commands.swap_remove(random.below(commands.len() as u32) as usize);
            assert_eq!(run.command(command.clone()), Ok(()), "{case}: {command:?}");
        }
        draw_now_and_then(&run, &mut canvas, tick, case);
    }
    check_replay(run, case);
}

/// The commands that the arcade could give now, with options stepped up or down.
fn allowed_commands(run: &Run, up: bool) -> Vec<Command> {
    let setup = run.setup();
    let mode = run.mode();
    let mut commands = vec![Command::Reseat {
        seat: 0,
        name: "TESTER".into(),
        cpu: None,
    }];
    let mut add_live = |seat: Option<u8>, options: &[Opt], values: &Values| {
        for opt in options.iter().filter(|opt| opt.is_live()) {
            commands.push(Command::Set {
                seat,
                key: opt.key.into(),
                value: opt.step(values, up),
            });
        }
    };
    add_live(None, mode.options, &setup.options);
    add_live(
        Some(0),
        run.cabinet().info.seat_options,
        &setup.seats[0].options,
    );
    if mode.seating == Seating::DropIn {
        if setup.seats.len() < mode.seats {
            commands.push(Command::Join(Seat::default()));
        }
        if setup.seats.len() > 1 {
            commands.push(Command::Leave);
        }
    }
    commands
}

fn start<G: Game>(setup: &Setup) -> Run {
    let run = Run::with_rules(Cabinet::of::<G>(), setup, G::INFO.rules_version);
    run.expect("the default set-up starts").recorded()
}

fn draw_now_and_then(run: &Run, canvas: &mut Canvas, tick: usize, case: &str) {
    if !tick.is_multiple_of(TICKS_BETWEEN_FRAMES) {
        return;
    }
    canvas.begin_frame(WINDOWS[tick % WINDOWS.len()], false);
    let params = DrawParams {
        blend: 0.5,
        ..DrawParams::default()
    };
    run.draw(canvas, &params);
    assert!(
        !canvas.end_frame().layers.is_empty(),
        "{case}: nothing was drawn"
    );
}

fn check_replay(mut run: Run, case: &str) {
    // The results screen may ask for this at any tick, so it must not panic.
    run.summary();
    let replay = Replay::of(&mut run);
    let decoded = Replay::decode(&replay.encode()).expect("a replay can be read back");
    assert!(decoded == replay, "{case}: the replay changed in encoding");
    let mut playback = decoded.play(&[run.cabinet()]).expect("the replay starts");
    assert_eq!(playback.play_to(u32::MAX), Ok(()), "{case}");
    assert_eq!(
        playback.run.report(),
        run.report(),
        "{case}: the replay ended elsewhere"
    );
}
