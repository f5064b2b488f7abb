//! The commands that need no display.

use std::ops::RangeInclusive;
use std::path::Path;

use afterglow::GAMES;
use afterglow_core::host::{
    DrawParams, Playback, Replay, ReviewJob, Run, Transcription, report_review,
};
use afterglow_core::{TICK_RATE, json};
use afterglow_engine::{
    self as engine, Error, GifEncoder, OffscreenRenderer, Options, Picture, Preset, PresetExt,
    Quality, Start,
};

use crate::terminal::{Status, progress_bar, say, warn};
use crate::{cli, outputs};

const MAX_GIF_TICKS: u32 = 120 * TICK_RATE;
// The sizes in pixels, where the command line names none.
const SCREENSHOT_SIZE: [u32; 2] = [1280, 720];
const GIF_SIZE: [u32; 2] = [640, 360];

/// Plays every file, whatever happens to the others. The outputs are of the last.
pub fn run(options: &Options, args: &cli::Run) -> Status {
    let mut status = Status::Done;
    for (index, path) in args.files.iter().enumerate() {
        let result = if index + 1 == args.files.len() {
            run_one(
                options,
                path,
                args.screenshot.as_deref(),
                args.record.as_deref(),
            )
        } else {
            run_one(options, path, None, None)
        };
        status = status.max(Status::of(result));
    }
    status
}

fn run_one(
    options: &Options,
    path: &Path,
    screenshot: Option<&Path>,
    record: Option<&Path>,
) -> Result<Status, Error> {
    outputs::check(
        path,
        [(screenshot, outputs::PNG), (record, outputs::REPLAY)],
    )?;
    let scenario = engine::read_scenario(path, GAMES)?;
    let mut run = scenario.start();
    if record.is_some() {
        run = run.recorded();
    }
    prepare_for_pictures(&mut run, options, screenshot.is_some());
    scenario.finish(&mut run);

    let report = run.report();
    say(&report)?;
    if let Some(output) = record {
        engine::write_file(output, &Replay::of(&mut run).encode())?;
    }
    if let Some(output) = screenshot {
        save_screenshot(&run, options, output)?;
    }
    let mut status = Status::Done;
    for difference in scenario
        .differences(&report)
        .map_err(|cause| Error::file(path, cause))?
    {
        status = Status::CheckFailed.because(Error::file(path, difference));
    }
    Ok(status)
}

pub fn replay(options: &Options, args: &cli::Replay) -> Result<Status, Error> {
    let path = &args.file;
    outputs::check(
        path,
        [
            (args.screenshot.as_deref(), outputs::PNG),
            (args.gif.as_deref(), outputs::GIF),
        ],
    )?;
    let replay = engine::read_replay(path)?;
    if replay.torn {
        warn(Error::file(
            path,
            "its end is torn off; playing what comes before",
        ));
    }
    if args.review {
        return review(path, replay);
    }
    let mut playback = replay
        .clone()
        .play(GAMES)
        .map_err(|cause| Error::file(path, cause))?;
    if args.fumen {
        return fumen(path, playback, args.at.unwrap_or(u32::MAX));
    }
    let wants_pictures = args.screenshot.is_some() || args.gif.is_some();
    if !args.json && !wants_pictures {
        engine::launch(GAMES, options, Start::Replay(replay, args.at.unwrap_or(0)))?;
        return Ok(Status::Done);
    }

    prepare_for_pictures(&mut playback.run, options, wants_pictures);
    let mut gif = GifEncoder::default();
    if args.gif.is_some() {
        let (first, last) = gif_ticks(args, &playback)?.into_inner();
        let frames = 1 + (last - first) * GifEncoder::RATE / TICK_RATE;
        let mut renderer = OffscreenRenderer::new()?;
        for frame in progress_bar(frames as usize).wrap_iter(0..frames) {
            if let Err(cause) = playback.play_to(first + frame * TICK_RATE / GifEncoder::RATE) {
                return Ok(Status::CheckFailed.because(Error::file(path, cause)));
            }
            gif.add(&take_picture(
                &mut renderer,
                &playback.run,
                options,
                GIF_SIZE,
            )?);
        }
    }
    if let Err(cause) = playback.play_to(args.at.unwrap_or(u32::MAX)) {
        return Ok(Status::CheckFailed.because(Error::file(path, cause)));
    }

    if let Some(output) = &args.gif {
        gif.save(output)?;
    }
    if args.json {
        say(playback.run.report())?;
    }
    if let Some(output) = &args.screenshot {
        save_screenshot(&playback.run, options, output)?;
    }
    Ok(Status::Done)
}

fn review(path: &Path, replay: Replay) -> Result<Status, Error> {
    let job = ReviewJob::new(replay, GAMES).map_err(|cause| Error::file(path, cause))?;
    let bar = progress_bar(100);
    let result = job.complete(|percent| bar.set_position(percent.into()));
    drop(bar);
    match result {
        Ok(analysis) => say(json!({ "players": report_review(analysis.as_ref()) }))?,
        Err(cause) => return Ok(Status::CheckFailed.because(Error::file(path, cause))),
    }
    Ok(Status::Done)
}

fn fumen(path: &Path, playback: Playback, ticks: u32) -> Result<Status, Error> {
    let mut transcription =
        Transcription::new(playback, 0).map_err(|cause| Error::file(path, cause))?;
    if let Err(cause) = transcription.advance(ticks) {
        return Ok(Status::CheckFailed.because(Error::file(path, cause)));
    }
    say(transcription.text())?;
    Ok(Status::Done)
}

fn gif_ticks(args: &cli::Replay, playback: &Playback) -> Result<RangeInclusive<u32>, Error> {
    let last = args.at.unwrap_or(u32::MAX).min(playback.length());
    let first = args.from.unwrap_or(last.saturating_sub(MAX_GIF_TICKS));
    if first > last {
        return Err(Error::file(
            &args.file,
            format!("--from {first} is past the GIF's end at tick {last}"),
        ));
    }
    if last - first > MAX_GIF_TICKS {
        return Err(Error::file(
            &args.file,
            format!("a GIF is limited to {MAX_GIF_TICKS} ticks, two minutes: add --at"),
        ));
    }
    Ok(first..=last)
}

/// A picture has all the time that it needs, so it is on high unless another preset is named.
fn preset(options: &Options) -> Preset {
    match options.quality {
        Some(Quality::Fixed(preset) | Quality::Auto(Some(preset))) => preset,
        _ => Preset::High,
    }
}

fn prepare_for_pictures(run: &mut Run, options: &Options, wants_pictures: bool) {
    run.set_watched(wants_pictures);
    run.set_particle_share(preset(options).particle_share());
}

fn take_picture(
    renderer: &mut OffscreenRenderer,
    run: &Run,
    options: &Options,
    usual_size: [u32; 2],
) -> Result<Picture, Error> {
    let preset = preset(options);
    let params = DrawParams {
        blend: 1.0,
        look: preset.look(),
        ..DrawParams::default()
    };
    renderer.shoot(options.size.unwrap_or(usual_size), preset, |canvas| {
        run.draw(canvas, &params)
    })
}

fn save_screenshot(run: &Run, options: &Options, output: &Path) -> Result<(), Error> {
    let mut renderer = OffscreenRenderer::new()?;
    take_picture(&mut renderer, run, options, SCREENSHOT_SIZE)?.save(output)
}
