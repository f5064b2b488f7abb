//! On every screen and in any shape of window, no text is cut off, lies over other text, or is too
//! small or too faint to read from a sofa.
//!
//! On a phone, held either way, all that can be pressed is large enough for a finger too.
//!
//! With `AFTERGLOW_PICTURES` set to a folder, these tests also save a picture of each screen there.
//! `AFTERGLOW_PICTURE_NAMES=780-,pause` keeps that to the files with one of those in their names.

use std::collections::BTreeSet;
use std::path::Path;

use afterglow::GAMES;
use afterglow_core::host::Scenario;
use afterglow_core::{Vec2, vec2};
use afterglow_engine::{OffscreenRenderer, Preset};
use afterglow_net::protocol::Refusal;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::Start;
use afterglow_shell::harness::{Harness, TEST_SERVER, TestBrowser};
use afterglow_shell::input::{Event, Source};

use crate::drills::open_drills;
use crate::editor::{FUMEN, open_editor};
use crate::helpers::*;
use crate::history::{open_sprint_history, sprints};
use crate::online::{enter, join, open_the_menu, room_code};
use crate::review::review;

/// 4:3, 21:9, and a phone held upright.
const OTHER_SHAPES: [Vec2; 3] = [
    vec2(1024.0, 768.0),
    vec2(2520.0, 1080.0),
    vec2(540.0, 1170.0),
];
/// The least windows that text has to be large enough in.
const LEGIBLE_SHAPES: [Vec2; 2] = [vec2(720.0, 1280.0), vec2(1280.0, 720.0)];
const PICTURE_SIZES: [[u32; 2]; 2] = [[1920, 1080], [720, 1280]];
/// In CSS pixels: a phone, and a smaller one less its browser's bars.
const PHONES: [Vec2; 4] = [
    vec2(390.0, 844.0),
    vec2(844.0, 390.0),
    vec2(360.0, 620.0),
    vec2(740.0, 340.0),
];
const PHONE_RATIO: f32 = 2.0;
/// The widest name that there can be.
const WIDE_NAME: &str = "player = 'WWWWWWWWWWWW'\n[[profiles]]\nhandle = 'WWWWWWWWWWWW'";

/// The viewer shows a game at four fifths of its size, to have room for its own tools.
fn is_only_reduced(fault: &str) -> bool {
    (18..=21).any(|pixels| fault.ends_with(&format!("is only {pixels} pixels")))
}

/// Walks through the screens, and gathers every fault so that one run shows them all.
struct Inspector {
    arcade: Harness,
    faults: BTreeSet<String>,
    camera: Option<OffscreenRenderer>,
}

impl Inspector {
    fn new(settings: &str) -> Self {
        let storage = with_file("settings.toml", &format!("{WIDE_NAME}\n{settings}"));
        Self {
            arcade: Harness::with_storage(GAMES, storage),
            faults: BTreeSet::new(),
            camera: None,
        }
    }

    fn open(&mut self, start: Start) {
        self.arcade = self.arcade.start_again(start);
    }

    /// Looks at what is shown now, in each shape.
    fn look(&mut self, name: &str) {
        self.arcade.wait(1.0);
        for size in PICTURE_SIZES {
            for preset in [Preset::Low, Preset::High] {
                self.take_picture(name, size, preset);
            }
        }
        for size in OTHER_SHAPES.into_iter().chain(LEGIBLE_SHAPES) {
            for preset in [Preset::Low, Preset::High] {
                self.arcade.size = size;
                self.arcade.set_preset(preset);
                self.arcade.frame();
                assert!(!self.arcade.text().is_empty());
                let mut faults = self.arcade.layout_faults();
                if LEGIBLE_SHAPES.contains(&size) {
                    let mut legibility = self.arcade.legibility_faults();
                    if name.starts_with("viewer") {
                        legibility.retain(|fault| !is_only_reduced(fault));
                    }
                    faults.extend(legibility);
                }
                self.note(name, size, faults);
            }
        }
        self.look_on_phones(name);
    }

