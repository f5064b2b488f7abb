//! A server's life: starting on a thread of its own, running, draining and stopping.

use std::net::SocketAddr;
use std::rc::Rc;
use std::thread::JoinHandle;
use std::time::Duration;

use afterglow_core::Cabinet;
use afterglow_net::protocol::Token;
use afterglow_net::{Counters, Entropy, Hub, ServerAddress};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use crate::cluster::Cluster;
use crate::config::{Config, Error};
use crate::limits::SocketLimit;
use crate::platform::Signals;
use crate::routes::{Arrival, Routes, Status};
use crate::switchboard::Switchboard;
use crate::{connection, http, metrics, web_client};

const POLL_EVERY: Duration = Duration::from_millis(100);
/// The time that clients get to hear that the server is stopping.
const CLOSE_WITHIN: Duration = Duration::from_millis(300);
/// The most sockets at once that are open only to be told that the server is full.
const MOST_TURNED_AWAY: usize = 64;

/// The operating system's randomness.
pub struct SystemEntropy;

impl Entropy for SystemEntropy {
    fn token(&mut self) -> Token {
        let mut bytes = [0; size_of::<Token>()];
        getrandom::fill(&mut bytes).expect("every system that we run on has randomness");
        Token::from_le_bytes(bytes)
    }
}

