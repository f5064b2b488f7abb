//! How one seat looks at check-in.

use afterglow_core::host::prelude::*;
use afterglow_core::{Color, Rect, Text, ease, vec2};

use super::{CheckIn, Row, Sitter};
use crate::context::Context;
use crate::controls::Scheme;
use crate::devices::Device;
use crate::ui::{Hand, Ui};

const ROW: f32 = 50.0;

/// Draws a card, and notes where each of its rows is.
pub(super) fn draw(
    check_in: &CheckIn,
    context: &Context,
    ui: &mut Ui,
    card: usize,
    area: Rect,
    rows: &mut Vec<((usize, Row), Rect)>,
) {
    let (sitter, color, palette) = (
        check_in.cards[card].as_ref(),
        Color::SEATS[check_in.seat_of(card)],
        ui.palette,
    );
    let line = |down: f32| area.at(0.5, 0.0) + vec2(0.0, down);
    let centred = |style: Text| style.centred().within(area.w - 24.0);
    ui.canvas
        .rect(
            area,
            palette
                .panel()
                .alpha(if sitter.is_some() { 1.0 } else { 0.6 }),
        )
        .round(4.0)
        .crisp();
    match sitter {
        Some(sitter) => {
            ui.canvas
                .tube_frame(area, if sitter.ready { 4.0 } else { 2.0 }, color);
            let name = match (&sitter.profile, sitter.seat.cpu) {
                _ if sitter.command.is_some() => sitter.seat.name.clone(),
                (_, Some(level)) => format!("CPU {level}"),
                (Some(handle), _) => handle.clone(),
                (None, _) => format!("PLAYER {}", check_in.seat_of(card) + 1),
            };
            ui.canvas.text(
                line(46.0),
                centred(Text::large(24.0, color).glow(0.8)),
                name,
            );
            ui.canvas.text(
                line(84.0),
                centred(Text::small(26.0, palette.muted())),
                about(check_in, context, card, sitter),
            );
            match sitter.hand {
                Some(hand) => draw_lights(
                    check_in,
                    context,
                    ui,
                    card,
                    hand,
                    Rect::new(area.x + 14.0, area.y + 110.0, area.w - 28.0, 164.0),
                ),
                None => draw_robot(ui, line(180.0), color, sitter.seat.cpu.unwrap_or(1)),
            }
        }
        None => {
            ui.canvas
                .rect(area, palette.muted().alpha(0.35))
                .round(4.0)
                .outline(2.0)
                .crisp();
            ui.canvas.text(
                line(46.0),
                centred(Text::large(24.0, palette.muted().alpha(0.6))),
                "VACANT",
            );
            let blink = 0.55 + 0.45 * ease::pulse(context.time * 0.8);
            ui.canvas.text(
                line(150.0),
                centred(Text::large(16.0, palette.accent.alpha(blink))),
                "TO JOIN, PRESS",
            );
            let keys = [
                (Hand::Wasd, "Space for W A S D"),
                (Hand::Arrows, "Enter for the arrows"),
            ];
            let ways = keys
                .into_iter()
                .filter(|(hand, _)| check_in.card_of(*hand).is_none())
                .map(|(_, way)| way);
            for (index, way) in ["(A) on a pad"].into_iter().chain(ways).enumerate() {
                ui.canvas.text(
                    line(194.0 + 34.0 * index as f32),
                    centred(Text::small(28.0, palette.ink)),
                    way,
                );
            }
        }
    }

    let own_rows = check_in.rows(card);
    for (index, row) in own_rows.iter().enumerate() {
        let place = Rect::new(
            area.x + 12.0,
            area.bottom() - 8.0 - ROW * (own_rows.len() - index) as f32,
            area.w - 24.0,
            ROW - 6.0,
        );
        rows.push(((card, *row), place));
        let focused = check_in
            .people()
            .any(|(_, person, _)| person.focus == (card, *row));
        let ready = *row == Row::Ready && sitter.is_some_and(|sitter| sitter.ready);
        ui.canvas
            .rect(
                place,
                palette
                    .background
                    .mix(color, if ready { 0.45 } else { 0.0 }),
            )
            .round(10.0)
            .crisp();
        let value = match (row, sitter) {
            (Row::Handle, Some(sitter)) if sitter.wants_new_profile => "NEW HANDLE".into(),
            (Row::Handle, Some(sitter)) => sitter.profile.clone().unwrap_or("GUEST".into()),
            (Row::Cpu, Some(sitter)) if sitter.command.is_some() => "Outside bot".into(),
            (Row::Cpu, Some(sitter)) => format!("Level {}", sitter.seat.cpu.unwrap_or(1)),
            (Row::Option(opt), Some(sitter)) => {
                format!("{} {}", opt.label, opt.show(&sitter.seat.options))
            }
            (Row::Ready, _) | (_, None) => {
                let label = if sitter.is_none() {
                    "SEAT A CPU"
                } else if ready {
                    "READY!"
                } else {
                    "READY?"
                };
                ui.canvas.text(
                    place.centre(),
                    centred(Text::large(
                        16.0,
                        if sitter.is_some() || focused {
                            palette.ink
                        } else {
                            palette.muted()
                        },
                    )),
                    label,
                );
                continue;
            }
        };
        ui.dial(place, value, palette.ink, focused);
    }
}