    fn note(&mut self, name: &str, size: Vec2, faults: Vec<String>) {
        self.faults.extend(
            faults
                .iter()
                .map(|fault| format!("{name} at {size}: {fault}")),
        );
    }

    fn look_on_phones(&mut self, name: &str) {
        // With a pad in hand a phone has the sofa's screens, which no finger has to press.
        let is_on_pad = self.arcade.device.pad().is_some() || name.starts_with("party");
        if is_on_pad {
            return;
        }
        let usual_size = self.arcade.size;
        for (index, size) in PHONES.into_iter().enumerate() {
            self.arcade.become_phone(size, PHONE_RATIO);
            self.arcade.wait(0.2);
            let mut faults = self.arcade.layout_faults();
            faults.extend(self.arcade.target_faults(44.0 * PHONE_RATIO));
            self.note(name, size, faults);
            if index < 2 {
                self.take_picture(name, (size * PHONE_RATIO).as_uvec2().into(), Preset::High);
            }
        }
        self.arcade.become_desktop(usual_size);
    }

    fn take_picture(&mut self, name: &str, size: [u32; 2], preset: Preset) {
        let Some(folder) = std::env::var_os("AFTERGLOW_PICTURES") else {
            return;
        };
        let name = name.to_lowercase().replace(' ', "-");
        let file = format!("{}-{}-{name}.png", size[0], preset.name());
        let wanted = std::env::var("AFTERGLOW_PICTURE_NAMES").unwrap_or_default();
        if !wanted.split(',').any(|part| file.contains(part)) {
            return;
        }
        self.arcade.size = vec2(size[0] as f32, size[1] as f32);
        self.arcade.set_preset(preset);
        self.arcade.wait(0.2);
        let camera = self
            .camera
            .get_or_insert_with(|| OffscreenRenderer::new().unwrap());
        let picture = camera.shoot(size, preset, |canvas| self.arcade.draw_on(canvas));
        picture
            .unwrap()
            .save(&Path::new(&folder).join(file))
            .unwrap();
    }

    fn choose(&mut self, label: &str) {
        self.arcade.choose(label);
        self.look(label);
    }

    fn each_tab(&mut self, name: &str, count: usize) {
        for tab in 0..count {
            self.look(&format!("{name} {tab}"));
            self.arcade.keys("E");
        }
    }

    fn finish(self) {
        assert!(
            self.faults.is_empty(),
            "{}",
            Vec::from_iter(self.faults).join("\n")
        );
    }
}

#[test]
fn in_the_menus() {
    let mut inspector = Inspector::new("");
    inspector.look("front");
    for game in GAMES {
        let id = game.info.id;
        inspector.arcade.choose(game.info.title);
        inspector.each_tab(&format!("modes {id}"), game.info.modes.len());
        inspector.arcade.keys("H");
        inspector.each_tab(&format!("guide {id}"), 2);
        inspector.arcade.back();
        inspector.arcade.back();
    }
    inspector.choose("REPLAYS");
    inspector.arcade.back();
    inspector.arcade.choose("SETTINGS");
    inspector.each_tab("settings", 4);
    inspector.arcade.keys("Q");
    for page in ["NEW PROFILE", "HANDLING", "REMOVE"] {
        inspector.choose(page);
        inspector.arcade.back();
    }
    inspector.arcade.choose("CONTROLS");
    inspector.each_tab("controls", GAMES.len() + 1);
    inspector.arcade.choose("Hard drop");
    inspector.arcade.keys("C");
    inspector.look("swap");
    inspector.arcade.back();
    inspector.arcade.back();
    inspector.arcade.pick_up_pad(0);
    inspector.choose("CONTROLS");
    inspector.arcade.choose("SET UP A PAD");
    inspector
        .arcade
        .buttons(0, "Up Down Left Right South East West North LB");
    inspector.look("pad set-up");
    inspector.finish();
}

