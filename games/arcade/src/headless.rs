//! The commands that need no display.

use std::path::Path;

use afterglow::GAMES;
use afterglow_core::TICK_RATE;
use afterglow_core::host::{DrawParams, Replay, Run};
use afterglow_engine::{
    self as engine, Error, GifEncoder, OffscreenRenderer, Options, Picture, Preset, Quality, Start,
};

use crate::{Status, cli, open, progress_bar, say};

const LONGEST_GIF: u32 = 120 * TICK_RATE;

/// Plays every file, whatever happens to the others.
pub fn run(options: &Options, args: &cli::Run) -> Status {
    let last = args.files.len() - 1;
    let statuses = args.files.iter().enumerate().map(|(index, path)| {
        let [screenshot, record] = [&args.screenshot, &args.record]
            .map(|output| output.as_deref().filter(|_| index == last));
        Status::of(run_one(options, path, screenshot, record))
    });
    statuses.fold(Status::Done, Status::max)
}

fn run_one(
    options: &Options,
    path: &Path,
    screenshot: Option<&Path>,
    record: Option<&Path>,
) -> Result<Status, Error> {
    spare_input(path, [screenshot, record])?;
    let scenario = engine::read_scenario(path, GAMES)?;
    let mut run = if record.is_some() {
        scenario.start().recorded()
    } else {
        scenario.start()
    };
    watch_for_picture(&mut run, options, screenshot);
    scenario.finish(&mut run);
    let report = run.report();
    say(&report);

    if let Some(output) = record {
        engine::write_file(output, &Replay::of(&mut run).encode())?;
    }
    screenshot
        .map(|output| shoot(&run, options, output))
        .transpose()?;
    let differences = scenario
        .differences(&report)
        .map_err(|cause| Error::file(path, cause))?;
    let failures = differences
        .into_iter()
        .map(|difference| Status::CheckFailed.because(Error::file(path, difference)));
    Ok(failures.fold(Status::Done, Status::max))
}

pub fn replay(options: &Options, args: &cli::Replay) -> Result<Status, Error> {
    spare_input(
        &args.file,
        [args.screenshot.as_deref(), args.gif.as_deref()],
    )?;
    let replay = engine::read_replay(&args.file)?;
    if replay.torn {
        Status::Done.because(Error::file(
            &args.file,
            "its end is torn off; playing what comes before",
        ));
    }
    let mut playback = replay
        .clone()
        .play(GAMES)
        .map_err(|cause| Error::file(&args.file, cause))?;
    if !args.json && args.screenshot.is_none() && args.gif.is_none() {
        return open(options, Start::Replay(replay, args.at.unwrap_or(0)));
    }
    watch_for_picture(
        &mut playback.run,
        options,
        args.screenshot.as_deref().or(args.gif.as_deref()),
    );
    let mut film = GifEncoder::default();
    if args.gif.is_some() {
        let last = args.at.unwrap_or(u32::MAX).min(playback.length());
        let first = args.from.unwrap_or(last.saturating_sub(LONGEST_GIF));
        if first > last {
            return Err(Error::file(
                &args.file,
                format!("--from {first} is past the GIF's end at tick {last}"),
            ));
        } else if last - first > LONGEST_GIF {
            return Err(Error::file(
                &args.file,
                format!("a GIF is limited to {LONGEST_GIF} ticks, two minutes: add --at"),
            ));
        }
        let (mut camera, count) = (
            OffscreenRenderer::new()?,
            1 + (last - first) * GifEncoder::RATE / TICK_RATE,
        );
        for frame in progress_bar(count as usize).wrap_iter(0..count) {
            if let Err(cause) = playback.play_to(first + frame * TICK_RATE / GifEncoder::RATE) {
                return Ok(Status::CheckFailed.because(Error::file(&args.file, cause)));
            }
            film.add(&take(&mut camera, &playback.run, options, [640, 360])?);
        }
    }
    if let Err(cause) = playback.play_to(args.at.unwrap_or(u32::MAX)) {
        return Ok(Status::CheckFailed.because(Error::file(&args.file, cause)));
    }
    args.gif
        .as_ref()
        .map(|output| film.save(output))
        .transpose()?;
    args.json.then(|| say(playback.run.report()));
    args.screenshot
        .as_ref()
        .map(|output| shoot(&playback.run, options, output))
        .transpose()?;
    Ok(Status::Done)
}

fn spare_input(input: &Path, outputs: [Option<&Path>; 2]) -> Result<(), Error> {
    let mut existing = outputs.into_iter().flatten().flat_map(Path::canonicalize);
    match input
        .canonicalize()
        .is_ok_and(|input| existing.any(|output| output == input))
    {
        true => Err(Error::file(
            input,
            "it is named as an output too, and would be overwritten",
        )),
        false => Ok(()),
    }
}

/// A picture has all the time that it needs, so it is on high unless another preset is named.
fn preset(options: &Options) -> Preset {
    match options.quality {
        Some(Quality::Fixed(preset) | Quality::Auto(Some(preset))) => preset,
        _ => Preset::High,
    }
}

fn watch_for_picture(run: &mut Run, options: &Options, screenshot: Option<&Path>) {
    run.set_watched(screenshot.is_some());
    run.set_particle_share(preset(options).particle_share());
}

fn take(
    camera: &mut OffscreenRenderer,
    run: &Run,
    options: &Options,
    usual_size: [u32; 2],
) -> Result<Picture, Error> {
    let look = preset(options).look();
    let draw = |canvas: &mut _| {
        run.draw(
            canvas,
            &DrawParams {
                blend: 1.0,
                look,
                ..DrawParams::default()
            },
        )
    };
    camera.shoot(options.size.unwrap_or(usual_size), preset(options), draw)
}

fn shoot(run: &Run, options: &Options, output: &Path) -> Result<(), Error> {
    take(&mut OffscreenRenderer::new()?, run, options, [1280, 720])?.save(output)
}
