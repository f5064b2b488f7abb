//! On every screen and in any shape of window, no text is cut off, lies over other text, or is too
//! small or too faint to read from a sofa.
//!
//! On a phone, held either way, all that can be pressed is large enough for a finger too.

use afterglow::GAMES;
use afterglow_breakout::library::upgrade_limits;
use afterglow_core::host::{Replay, Run, Scenario};
use afterglow_net::protocol::Refusal;
use afterglow_shell::Contender::Cpu;
use afterglow_shell::Start;
use afterglow_shell::harness::{Harness, TEST_SERVER, TestBrowser};
use afterglow_shell::input::{Event, Source};

use crate::drills::open_drills;
use crate::editor::{FUMEN, open_editor};
use crate::helpers::*;
use crate::history::{open_sprint_history, sprints};
use crate::inspector::{Inspector, PHONE_RATIO, PHONES};
use crate::online::{enter, join, open_the_menu, room_code};
use crate::review::review;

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
        inspector.open(Start::Replay(Replay::of(&mut run), tick - 1));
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

#[test]
fn in_the_level_editor() {
    let mut inspector = Inspector::new("");
    let sample = include_str!("../../../../samples/levels-2.txt");
    inspector.arcade.storage.put(
        "levels/A pack with a very long name that goes on and on",
        sample,
    );
    inspector.arcade.choose("BREAKOUT");
    inspector.choose("LEVEL EDITOR");
    inspector.choose("MORE");
    inspector.choose("OPEN A PACK");
    inspector
        .arcade
        .choose("A pack with a very long name that goes on and on");
    inspector.look("level smile");
    inspector.arcade.choose("LEVEL ▶");
    inspector.choose("DROPS");
    inspector.arcade.back();
    inspector.arcade.keys("Q");
    inspector.arcade.choose("PLAY");
    inspector.arcade.keys("P");
    inspector.look("pack options");
    inspector.finish();
}

#[test]
fn in_the_gauntlet() {
    let mut inspector = Inspector::new("");
    let all = Vec::from_iter(upgrade_limits().map(|(name, _)| name))[..19].join(" ");
    let mut watch = |name: &str, options: String, is_far_enough: &dyn Fn(&Run) -> bool| {
        let text = format!(
            "game = 'breakout'\nmode = 'gauntlet'\n[options]\n{options}\n[[players]]\ncpu = 10"
        );
        let mut run = Scenario::parse(&text, GAMES).unwrap().start().recorded();
        while !is_far_enough(&run) {
            run.step(Default::default());
        }
        let tick = run.tick();
        inspector.open(Start::Replay(Replay::of(&mut run), tick - 1));
        inspector.look(&format!("viewer gauntlet {name}"));
    };
    for level in [2, 4, 6, 8, 10, 12, 14, 16, 18, 20] {
        watch(&level.to_string(), format!("level = {level}"), &|run| {
            run.tick() == 620
        });
    }
    watch("offer", format!("level = 19\nupgrades = '{all}'"), &|run| {
        run.tick().is_multiple_of(150) && run.report()["offer"].is_array()
    });
    let mut start = request("breakout gauntlet level=19", &[Cpu(1)]);
    if let Start::Game(run) = &mut start {
        run.options.push(("upgrades".into(), all));
    }
    inspector.open(start);
    inspector.arcade.wait_for("Levels cleared", 3600.0);
    inspector.look("gauntlet results");
    inspector.finish();
}