#[test]
fn in_every_mode_and_its_pause_menu() {
    let mut inspector = Inspector::new("");
    for game in GAMES {
        for mode in game.info.modes {
            let is_versus = mode.seating == afterglow_core::Seating::CheckIn && mode.seats > 1;
            let players = if is_versus {
                &[KEYS, Cpu(1), Cpu(1), Cpu(10)][..mode.seats]
            } else {
                &[KEYS]
            };
            let run = format!("{} {}", game.info.id, mode.id);
            inspector.open(request(&run, players));
            wait_for_play(&mut inspector.arcade);
            inspector.arcade.wait(3.0);
            inspector.look(&format!("play {run}"));
            inspector.arcade.pause();
            inspector.look(&format!("pause {run}"));
        }
    }
    inspector.finish();
}

#[test]
fn in_the_thick_of_play_and_in_its_replay() {
    let mut inspector = Inspector::new("");
    let cpu = |options: &str| format!("[[players]]\ncpu = 10\n{options}\n");
    let handicapped = cpu(
        "name = 'WWWWWWWWWWWW'\nhandicap = 200\ngarbage = 150\nfall_speed = 125\ntarget = 'attacker'\npending = [3, 4]",
    );
    let tournament =
        "game = 'cellblock'\nmode = 'tournament'\noptions = { rounds = 3, pressure = true }\n";
    let runs = [
        (
            "marathon",
            format!(
                "game = 'blocks'\nmode = 'marathon'\nticks = 4000\n{}",
                cpu("")
            ),
        ),
        (
            "ultra",
            format!("game = 'blocks'\nmode = 'ultra'\nticks = 7000\n{}", cpu("")),
        ),
        (
            "wide",
            format!("game = 'blocks'\nticks = 2000\n{}", cpu("")),
        ),
        (
            "duel",
            format!(
                "{tournament}ticks = 14500\n{}",
                cpu("garbage = 25\nhandicap = 50").repeat(2)
            ),
        ),
        (
            "three",
            format!(
                "{tournament}ticks = 900\n{handicapped}{}",
                cpu("").repeat(2)
            ),
        ),
        (
            "teams",
            format!(
                "{tournament}ticks = 1500\n{handicapped}team = 'a'\n{}{}",
                cpu("team = 'a'"),
                cpu("team = 'b'").repeat(2)
            ),
        ),
        (
            "breakout",
            format!("game = 'breakout'\nticks = 3000\n{}", cpu("").repeat(2)),
        ),
    ];
    for (name, text) in runs {
        let scenario = Scenario::parse(&text, GAMES).unwrap();
        let mut run = scenario.start().recorded();
        scenario.finish(&mut run);
        let tick = run.tick();
        inspector.open(Start::Replay(
            afterglow_core::host::Replay::of(&mut run),
            tick - 1,
        ));
        inspector.look(&format!("viewer {name}"));
        if ["ultra", "three", "teams"].contains(&name) {
            review(&mut inspector.arcade);
            inspector.look(&format!("review {name}"));
            inspector.arcade.choose("◀ MARK");
            inspector.look(&format!("review {name} mark"));
        }
        inspector.open(Start::Scenario(scenario));
        wait_for_play(&mut inspector.arcade);
        inspector.look(&format!("thick {name}"));
    }
    inspector.finish();
}

