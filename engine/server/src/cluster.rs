//! Several nodes, which find each other's rooms and queues in Redis. Play never passes through it.
//!
//! All that is stored there is a lease: a key that names a node, and that expires unless the node
//! renews it. So a node that dies is forgotten, and a Redis that comes back empty is filled again.

use std::collections::BTreeSet;
use std::time::Duration;

use afterglow_net::{ConnectionId, ServerAddress};
use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{RedisResult, Script};
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

use crate::config::ClusterConfig;
use crate::routes::Status;
use crate::switchboard::Switchboard;

const HEARTBEAT: Duration = Duration::from_secs(1);
const LEASE: Duration = Duration::from_secs(5);
/// After this long a node does without Redis, rather than keep a player waiting.
const ANSWER_WITHIN: Duration = Duration::from_secs(1);
/// However many players arrive, the leases are renewed no more often than this.
const LEAST_GAP: Duration = Duration::from_millis(100);

pub(crate) struct Cluster {
    redis: ConnectionManager,
    script: Script,
    name: String,
    url: String,
    /// It is told when somebody has entered, so that the other nodes hear of it at once.
    entered: Notify,
}

/// What Redis answers to a claim.
struct Claims {
    /// For each key, the address of the other node that holds it.
    holders: Vec<Option<String>>,
    nodes: Vec<String>,
}

fn room_key(code: &str) -> String {
    format!("afterglow:room:{code}")
}

fn queue_key(queue: &str) -> String {
    format!("afterglow:queue:{queue}")
}

impl Cluster {
    pub async fn join(config: &ClusterConfig, url: &ServerAddress) -> RedisResult<Self> {
        let patience = ConnectionManagerConfig::new()
            .set_connection_timeout(Some(ANSWER_WITHIN))
            .set_response_timeout(Some(ANSWER_WITHIN))
            .set_number_of_retries(0);
        let client = redis::Client::open(config.redis_url.as_str())?;
        let cluster = Self {
            redis: ConnectionManager::new_with_config(client, patience).await?,
            script: Script::new(include_str!("leases.lua")),
            name: config.node.clone().unwrap_or(url.to_string()),
            url: url.to_string(),
            entered: Notify::new(),
        };
        cluster.claim(&[], &[]).await?;
        Ok(cluster)
    }

    async fn claim(&self, wanted: &[String], released: &[String]) -> RedisResult<Claims> {
        let mut call = self.script.key(wanted);
        call.key(released);
        call.arg(&self.name)
            .arg(&self.url)
            .arg(LEASE.as_millis() as u64)
            .arg(wanted.len());
        let (holders, nodes) = call.invoke_async(&mut self.redis.clone()).await?;
        Ok(Claims { holders, nodes })
    }

    /// Takes a message from a connection that has not entered, and returns whether it now has.
    pub async fn take_in(&self, board: &Switchboard, id: ConnectionId, bytes: &[u8]) -> bool {
        if let Some(code) = board.with_hub(|hub, now| hub.code_to_look_up(id, bytes, now))
            && let Ok(claims) = self.claim(&[room_key(&code)], &[]).await
            && let [Some(url)] = &claims.holders[..]
        {
            board.with_hub(|hub, _| hub.move_connection(id, url));
            return false;
        }
        board.with_hub(|hub, now| hub.receive(id, bytes, now));
        self.entered.notify_one();
        board.with_hub(|hub, _| hub.has_entered(id))
    }

    /// Renews this node's leases for as long as it runs.
    pub async fn keep_leases(&self, board: &Switchboard, status: &watch::Sender<Status>) {
        let mut held = BTreeSet::new();
        loop {
            let had_redis = !status.borrow().nodes.is_empty();
            let nodes = match self.renew(board, &mut held).await {
                Ok(nodes) => nodes,
                Err(cause) if had_redis => {
                    log::warn!("Redis does not answer, so this node is on its own: {cause}");
                    Vec::new()
                }
                Err(_) => Vec::new(),
            };
            if !had_redis && !nodes.is_empty() {
                log::info!("Redis answers, and this is node {}", self.name);
            }
            status.send_modify(|status| status.nodes = nodes);
            tokio::time::sleep(LEAST_GAP).await;
            timeout(HEARTBEAT, self.entered.notified()).await.ok();
        }
    }

    /// A queue is held by the node where somebody has waited longest. The others send theirs there.
    async fn renew(
        &self,
        board: &Switchboard,
        held: &mut BTreeSet<String>,
    ) -> RedisResult<Vec<ServerAddress>> {
        let queues = board.with_hub(|hub, _| hub.queues());
        let mut wanted = Vec::from_iter(queues.iter().map(|queue| queue_key(queue)));
        board.with_hub(|hub, _| wanted.extend(hub.codes().map(room_key)));
        let before = std::mem::replace(held, wanted.iter().cloned().collect());
        let released = Vec::from_iter(before.difference(held).cloned());

        let claims = self.claim(&wanted, &released).await?;
        for (queue, holder) in queues.iter().zip(&claims.holders) {
            if let Some(url) = holder {
                board.with_hub(|hub, _| hub.move_queue(queue, url));
            }
        }
        Ok(claims
            .nodes
            .iter()
            .filter_map(|url| url.parse().ok())
            .collect())
    }
}