/// A server that is running. When it is dropped it stops at once, and tells its players so.
pub struct Server {
    /// Where it listens, with the real port.
    pub address: SocketAddr,
    /// The same for its metrics.
    pub metrics_address: Option<SocketAddr>,
    status: watch::Receiver<Status>,
    /// The server stops when this is dropped.
    keep_running: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Starts a server for those of these games that can be played online. It returns once that
    /// is listening.
    pub fn start(
        games: &'static [Cabinet],
        config: Config,
        entropy: impl Entropy + Send + 'static,
    ) -> Result<Self, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (report_start, started) = std::sync::mpsc::channel();
        let (keep_running, stop) = oneshot::channel();
        let (publisher, status) = watch::channel(Status::default());
        let thread = std::thread::Builder::new()
            .name("server".into())
            .spawn(move || {
                LocalSet::new().block_on(&runtime, async {
                    let hub = Hub::new(games, Box::new(entropy));
                    match Node::open(hub, config, publisher).await {
                        Ok(node) => {
                            report_start
                                .send(Ok((node.address, node.metrics_address)))
                                .ok();
                            node.run(stop).await;
                        }
                        Err(error) => drop(report_start.send(Err(error))),
                    }
                });
            })?;
        let (address, metrics_address) = started.recv().map_err(|_| Error::Failed)??;
        Ok(Self {
            address,
            metrics_address,
            status,
            keep_running: Some(keep_running),
            thread: Some(thread),
        })
    }

    /// What it has and has done, as of a moment ago.
    pub fn counters(&self) -> Counters {
        self.status.borrow().counters
    }

    /// Waits until a signal has ended it.
    pub fn wait(mut self) -> Result<(), Error> {
        match self.thread.take() {
            Some(thread) => thread.join().map_err(|_| Error::Failed),
            None => Ok(()),
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.keep_running = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// The server, as its own thread has it.
struct Node {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    board: Rc<Switchboard>,
    cluster: Option<Rc<Cluster>>,
    status: watch::Sender<Status>,
    arrivals: mpsc::Receiver<Arrival>,
    players: SocketLimit,
    turned_away: SocketLimit,
    signals: Option<Signals>,
}

async fn listen(address: SocketAddr) -> Result<TcpListener, Error> {
    TcpListener::bind(address)
        .await
        .map_err(|cause| Error::Listen(address, cause))
}

fn public_url(config: &Config, bound: SocketAddr) -> Result<ServerAddress, Error> {
    match &config.public_url {
        Some(url) => Ok(url.clone()),
        None if bound.ip().is_unspecified() => Err(Error::NoPublicUrl(bound)),
        None => bound
            .to_string()
            .parse()
            .map_err(|_| Error::NoPublicUrl(bound)),
    }
}

impl Node {
    async fn open(
        mut hub: Hub,
        config: Config,
        status: watch::Sender<Status>,
    ) -> Result<Self, Error> {
        let mut web_folder = None;
        if let Some(folder) = &config.web_dir {
            let real = folder.read_dir().and_then(|_| folder.canonicalize());
            web_folder = Some(real.map_err(|cause| Error::WebDir(folder.clone(), cause))?);
        }
        let listener = listen(config.address).await?;
        let address = listener.local_addr()?;

        let mut metrics_address = None;
        if let Some(address) = config.metrics_address {
            let listener = listen(address).await?;
            metrics_address = Some(listener.local_addr()?);
            spawn_local(http::serve(
                listener,
                metrics::router(status.subscribe()),
                Vec::new(),
            ));
        }

        let mut cluster = None;
        if let Some(cluster_config) = &config.cluster {
            let url = public_url(&config, address)?;
            cluster = Some(Rc::new(Cluster::join(cluster_config, &url).await?));
            hub.set_node_url(url.to_string());
        }
        let board = Rc::new(Switchboard::new(hub));
        if let Some(cluster) = cluster.clone() {
            let board = board.clone();
            let status = status.clone();
            spawn_local(async move { cluster.keep_leases(&board, &status).await });
        }

        let (to_hub, arrivals) = mpsc::channel(1);
        let routes = Routes {
            config: config.clone(),
            status: status.subscribe(),
            arrivals: to_hub,
        };
        let router = routes.into_router().merge(web_client::router(web_folder));
        spawn_local(http::serve(listener, router, config.trusted_proxies));
        Ok(Self {
            address,
            metrics_address,
            board,
            cluster,
            status,
            arrivals,
            players: SocketLimit::new(config.max_sockets, config.max_sockets_per_address),
            turned_away: SocketLimit::new(MOST_TURNED_AWAY, MOST_TURNED_AWAY),
            signals: config.obeys_signals.then(Signals::listen).transpose()?,
        })
    }

    async fn run(mut self, mut stop: oneshot::Receiver<()>) {
        let mut clock = interval(POLL_EVERY);
        clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let is_draining = self.status.borrow().is_draining;
            tokio::select! {
                _ = &mut stop => break,
                Some(arrival) = self.arrivals.recv() => self.admit(arrival),
                _ = clock.tick() => {
                    let counters = self.poll();
                    if is_draining && counters.rooms == 0 {
                        break;
                    }
                }
                () = next_signal(&mut self.signals) => {
                    if is_draining {
                        break;
                    }
                    self.drain();
                }
            }
        }
        self.board.with_hub(Hub::shut_down);
        let all_gone = async {
            while self.poll().connections > 0 {
                sleep(Duration::from_millis(5)).await;
            }
        };
        timeout(CLOSE_WITHIN, all_gone).await.ok();
    }

    fn admit(&self, arrival: Arrival) {
        let permit = self.players.admit(Some(arrival.address));
        let mut place_outside = None;
        if permit.is_none() {
            place_outside = self.turned_away.admit(None);
            if place_outside.is_none() {
                return;
            }
        }
        let board = self.board.clone();
        let cluster = self.cluster.clone();
        spawn_local(async move {
            connection::serve(arrival, permit, board, cluster).await;
            drop(place_outside);
        });
    }

    fn poll(&self) -> Counters {
        let counters = self.board.with_hub(|hub, now| {
            hub.poll(now);
            hub.counters()
        });
        self.status.send_modify(|status| status.counters = counters);
        counters
    }

    fn drain(&self) {
        self.board.with_hub(Hub::drain);
        self.status.send_modify(|status| status.is_draining = true);
        let matches = self.poll().matches_in_play;
        if matches > 0 {
            log::warn!(
                "stopping once the matches in play have ended ({matches}); a second signal stops at once"
            );
        }
    }
}

async fn next_signal(signals: &mut Option<Signals>) {
    match signals {
        Some(signals) => signals.next().await,
        None => std::future::pending().await,
    }
}