#[test]
fn through_an_evening_of_six() {
    let mut inspector = Inspector::new("");
    inspector.open(request("cellblock tournament", &[]));
    inspector.look("party sign");
    inspector.arcade.keys("Space");
    inspector.look("party of one");
    inspector.arcade.keys("Enter");
    for pad in 0..2 {
        inspector.arcade.pick_up_pad(pad);
        inspector.arcade.buttons(pad, "South");
    }
    inspector.arcade.buttons(
        0,
        "Up South Right Down Right Down Right Right Down Left Down Left",
    );
    inspector.arcade.buttons(1, "Up Up South South Right South");
    inspector.arcade.keys("Up Up Up Up Enter Enter");
    inspector.look("party at work");
    inspector.arcade.buttons(0, "East East South");
    inspector.arcade.buttons(1, "Start South");
    inspector.arcade.keys("Backspace");
    inspector.look("party ready");

    inspector.arcade.keys("Space Enter");
    inspector.arcade.wait_for("LOCKDOWN", 3.0);
    inspector.look("party countdown");
    wait_for_play(&mut inspector.arcade);
    inspector.arcade.event(Event::PadLost(1));
    inspector.look("party lost pad");
    inspector.arcade.event(Event::PadFound(1));
    inspector.arcade.buttons(0, "Start");
    inspector.look("party pause");
    inspector.arcade.buttons(0, "Start");
    wait_for_play(&mut inspector.arcade);
    inspector.arcade.keys(&"Enter ".repeat(14));
    inspector.arcade.buttons(0, &"Up ".repeat(14));
    inspector.look("party two out");
    inspector.arcade.buttons(1, &"Up ".repeat(14));
    wait_for_results(&mut inspector.arcade);
    inspector.arcade.buttons(0, "South");
    inspector.arcade.buttons(1, "Right");
    inspector.look("party results");

    inspector.arcade.pick_up_pad(5);
    inspector.arcade.buttons(5, "South");
    inspector.look("party whose pad");
    inspector.arcade.back();
    inspector.arcade.device = Source::Pad(1);
    inspector.arcade.hold("TO THE MENUS");
    inspector.look("party modes");
    inspector.arcade.back();
    inspector.arcade.choose("SCORES");
    inspector.each_tab("party scores", 2);
    inspector.finish();
}

#[test]
fn on_the_screens_that_only_a_page_or_a_phone_has() {
    let mut inspector = Inspector::new("");
    let desktop = Harness::new(GAMES);
    desktop.network().serve(GAMES);
    let page = |query| {
        desktop.open_page(
            TestBrowser::new(Some(TEST_SERVER)),
            with_file("levels/mine.txt", "title: Row\n1111111111111"),
            query,
        )
    };
    inspector.arcade = page("?game=blocks&mode=dash");
    inspector.look("page front");
    inspector.arcade.wait(8.0);
    inspector.arcade.choose("BREAKOUT");
    inspector.choose("YOUR LEVELS");
    inspector.choose("mine.txt");
    inspector.arcade = page("?mock");
    inspector.arcade.wait(3.0);
    inspector.look("page mock");
    inspector.arcade = page("?room=DEN");
    inspector.look("page room");
    inspector.choose("TAKE A HANDLE");

    inspector.arcade = page("?game=cellblock&mode=tournament");
    inspector.look("phone sign");
    for label in [
        "TAP TO START",
        "SEAT A CPU",
        "SEAT A CPU",
        "OPTIONS",
        "BACK",
        "HANDLE",
        "BACK",
        "READY?",
    ] {
        inspector.arcade.become_phone(PHONES[0], PHONE_RATIO);
        inspector.arcade.touch(label);
        inspector.look_on_phones(&format!("phone check-in {label}"));
    }
    wait_for_play(&mut inspector.arcade);
    inspector.arcade.wait(5.0);
    inspector.look("phone three");
    inspector.arcade.keys(&"Space ".repeat(14));
    inspector.look("phone out");
    inspector.arcade.wait_for("REMATCH", 600.0);
    inspector.look("phone results");
    inspector.finish();
}

#[test]
fn on_the_ladder() {
    let mut inspector = Inspector::new("");
    let progress =
        r#"{"version": 2, "progress": {"cellblock": {"ladder": {"WWWWWWWWWWWW, yard": 4}}}}"#;
    inspector.arcade.storage.put("scores.json", progress);
    inspector.arcade.reopen();
    inspector.arcade.choose("CELLBLOCK");
    inspector.arcade.keys("Q");
    inspector.arcade.choose("PLAY");
    inspector.look("ladder");
    inspector.arcade.keys("Enter");
    wait_for_play(&mut inspector.arcade);
    top_out(&mut inspector.arcade);
    inspector.look("ladder results");
    inspector.finish();
}

