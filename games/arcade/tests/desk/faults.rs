//! Things going wrong.

use crate::rig::{Desk, PRESENTERS, STARTED, keys, playing};

#[test]
fn with_no_adapter_the_message_says_what_to_do() {
    let mut desk = Desk::new();
    desk.backend = "none";
    let log = desk.run("", "wait-exit 2");
    assert!(
        log.contains("afterglow: no usable graphics adapter")
            && log.contains("mesa-vulkan-drivers"),
        "{log}"
    );
}

#[test]
fn play_is_silent_with_no_sound_device_and_sound_comes_with_one() {
    let mut desk = Desk::new();
    desk.audio = true;
    let lost = format!(
        "wait-stderr 'sound is on'; audio-unplug; wait-stderr 'has gone'; {}",
        playing("blocks")
    );
    let found = "audio-plug; wait-stderr '(?s)has gone.*sound is on'; sleep 0.5;";
    desk.play(
        "play blocks",
        &[&lost, &keys("space"), found, &keys("space space")].concat(),
    );
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 3);

    let log = Desk::new().play(
        "play blocks",
        &(playing("blocks") + "wait-stderr 'no sound device'; sleep 2.5"),
    );
    assert!(log.lines().count() < 20, "it should be said once: {log}");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_held_keys() {
    let desk = Desk::new();
    let away = "key-down Left; sleep 0.6; unfocus; wait-stderr paused; key-up Left; focus; sleep 0.3; key Escape; sleep 1.6;";
    desk.play(
        "play blocks --mode sprint --set queue=OO",
        &[&playing("blocks"), away, &keys("space"), "sleep 0.5"].concat(),
    );
    let end = &desk.replays()[0]["players"][0];
    assert!(
        end["board"][0] == "OO........" && end["cells"][0][0] == 4,
        "{end}"
    );
}

#[test]
fn play_goes_on_through_any_size_of_window() {
    let desk = Desk::new();
    let sizes = "resize 1 1; sleep 0.3; key space; resize 17000 40; sleep 0.5; resize 300 900; sleep 0.3; key space; minimise; sleep 0.5; restore; sleep 0.5;";
    desk.play(
        "play blocks",
        &[
            &playing("blocks"),
            sizes,
            "key Escape; sleep 1.6;",
            &keys("space"),
        ]
        .concat(),
    );
    assert_eq!(desk.replays()[0]["players"][0]["pieces"], 3);
}

#[test]
fn automatic_quality_steps_down_on_the_software_renderer_and_remembers() {
    let desk = Desk::new();
    desk.play(
        "play cellblock --players cpu:5,cpu:5 --quality auto:high --size 1900x1000",
        "wait-stderr 'steps down from high'",
    );
    assert!(desk.stored("state.json").contains("\"preset\": "));
    let chosen = desk.play("--quality high --size 1900x1000", "sleep 3");
    assert!(!chosen.contains("steps down"), "{chosen}");
}

#[test]
fn a_lost_gpu_is_rebuilt_and_the_run_goes_on_paused() {
    for (backend, before) in PRESENTERS {
        let mut desk = Desk::new();
        desk.backend = backend;
        desk.before = before;
        let lose =
            "key F9; wait-stderr '(?s)has been rebuilt.*paused'; sleep 0.5; key Escape; sleep 1.6;";
        desk.play(
            "play blocks",
            &[&playing("blocks"), &keys("space"), lose, &keys("space")].concat(),
        );
        assert_eq!(desk.replays()[0]["players"][0]["pieces"], 2);
    }
}

#[test]
fn a_panic_leaves_the_log_and_the_replay_and_says_where() {
    let desk = Desk::new();
    let log = desk.run(
        "play blocks",
        &[
            STARTED,
            ";",
            &playing("blocks"),
            &keys("space"),
            "key F10; wait-exit 101",
        ]
        .concat(),
    );
    assert!(
        log.contains(&format!(
            "The log is {}",
            desk.data.join("afterglow.log").display()
        )),
        "{log}"
    );
    assert!(
        desk.stored("afterglow.log").contains("F10 was pressed")
            && desk.replays()[0]["players"][0]["pieces"] == 1
    );
}

#[test]
fn a_full_disk_leaves_what_was_stored_intact() {
    let mut desk = Desk::new();
    let lose = playing("blocks")
        + &keys(&"space ".repeat(14))
        + "wait-stderr 'run ended'; key m; sleep 0.3";
    desk.play("play blocks --mode marathon", &lose);
    std::fs::write(
        desk.data.join("settings.toml"),
        "# A long comment.\n".repeat(9000),
    )
    .unwrap();
    let scores = desk.stored("scores.json");
    let padded = scores.replacen(
        "\"name\": \"\"",
        &format!("\"name\": \"{}\"", "x".repeat(150_000)),
        1,
    );
    std::fs::write(desk.data.join("scores.json"), padded).unwrap();
    let before = ["scores.json", "settings.toml"].map(|file| desk.stored(file));
    desk.before = "ulimit -f 128; export MESA_SHADER_CACHE_DISABLE=true";
    let log = desk.play("play blocks --mode marathon --size 160x100", &lose);
    assert!(
        log.contains("not saved")
            && before == ["scores.json", "settings.toml"].map(|file| desk.stored(file)),
        "{log}"
    );
}

#[test]
fn two_copies_at_once_lose_no_score() {
    let desk = Desk::new();
    let mut other = Desk::new();
    other.data = desk.data.clone();
    other.is_guest = true;
    let lose = playing("blocks")
        + "sleep 2;"
        + &keys(&"space ".repeat(14))
        + "wait-stderr 'run ended'; sleep 2";
    std::thread::scope(|scope| {
        scope.spawn(|| desk.play("play blocks --mode marathon --size 320x240", &lose));
        while !desk.data.exists() {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        other.play("play blocks --mode marathon --size 320x240", &lose);
    });
    let scores: serde_json::Value = desk.stored("scores.json").parse().unwrap();
    assert_eq!(
        (
            scores["tables"]["blocks marathon"]
                .as_array()
                .unwrap()
                .len(),
            desk.replays().len()
        ),
        (2, 2)
    );
}

/// Returns the most play that any kill lost, in seconds.
fn kill_and_continue(kills: u32) -> f32 {
    let desk = Desk::new();
    let mut random = afterglow_core::Random::new(6, 0);
    desk.play(
        "play blocks --mode practice",
        &(playing("blocks") + "sleep 0.2"),
    );
    let tick = || desk.replays()[0]["tick"].as_f64().unwrap() as f32;
    let lost = (0..kills).map(|_| {
        let before = tick();
        let seconds = random.between(0.1, 2.0);
        let script = format!(
            "{STARTED}; key Return; {} key-down space; sleep {seconds}; kill; wait-exit -9",
            playing("blocks")
        );
        let log = desk.run("--size 320x240", &script);
        assert!(
            log.contains(&format!("stands at tick {before} ")) && !log.contains("afterglow: "),
            "{log}"
        );
        seconds - (tick() - before) / 120.0
    });
    lost.fold(0.0, f32::max)
}

#[test]
fn a_kill_loses_under_a_second() {
    assert!(kill_and_continue(2) < 1.0);
}

#[test]
#[ignore = "it starts the program fifty times"]
fn fifty_kills_each_lose_under_a_second() {
    let lost = kill_and_continue(50);
    println!("the worst of 50 kills lost {lost:.2} s");
    assert!(lost < 1.0);
}
