//! One online match with no screen, for bots and watchers.

use afterglow_core::Json;
use afterglow_net::{Ending, Link};

use super::Arcade;
use crate::error::Error;
use crate::join::JoinRequest;
use crate::run::OnlineSession;

/// How a match with no screen came out.
pub struct JoinResult {
    /// The end state, with this client's `seats`, `corrections` and `reconnects`.
    pub report: Json,
    /// Whether it has a verdict.
    pub ending: Ending,
}

/// Plays or watches one match, and stores its replay as the arcade would.
pub struct HeadlessJoin<'a> {
    session: OnlineSession,
    arcade: &'a mut Arcade,
}

impl<'a> HeadlessJoin<'a> {
    /// `arcade` needs no screen up.
    pub fn start(arcade: &'a mut Arcade, request: &JoinRequest) -> Result<Self, Error> {
        let config = request.to_config(arcade.context.store.settings())?;
        Ok(Self {
            session: OnlineSession::start(&arcade.context, config)?,
            arcade,
        })
    }

    /// Call it many times a second, until there is a result.
    pub fn update(&mut self) -> Result<Option<JoinResult>, Error> {
        self.session.update(&mut self.arcade.context)?;
        self.arcade.context.feedback.tones.clear();

        // A player who comes in the middle of a match waits for the next.
        let watches = self.session.config.players.0.is_empty();
        if let Some(game) = self.session.game()
            && (watches || !game.own_seats().is_empty())
            && let Some(ending) = game.ending()
        {
            let mut report = game.result().report();
            report["seats"] = game.own_seats().into();
            report["corrections"] = game.corrections().into();
            report["reconnects"] = self.session.connection.client.reconnects().into();
            return Ok(Some(JoinResult {
                report,
                ending: ending.clone(),
            }));
        }
        let server = &self.session.server;
        match self.session.connection.link() {
            Link::Refused(refusal) => Err(Error::Notice(format!("{server}: {refusal}"))),
            Link::Unreachable => Err(Error::Notice(format!(
                "cannot reach {server}: {}",
                self.session.connection.failure()
            ))),
            _ => Ok(None),
        }
    }
}
