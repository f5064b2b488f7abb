//! What friends need to come into a room: its server, its code, and for a phone a QR code.

use afterglow_core::ui::Ui;
use afterglow_core::{Canvas, Color, Rect, Text, vec2};
use qrcode::{EcLevel, QrCode};

use crate::context::Context;
use crate::run::OnlineSession;

/// The white border that a reader needs, in modules.
const QUIET_ZONE: usize = 4;

pub(super) struct Invitation {
    address: String,
    code: String,
    note: String,
    qr_code: Option<QrCode>,
}

impl Invitation {
    pub fn new(context: &Context, session: &OnlineSession, code: &str) -> Self {
        let mut invitation = Self {
            address: session.server.to_string(),
            code: code.into(),
            note: "They choose ONLINE and JOIN A ROOM, and enter these.".into(),
            qr_code: None,
        };
        let is_own_server = context.is_own_server(&session.server);
        if is_own_server && session.server.is_loopback() {
            invitation.note = "To invite them, open this page at your network address.".into();
        } else if is_own_server {
            invitation.note = "Send them this page's address, or have them scan the code.".into();
            invitation.qr_code = qr_code(session.server.link_to(code));
        }
        let Some(hosting) = &session.hosting else {
            return invitation;
        };
        match &hosting.addresses[..] {
            [] => {
                invitation.note =
                    "Only this computer can join, since the server is on no network.".into()
            }
            [first, others @ ..] => {
                invitation.address = first.to_string();
                invitation.note = format!(
                    "Play across the internet needs port {} forwarded to this computer.",
                    first.port()
                );
                if let Some(second) = others.first() {
                    invitation.note += &format!(" It is also {second}.");
                }
            }
        }
        if hosting.has_browser_client {
            let link = hosting
                .addresses
                .first()
                .unwrap_or(&hosting.own_address)
                .link_to(code);
            invitation.qr_code = qr_code(link);
        }
        invitation
    }

    pub fn draw(&self, ui: &mut Ui, area: Rect) {
        let mut inside = ui.panel(area, "INVITE YOUR FRIENDS");
        if let Some(qr_code) = &self.qr_code {
            let square = area.grow(-10.0).cut_right(area.h - 20.0);
            draw_qr_code(ui.canvas, square, qr_code);
            inside.w = square.x - inside.x - 12.0;
        }
        for (label, value) in [("Server", &self.address), ("Code", &self.code)] {
            let mut line = inside.cut_top(46.0);
            ui.canvas.text(
                line.cut_left(84.0).at(0.0, 0.5),
                Text::small(28.0, ui.palette.muted()),
                label,
            );
            let style = Text::small(44.0, ui.palette.accent)
                .within(line.w)
                .at_least(22.5);
            ui.canvas.text(line.at(0.0, 0.5), style, value);
        }
        ui.canvas.paragraph(
            inside.at(0.0, 0.0) + vec2(0.0, 20.0),
            inside.w,
            Text::small(24.0, ui.palette.ink),
            &self.note,
        );
    }
}

fn qr_code(link: String) -> Option<QrCode> {
    QrCode::with_error_correction_level(link, EcLevel::L).ok()
}

fn draw_qr_code(canvas: &mut Canvas, area: Rect, qr_code: &QrCode) {
    let width = qr_code.width();
    let across = (width + 2 * QUIET_ZONE) as f32;
    // Each module is a whole number of pixels, and the paper is too dull to bloom into them.
    let module = (area.w / across / canvas.pixel()).floor().max(1.0) * canvas.pixel();
    let paper = Rect::around(area.centre(), vec2(across, across) * module);
    canvas.rect(paper, Color::hex(0xb4b4b4)).crisp();
    for (index, color) in qr_code.to_colors().into_iter().enumerate() {
        if color == qrcode::Color::Dark {
            let x = paper.x + (QUIET_ZONE + index % width) as f32 * module;
            let y = paper.y + (QUIET_ZONE + index / width) as f32 * module;
            canvas
                .rect(Rect::new(x, y, module, module), Color::BLACK)
                .crisp();
        }
    }
}