#[test]
fn in_the_results_the_scores_and_the_viewer_of_a_solo_run() {
    for theme in ["dark", "light"] {
        let mut inspector = Inspector::new(&format!("[video]\ntheme = '{theme}'"));
        inspector.open(request("blocks marathon", &[]));
        for run in ["first", "race"] {
            wait_for_play(&mut inspector.arcade);
            inspector.arcade.keys(if run == "race" {
                "Left Left Left Space"
            } else {
                "Space"
            });
            inspector.look(&format!("solo {theme} {run} play"));
            top_out(&mut inspector.arcade);
            inspector.look(&format!("solo {theme} {run} results"));
            review(&mut inspector.arcade);
            inspector.look(&format!("review {theme} {run}"));
            inspector.arcade.choose("MARK ▶");
            inspector.look(&format!("review {theme} {run} mark"));
            inspector.arcade.back();
            inspector.arcade.choose("LEAVE");
            inspector.look(&format!("solo {theme} {run} modes"));
            inspector.arcade.choose("RACE YOUR BEST");
        }
        inspector.arcade.keys("H");
        inspector.look(&format!("solo {theme} guide"));
        inspector.arcade.reopen();
        inspector.arcade.choose("SCORES");
        inspector.look(&format!("solo {theme} scores"));
        inspector.arcade.back();
        inspector.arcade.choose("REPLAYS");
        inspector.look(&format!("solo {theme} replays"));
        inspector.arcade.keys("Enter");
        inspector.look(&format!("solo {theme} one replay"));
        inspector.finish();
    }
}

#[test]
fn in_the_list_of_packs() {
    let mut inspector = Inspector::new("");
    inspector.arcade.storage.put(
        "levels/A pack with a very long name that goes on and on",
        "title: Row\n1111111111111",
    );
    inspector
        .arcade
        .storage
        .put("levels/broken", "title: Cut\n1");
    inspector.arcade.choose("BREAKOUT");
    inspector.arcade.keys("Left");
    inspector.arcade.choose("PLAY");
    for row in 0..3 {
        inspector.look(&format!("packs {row}"));
        inspector.arcade.keys("Down");
    }
    inspector.finish();
}

#[test]
fn in_the_training_room() {
    for theme in ["dark", "light"] {
        let mut inspector = Inspector::new(&format!("[video]\ntheme = '{theme}'"));
        let wordy = format!(
            "title = '{}'\nabout = '{}'\nsteps = 'IIII......'",
            "Title ".repeat(6),
            "Some words ".repeat(14)
        );
        let storage = &inspector.arcade.storage;
        storage.put("training/a.drill", wordy);
        storage.put("training/b.drill", "title = 'Cut'\nsteps = 'III'");
        storage.put("history.jsonl", sprints("WWWWWWWWWWWW", 900));
        open_editor(&mut inspector.arcade);
        inspector.look(&format!("training {theme} empty editor"));
        inspector.arcade.paste(FUMEN);
        inspector.look(&format!("training {theme} editor"));
        for label in ["QUEUE", "SAVE", "OPEN"] {
            inspector.arcade.choose(label);
            inspector.look(&format!("training {theme} {label}"));
            inspector.arcade.back();
        }
        inspector.arcade.choose("PLAY");
        inspector.look(&format!("training {theme} test"));

        inspector.arcade.reopen();
        open_drills(&mut inspector.arcade);
        for row in 0..3 {
            inspector.look(&format!("training {theme} list {row}"));
            inspector.arcade.keys("Down");
        }
        for drill in ["DT cannon", "Finesse", "22. Double, triple"] {
            inspector.arcade.choose(drill);
            inspector.look(&format!("training {theme} {drill}"));
            inspector.arcade.keys("Up Space Space Space");
            inspector.arcade.wait(2.0);
            inspector.arcade.keys("T");
            inspector.look(&format!("training {theme} {drill} again"));
            quit_run(&mut inspector.arcade);
        }
        inspector.open(request("blocks perfect", &[]));
        inspector.arcade.keys("T");
        inspector.look(&format!("training {theme} perfect"));

        inspector.arcade.reopen();
        open_sprint_history(&mut inspector.arcade);
        for span in 0..3 {
            inspector.look(&format!("training {theme} history {span}"));
            inspector.arcade.keys("Right");
        }
        inspector.finish();
    }
}

