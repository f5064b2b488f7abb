//! The hub and the sockets, as the tasks of their thread share them.

use std::cell::{Cell, OnceCell, RefCell};
use std::future::poll_fn;
use std::net::IpAddr;
use std::rc::Rc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Instant;

use afterglow_net::{ConnectionId, Hub, Millis};
use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use rustc_hash::FxHashMap;

/// One client's socket. Its own task reads it, and any task may write to it.
pub(crate) struct Line {
    pub id: ConnectionId,
    pub socket: RefCell<WebSocket>,
    /// Whether that task has to wait for a socket that is full, or close one. Until it has, nobody
    /// else may poll the socket, or the task would never be woken.
    needs_attention: Cell<bool>,
    task: OnceCell<Waker>,
}

impl Line {
    /// Only the socket's own task may wait on this.
    pub async fn wait_for_trouble(&self) {
        poll_fn(|context| {
            self.task.get_or_init(|| context.waker().clone());
            if self.needs_attention.get() {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }
    /// A message is made only when the socket can take it, so a slow reader costs no memory.
    fn poll_send_all(
        &self,
        hub: &mut Hub,
        now: Millis,
        context: &mut Context,
    ) -> Poll<Result<(), axum::Error>> {
        let mut socket = self.socket.borrow_mut();
        loop {
            ready!(socket.poll_ready_unpin(context))?;
            match hub.next_message(self.id, now) {
                Some(bytes) => socket.start_send_unpin(Message::binary(bytes))?,
                None => return socket.poll_flush_unpin(context),
            }
        }
    }
}

pub(crate) struct Switchboard {
    hub: RefCell<Hub>,
    lines: RefCell<FxHashMap<ConnectionId, Rc<Line>>>,
    lines_opened: Cell<ConnectionId>,
    started: Instant,
}

impl Switchboard {
    pub fn new(hub: Hub) -> Self {
        Self {
            hub: RefCell::new(hub),
            lines: RefCell::default(),
            lines_opened: Cell::new(0),
            started: Instant::now(),
        }
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    /// Uses the hub at the present time, and then sends whatever it has to say.
    ///
    /// It writes at once, while the match is still in the processor's cache. Waking each reader's
    /// task to do that makes a busy server much slower.
    pub fn with_hub<T>(&self, act: impl FnOnce(&mut Hub, Millis) -> T) -> T {
        let mut hub = self.hub.borrow_mut();
        let now = self.now();
        let result = act(&mut hub, now);
        while let Some(id) = hub.next_woken() {
            if let Some(line) = self.lines.borrow().get(&id)
                && !line.needs_attention.get()
            {
                let sent =
                    line.poll_send_all(&mut hub, now, &mut Context::from_waker(Waker::noop()));
                if !matches!(sent, Poll::Ready(Ok(()))) || hub.is_closing(id) {
                    line.needs_attention.set(true);
                    if let Some(task) = line.task.get() {
                        task.wake_by_ref();
                    }
                }
            }
        }
        result
    }

    /// Waits until a socket has taken all that there is for it.
    pub async fn send_all(&self, line: &Line) -> Result<(), axum::Error> {
        poll_fn(|context| line.poll_send_all(&mut self.hub.borrow_mut(), self.now(), context))
            .await?;
        line.needs_attention.set(false);
        Ok(())
    }

    pub fn connect(&self, socket: WebSocket, address: IpAddr) -> Rc<Line> {
        let id = self.lines_opened.get() + 1;
        self.lines_opened.set(id);
        let line = Rc::new(Line {
            id,
            socket: RefCell::new(socket),
            needs_attention: Cell::new(false),
            task: OnceCell::new(),
        });
        self.lines.borrow_mut().insert(id, line.clone());
        self.with_hub(|hub, now| hub.connect(id, address, now));
        line
    }

    pub fn disconnect(&self, id: ConnectionId) {
        self.lines.borrow_mut().remove(&id);
        self.with_hub(|hub, now| hub.disconnect(id, now));
    }
}