/// The device, and the player's record.
fn about(check_in: &CheckIn, context: &Context, card: usize, sitter: &Sitter) -> String {
    let device = match sitter.hand {
        Some(Hand::Pad(pad)) => format!("Pad {}", pad + 1),
        Some(_) if check_in.lone_typist() == Some(card) => "Keyboard".into(),
        Some(Hand::Wasd) => "W A S D".into(),
        Some(Hand::Arrows) => "Arrows".into(),
        None if sitter.command.is_some() => "From your settings".into(),
        None => ["Beginner", "Steady", "Sharp", "Ruthless"]
            [usize::from(sitter.seat.cpu.unwrap_or(1) - 1) * 2 / 5]
            .into(),
    };
    match sitter
        .profile
        .as_ref()
        .and_then(|handle| context.store.scores().records.get(handle))
    {
        Some(record) => format!(
            "{device}, won {} of {}",
            record.won,
            record.won.saturating_add(record.lost)
        ),
        None => device,
    }
}

/// The seat's controls. Each lights up while it is held, so that two people can test one keyboard.
fn draw_lights(
    check_in: &CheckIn,
    context: &Context,
    ui: &mut Ui,
    card: usize,
    hand: Hand,
    area: Rect,
) {
    let (device, scheme) = match hand {
        Hand::Pad(pad) => (Device::Pad(pad), Scheme::Pad),
        _ if check_in.lone_typist() == Some(card) => (Device::Keyboard, Scheme::Keys),
        Hand::Wasd => (Device::Keyboard, Scheme::Wasd),
        Hand::Arrows => (Device::Keyboard, Scheme::Arrows),
    };
    let (info, handle) = (
        check_in.plan.cabinet.info,
        check_in.cards[card]
            .as_ref()
            .and_then(|sitter| sitter.profile.as_deref()),
    );
    let bindings = context
        .store
        .settings
        .profile(handle)
        .bindings(info, scheme);
    let height = (area.h / info.actions.len().max(1) as f32).min(30.0);
    for (index, action) in info.actions.iter().enumerate() {
        let line = Rect {
            y: area.y + height * index as f32,
            h: height,
            ..area
        };
        let held = bindings
            .controls_of(*action)
            .any(|control| context.devices.held.contains(&(device, control)));
        held.then(|| {
            ui.canvas
                .rect(line, Color::SEATS[check_in.seat_of(card)].alpha(0.5))
                .round(4.0)
        });
        let style = Text::small(
            23.0,
            if held {
                Color::WHITE
            } else {
                ui.palette.muted()
            },
        );
        ui.canvas.text(line.at(0.04, 0.5), style, action.label);
        let control = bindings
            .controls_of(*action)
            .next()
            .map(|control| context.devices.label(control));
        ui.canvas.text(
            line.at(0.96, 0.5),
            style.right().within(line.w * 0.45),
            control.unwrap_or_default(),
        );
    }
}

/// A face that frowns more with each level.
fn draw_robot(ui: &mut Ui, centre: afterglow_core::Vec2, color: Color, level: u8) {
    let frown = f32::from(level) * 1.6 - 5.0;
    ui.canvas.moved(centre, 1.0, |canvas| {
        canvas
            .rect(Rect::new(-56.0, -40.0, 112.0, 96.0), color)
            .round(18.0)
            .outline(4.0);
        canvas.line(vec2(0.0, -40.0), vec2(0.0, -58.0), 4.0, color);
        canvas.circle(vec2(0.0, -62.0), 7.0, color).bright(1.3);
        for side in [-1.0, 1.0] {
            canvas.tube(
                vec2(side * 34.0, -6.0 - frown / 2.0),
                vec2(side * 14.0, -6.0 + frown / 2.0),
                7.0,
                color,
            );
        }
        for tooth in -2..=2 {
            canvas
                .rect(
                    Rect::around(vec2(tooth as f32 * 12.0, 30.0), vec2(7.0, 12.0)),
                    color,
                )
                .crisp();
        }
    });
}
