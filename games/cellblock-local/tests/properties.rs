//! What holds in every match, for two to four seats.

use afterglow_cellblock::{Cellblock, Event};
use afterglow_core::host::Scenario;
use afterglow_core::{Cabinet, Game, Input, Json, Setup};
use afterglow_well::Event as WellEvent;

const TICKS: usize = 9000;

struct Match {
    setup: Setup,
    inputs: Vec<Vec<Input>>,
    events: Vec<Event>,
    end: Json,
    winner: Option<usize>,
}

fn play(setup: &Setup, mut inputs_for: impl FnMut(&Cellblock, usize) -> Vec<Input>) -> Match {
    let mut game = Cellblock::new(setup).unwrap();
    let mut inputs = Vec::new();
    let mut events = Vec::new();
    let mut previous = vec![Input::default(); setup.seats.len()];
    while game.outcome().is_none() && inputs.len() < TICKS {
        let now = inputs_for(&game, inputs.len());
        previous = now
            .iter()
            .zip(previous)
            .map(|(now, previous)| now.after(previous))
            .collect();
        game.tick(&previous, &mut events);
        inputs.push(now);
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    Match {
        setup: setup.clone(),
        inputs,
        events,
        end: game.report(),
        winner,
    }
}

/// Matches of CPU players, whose stacks start ready to attack, so that volleys cross at once and on one tick.
fn matches(hold: bool) -> impl Iterator<Item = Match> {
    (0..18).map(move |seed: u64| {
        let seat = format!("[[players]]\ncpu = 5\nboard = {:?}\n", ["GGGGGGGG.."; 8]);
        let mode = ["yard", "tournament"][seed as usize % 2];
        let seats = 2 + seed as usize % 3;
        let text = format!(
            "game = 'cellblock'\nmode = '{mode}'\nseed = {seed}\noptions.hold = {hold}\n{}",
            seat.repeat(seats)
        );
        let setup = Scenario::parse(&text, &[Cabinet::of::<Cellblock>()])
            .unwrap()
            .setup;
        let game = Cellblock::new(&setup).unwrap();
        // The last two of three or four are twins, who attack together until garbage parts them.
        let twin = |seat: usize| {
            if seats > 2 {
                seat.min(seats - 2) as u64
            } else {
                seat as u64
            }
        };
        let bot = |seat| {
            game.bot(
                seat,
                3 + ((seed + 2 * twin(seat)) % 5) as u8,
                seed + twin(seat),
            )
            .unwrap()
        };
        let mut bots: Vec<_> = (0..seats).map(bot).collect();
        play(&setup, |game, _| {
            bots.iter_mut().map(|bot| bot.input(game)).collect()
        })
    })
}

#[test]
fn every_well_is_dealt_the_same_pieces_whatever_the_attacks() {
    for played in matches(false) {
        let mut dealt = vec![Vec::new(); played.setup.seats.len()];
        for event in played
            .events
            .iter()
            .take_while(|event| !matches!(event, Event::NewRound))
        {
            if let Event::Well(seat, WellEvent::Locked(pose)) = event {
                dealt[*seat].push(pose.piece);
            }
        }
        let longest = dealt.iter().max_by_key(|pieces| pieces.len()).unwrap();
        assert!(
            longest.len() > 7 && dealt.iter().all(|pieces| longest.starts_with(pieces)),
            "{}",
            played.end
        );
    }
}

#[test]
fn every_row_sent_is_accounted_for() {
    let mut seen = [0; 3];
    for played in matches(true).filter(|played| {
        !played
            .events
            .iter()
            .any(|event| matches!(event, Event::NewRound))
    }) {
        let mut sent = [0; 4];
        let mut received = [0; 4];
        let mut cancelled = [0; 4];
        let mut risen = [0; 4];
        for event in &played.events {
            match *event {
                Event::Sent { from, to, rows } => {
                    sent[from] += rows;
                    received[to] += rows;
                }
                Event::Cancelled(seat, rows) => cancelled[seat] += rows,
                Event::Well(seat, WellEvent::Raised(rows)) => risen[seat] += rows,
                _ => {}
            }
        }
        for (seat, player) in played.end["players"].as_array().unwrap().iter().enumerate() {
            let count = |value: &Json| value.as_u64().unwrap() as u32;
            let pending: u32 = player["pending"]
                .as_array()
                .unwrap()
                .iter()
                .map(count)
                .sum();
            assert_eq!(
                received[seat],
                cancelled[seat] + risen[seat] + pending,
                "{player}"
            );
            assert_eq!(
                count(&player["attack"]),
                count(&player["sent"]) + cancelled[seat],
                "{player}"
            );
            // Only a volley in the tick that ends the round can find everyone else out.
            assert!(
                count(&player["sent"]) == sent[seat] || played.winner == Some(seat),
                "{player}"
            );
            seen = [
                seen[0] + cancelled[seat],
                seen[1] + risen[seat],
                seen[2] + pending,
            ];
        }
    }
    assert!(
        seen.iter().all(|rows| *rows > 5),
        "too little happened: {seen:?}"
    );
}

#[test]
fn rotating_the_seats_rotates_the_result() {
    let mut decided = 0;
    for played in matches(true) {
        let seats = played.setup.seats.len();
        for by in 1..seats {
            let rotated = play(&played.setup, |_, tick| {
                (0..seats)
                    .map(|seat| played.inputs[tick][(seat + by) % seats])
                    .collect()
            });
            let tied = played.end["players"]
                .as_array()
                .unwrap()
                .iter()
                .all(|player| player["alive"] == false);
            if tied {
                continue;
            }
            for seat in 0..seats {
                assert_eq!(
                    rotated.end["players"][seat],
                    played.end["players"][(seat + by) % seats]
                );
            }
            assert_eq!(
                rotated.winner.map(|seat| (seat + by) % seats),
                played.winner
            );
        }
        decided += usize::from(played.winner.is_some());
    }
    assert!(decided >= 6, "only {decided} matches came to an end");
}

/// Four seats in each split of teams, each with its own targeting and handicaps.
#[test]
fn rotating_teams_targets_and_handicaps_rotates_the_result() {
    let splits = [
        ["a", "a", "b", "b"],
        ["a", "b", "a", "b"],
        ["a", "none", "a", "a"],
        ["none", "b", "none", "b"],
        ["none"; 4],
    ];
    let mut decided = 0;
    for seed in 0..15 {
        let seat = |seat: usize| {
            format!(
                "[[players]]\nteam = '{}'\ntarget = '{}'\ngarbage = {}\nfall_speed = {}\nboard = {:?}\n",
                splits[seed % 5][seat],
                ["turns", "attacker", "highest"][(seed + seat) % 3],
                [200, 100, 175, 75][seat],
                [100, 50, 200, 100][seat],
                ["GGGGGGGG.."; 12],
            )
        };
        let text = format!(
            "game = 'cellblock'\nseed = {seed}\n{}",
            String::from_iter((0..4).map(seat))
        );
        let setup = Scenario::parse(&text, &[Cabinet::of::<Cellblock>()])
            .unwrap()
            .setup;
        let game = Cellblock::new(&setup).unwrap();
        let mut bots = [0, 1, 2, 3].map(|seat| {
            game.bot(seat, 3 + 2 * ((seed + seat) % 4) as u8, seed as u64)
                .unwrap()
        });
        let played = play(&setup, |game, _| {
            bots.iter_mut().map(|bot| bot.input(game)).collect()
        });
        for event in &played.events {
            if let Event::Sent { from, to, .. } = *event {
                let teams = splits[seed % 5];
                assert!(
                    teams[from] != teams[to] || teams[from] == "none",
                    "seed {seed}: {event:?}"
                );
            }
        }
        for by in 1..4 {
            let mut turned = setup.clone();
            turned.seats.rotate_left(by);
            let rotated = play(&turned, |_, tick| {
                (0..4)
                    .map(|seat| played.inputs[tick][(seat + by) % 4])
                    .collect()
            });
            for seat in 0..4 {
                assert_eq!(
                    rotated.end["players"][seat],
                    played.end["players"][(seat + by) % 4],
                    "seed {seed}"
                );
            }
            let winners = played.end["winners"].as_array().unwrap().iter();
            let mut winners =
                Vec::from_iter(winners.map(|seat| (seat.as_u64().unwrap() as usize + 4 - by) % 4));
            winners.sort_unstable();
            assert_eq!(rotated.end["winners"], Json::from(winners.clone()));
            assert_eq!(rotated.winner, winners.first().copied());
        }
        decided += usize::from(played.winner.is_some());
    }
    assert!(decided >= 8, "only {decided} matches came to an end");
}

#[test]
fn a_match_of_one_team_is_refused() {
    let text = format!(
        "game = 'cellblock'\n{}",
        "[[players]]\nteam = 'A'\n".repeat(3)
    );
    let error = Scenario::parse(&text, &[Cabinet::of::<Cellblock>()])
        .err()
        .unwrap();
    assert!(
        error.to_string().contains("everyone is on one team"),
        "{error}"
    );
}