#[test]
fn online() {
    let mut inspector = Inspector::new("");
    let network = inspector.arcade.network();
    open_the_menu(&mut inspector.arcade);
    inspector.look("online menu");
    inspector.arcade.choose("JOIN A ROOM");
    inspector.look("online server");
    enter(
        &mut inspector.arcade,
        "ftp://a-server-with-a-very-long-name.example.org:8080/and/a/path",
    );
    inspector.look("online bad server");
    inspector.arcade.type_text(&"\u{8}".repeat(80));
    enter(&mut inspector.arcade, TEST_SERVER);
    inspector.look("online code");
    enter(&mut inspector.arcade, "ABC");
    inspector.look("online absent");
    inspector.arcade.back();

    inspector.arcade.choose("HOST");
    inspector.look("online host");
    let code = room_code(&inspector.arcade);
    let mut friend = inspector
        .arcade
        .neighbour(join(Some(&code), "BOB", &[Cpu(1)]));
    inspector.arcade.after_frame = Some(Box::new(move || friend.frame()));
    inspector.arcade.choose("ADD A PLAYER HERE");
    inspector.look("online new player");
    inspector.arcade.keys("Enter");
    inspector.look("online new handle");
    inspector.arcade.keys("Enter");
    inspector.arcade.choose("SEAT A CPU");
    inspector.arcade.choose("SEAT 1: WWWWWWWWWWWW");
    inspector
        .arcade
        .keys("Down Right Down Right Down Right Down Left Down Left");
    inspector.look("online seat");
    inspector.arcade.back();
    inspector.look("online room");
    inspector.arcade.back();
    inspector.look("online stop hosting");
    inspector.arcade.back();
    inspector.arcade.choose("READY?");
    inspector.arcade.wait(6.0);
    inspector.look("online four");
    inspector.arcade.pause();
    inspector.look("online four no pause");
    inspector.arcade.pause();
    inspector.arcade.keys(&"Space Enter ".repeat(14));
    inspector.arcade.wait_for("REMATCH", 300.0);
    inspector.look("online results of four");
    inspector.arcade.choose("LEAVE");
    inspector.arcade.choose("LEAVE");

    network.serve(GAMES);
    inspector.arcade.choose("QUICK MATCH");
    inspector.look("online queue");
    let mut rival = inspector.arcade.neighbour(join(None, "BOB", &[Cpu(1)]));
    inspector.arcade.after_frame = Some(Box::new(move || rival.frame()));
    inspector.look("online count");
    inspector.arcade.wait(4.0);
    inspector.look("online duel");
    inspector.arcade.pause();
    inspector.look("online no pause");
    inspector.arcade.pause();
    top_out(&mut inspector.arcade);
    inspector.look("online results");
    inspector.arcade.choose("BACK TO THE QUEUE");
    let mut rival = inspector.arcade.neighbour(join(None, "BOB", &[Cpu(1)]));
    inspector.arcade.after_frame = Some(Box::new(move || rival.frame()));
    inspector.arcade.wait(5.0);
    network.kill_server();
    inspector.look("online reconnecting");
    inspector.arcade.wait(20.0);
    inspector.look("online gone");

    network.serve(GAMES);
    for (name, refusal) in [
        ("full", Refusal::ServerFull),
        (
            "version",
            Refusal::Version {
                protocol: 9,
                rules: 9,
            },
        ),
    ] {
        network.refuse_with(Some(refusal));
        inspector.arcade.choose("TRY AGAIN");
        inspector.look(&format!("online {name}"));
    }
    inspector.finish();
}
