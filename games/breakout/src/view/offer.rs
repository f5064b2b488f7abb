//! The three cards of an offer, and the upgrades that have been taken.

use std::fmt;

use afterglow_core::{Canvas, Color, Rect, Scene, Text, ease, vec2};

use super::theme::Theme;
use crate::actions::FIRE;
use crate::game::Breakout;
use crate::gauntlet::{Offer, Upgrade, Upgrades};

const PRICE: Color = Color::hex(0xff8a7a);

/// It displays as `wingspan 2, net`.
pub struct UpgradeList(pub Upgrades);

impl fmt::Display for UpgradeList {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, (upgrade, rank)) in self.0.taken().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            write!(formatter, "{comma}{}", upgrade.card().name)?;
            if rank > 1 {
                write!(formatter, " {rank}")?;
            }
        }
        Ok(())
    }
}

pub fn draw(game: &Breakout, offer: Offer, field: Rect, canvas: &mut Canvas, scene: &Scene) {
    let palette = Theme::of(game).palette;
    let seat = game.chooser();
    let chosen = offer.card_over(game.paddles[seat].at.x, game.field());
    let mut area = field.grow(-10.0);
    area.cut_bottom(60.0);
    let heading = Text::large(28.0, palette.accent).centred().glow(0.8);
    let top = area.cut_top(60.0).centre();
    if game.paddles.len() > 1 {
        canvas.text(top, heading, format_args!("PLAYER {} CHOOSES", seat + 1));
    } else {
        canvas.text(top, heading, "TAKE AN UPGRADE");
    }
    let taken = area.cut_top(94.0);
    if let Some(gauntlet) = &game.gauntlet
        && gauntlet.upgrades.taken().next().is_some()
    {
        let list = format!("You have {}.", UpgradeList(gauntlet.upgrades));
        let style = Text::small(26.0, palette.muted()).centred();
        canvas.paragraph(taken.at(0.5, 0.1), taken.w, style, &list);
    }
    let advice = area.cut_bottom(44.0);
    let style = Text::small(28.0, palette.ink).centred();
    canvas
        .rect(advice.grow(-4.0), palette.background.alpha(0.85))
        .round(10.0);
    match scene.prompt(seat, FIRE) {
        Some(_) if scene.touch => canvas.text(advice.centre(), style, "Tap a card"),
        Some(control) => canvas.text(
            advice.centre(),
            style,
            format_args!("Move under a card, and press {control}"),
        ),
        None => canvas.text(
            advice.centre(),
            style,
            format_args!("{} is choosing", scene.name(seat)),
        ),
    };
    area.cut_bottom(6.0);
    canvas.faded(ease::out(offer.age as f32 / 60.0), |canvas| {
        for (index, upgrade) in offer.upgrades.into_iter().enumerate() {
            let mut card = area.column(index, offer.upgrades.len(), 12.0);
            if index != chosen {
                card = card.shift(vec2(0.0, 6.0));
            }
            let edge = if index == chosen {
                scene.color(seat)
            } else {
                palette.trim.mix(palette.background, 0.4)
            };
            canvas.rect(card, palette.background.mix(edge, 0.12));
            canvas.tube_frame(card, if index == chosen { 5.0 } else { 1.5 }, edge);
            draw_card(game, upgrade, card.grow(-12.0), canvas);
        }
    });
}

fn draw_card(game: &Breakout, upgrade: Upgrade, mut area: Rect, canvas: &mut Canvas) {
    let palette = Theme::of(game).palette;
    let card = upgrade.card();
    let style = Text::small(42.0, palette.accent).centred().within(area.w);
    canvas.text(area.cut_top(48.0).centre(), style, card.name.to_uppercase());
    let line = area.cut_top(30.0);
    if card.most > 1 {
        let rank = format_args!("rank {} of {}", game.rank(upgrade) + 1, card.most);
        canvas.text(
            line.centre(),
            Text::small(26.0, palette.muted()).centred(),
            rank,
        );
    }
    for (text, color) in [(card.gain, palette.ink), (card.price, PRICE)] {
        let style = Text::small(28.0, color).centred();
        let height = canvas.paragraph(area.at(0.5, 0.0) + vec2(0.0, 26.0), area.w, style, text);
        area.cut_top(height + 14.0);
    }
}
