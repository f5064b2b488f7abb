//! Who sits, who waits and who has which pad.

use afterglow_core::{Random, SeatResult};

use super::{Member, Party};
use crate::input::Source;
use crate::roster::Roster;
use crate::test_game::INFO;

fn badges(members: &[Member]) -> Vec<usize> {
    members.iter().map(|member| member.badge).collect()
}

fn party_of(pads: usize, waiting: usize) -> Party {
    let mut party = Party::default();
    for pad in 0..pads {
        party.join(Source::Pad(pad), None);
    }
    for _ in 0..waiting {
        party.add_to_queue(None);
    }
    party
}

fn play(party: &mut Party, place_of: impl Fn(usize) -> usize) {
    let mut roster = Roster::default();
    party.fill(&mut roster, &INFO);
    let results =
        Vec::from_iter((0..roster.entrants.len()).map(|seat| SeatResult::new(place_of(seat), 0)));
    party.add_match(&INFO, &roster, &results);
}

#[test]
fn the_winner_stays_on_and_the_worst_placed_pass_their_pads() {
    let mut party = party_of(4, 2);
    play(&mut party, |seat| [3, 0, 1, 2][seat]);
    assert_eq!(badges(party.seated()), [4, 1, 2, 5]);
    assert_eq!(badges(party.queue()), [0, 3]);
    assert_eq!(party.holder(Source::Pad(3)).unwrap().badge, 5);
}

#[test]
fn nobody_of_eight_sits_out_more_than_two_matches_running() {
    let mut party = party_of(4, 4);
    let mut sat_out = [0; 8];
    for round in 0..30 {
        play(&mut party, |seat| (seat + round * round) % 4);
        for member in party.queue() {
            sat_out[member.badge] += 1;
        }
        for member in party.seated() {
            sat_out[member.badge] = 0;
        }
        assert!(sat_out.iter().all(|matches| *matches <= 2), "{sat_out:?}");
    }
}

#[test]
fn whatever_happens_no_badge_or_pad_is_shared_and_only_leavers_go() {
    let mut random = Random::new(1, 0);
    let mut party = Party::default();
    for _ in 0..5000 {
        let number = random.below(8) as usize;
        let mut people = Vec::from_iter(party.people().map(|member| member.badge));
        match random.below(8) {
            0 => drop(party.join(Source::Pad(number), None)),
            1 => party.add_to_queue(None),
            2 if party.has_free_seat() => drop(party.add_cpu(3)),
            3 => party.pad_lost(number),
            4 => {
                party.leave(number);
                people.retain(|badge| *badge != number);
            }
            5 => party.set_seats(2 + number % 3),
            _ => play(&mut party, |seat| (seat + number) % 3),
        }
        assert!(people.iter().all(|badge| party.member(*badge).is_some()));
        assert!(party.seated().len() <= party.seats);
        for (index, member) in party.members().enumerate() {
            for other in party.members().take(index) {
                assert_ne!(member.badge, other.badge);
                assert!(member.device().is_none() || member.device() != other.device());
            }
        }
    }
}
