//! Servers and sockets in memory, which any number of harnesses can share.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::Ipv4Addr;
use std::rc::Rc;

use afterglow_core::{Cabinet, Random};
use afterglow_net::protocol::Refusal;
use afterglow_net::testing::SeededEntropy;
use afterglow_net::{ConnectionId, Counters, Dialer, Hub, Millis, Socket, SocketEvent};

/// The one server that there can be.
pub const TEST_SERVER: &str = "192.0.2.1:8080";

#[derive(Default)]
struct State {
    now: Millis,
    hub: Option<Hub>,
    refusal: Option<Refusal>,
    is_down: bool,
    /// What each socket has not yet been told.
    sockets: BTreeMap<ConnectionId, VecDeque<SocketEvent>>,
    sockets_opened: ConnectionId,
}

/// A network with no delay. Its clock is that of the harness which has run longest.
#[derive(Clone, Default)]
pub struct TestNetwork(Rc<RefCell<State>>);

impl TestNetwork {
    /// Starts the server at [`TEST_SERVER`], and returns whether that address was free.
    pub fn serve(&self, games: &'static [Cabinet]) -> bool {
        let State { hub, now, .. } = &mut *self.0.borrow_mut();
        let is_free = hub.is_none();
        hub.get_or_insert_with(|| Hub::new(games, Box::new(SeededEntropy(Random::new(*now, 0)))));
        is_free
    }

    /// Stops the server, which tells its clients so.
    pub fn close_server(&self) {
        let state = &mut *self.0.borrow_mut();
        if let Some(hub) = &mut state.hub {
            hub.shut_down(state.now);
        }
        state.deliver();
        state.hub = None;
    }

    /// Ends the server with no word to anyone.
    pub fn kill_server(&self) {
        let mut state = self.0.borrow_mut();
        state.hub = None;
        state.cut_all();
    }

    /// Closes every socket and lets none open, or lets them open again.
    pub fn set_down(&self, is_down: bool) {
        let mut state = self.0.borrow_mut();
        state.is_down = is_down;
        if is_down {
            state.cut_all();
        }
    }

    /// Has the server turn everyone away from now on.
    pub fn refuse_with(&self, refusal: Option<Refusal>) {
        self.0.borrow_mut().refusal = refusal;
    }

    /// What the server has and has done.
    pub fn counters(&self) -> Counters {
        self.0
            .borrow()
            .hub
            .as_ref()
            .map(Hub::counters)
            .unwrap_or_default()
    }

    pub(super) fn advance_to(&self, now: Millis) {
        let state = &mut *self.0.borrow_mut();
        state.now = state.now.max(now);
        if let Some(hub) = &mut state.hub {
            hub.poll(state.now);
        }
        state.deliver();
    }
}

fn refused() -> SocketEvent {
    SocketEvent::Closed("nothing answers there".into())
}

impl State {
    fn deliver(&mut self) {
        let Some(hub) = &mut self.hub else {
            return;
        };
        for id in BTreeSet::from_iter(std::iter::from_fn(|| hub.next_woken())) {
            let Some(events) = self.sockets.get_mut(&id) else {
                continue;
            };
            while let Some(message) = hub.next_message(id, self.now) {
                events.push_back(SocketEvent::Message(message));
            }
            if hub.is_closing(id) {
                events.push_back(refused());
                hub.disconnect(id, self.now);
            }
        }
    }

    fn cut_all(&mut self) {
        for (id, events) in &mut self.sockets {
            events.push_back(refused());
            if let Some(hub) = &mut self.hub {
                hub.disconnect(*id, self.now);
            }
        }
    }
}

impl Dialer for TestNetwork {
    fn now(&self) -> Millis {
        self.0.borrow().now
    }

    fn dial(&self, url: &str) -> Box<dyn Socket> {
        let state = &mut *self.0.borrow_mut();
        state.sockets_opened += 1;
        let id = state.sockets_opened;
        let mut first_event = refused();
        let is_test_server = [TEST_SERVER, "localhost:8080", "[::1]:8080"]
            .iter()
            .any(|address| url == format!("ws://{address}/ws"));
        if let Some(hub) = &mut state.hub
            && is_test_server
            && !state.is_down
        {
            hub.connect(id, Ipv4Addr::LOCALHOST.into(), state.now);
            if let Some(refusal) = state.refusal.clone() {
                hub.refuse(id, refusal, state.now);
            }
            first_event = SocketEvent::Opened;
        }
        state.sockets.insert(id, [first_event].into());
        Box::new(TestSocket {
            id,
            network: self.clone(),
        })
    }
}

struct TestSocket {
    id: ConnectionId,
    network: TestNetwork,
}

impl Socket for TestSocket {
    fn send(&mut self, message: Vec<u8>) {
        let state = &mut *self.network.0.borrow_mut();
        if let Some(hub) = &mut state.hub {
            hub.receive(self.id, &message, state.now);
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.network
            .0
            .borrow_mut()
            .sockets
            .get_mut(&self.id)?
            .pop_front()
    }
}

impl Drop for TestSocket {
    fn drop(&mut self) {
        let state = &mut *self.network.0.borrow_mut();
        state.sockets.remove(&self.id);
        if let Some(hub) = &mut state.hub {
            hub.disconnect(self.id, state.now);
        }
    }
}
