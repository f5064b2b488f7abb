//! Two nodes on a real Redis, behind a real Caddy with the Caddyfile of `docs/hosting.md`.

use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::rig::*;

struct Cluster {
    nodes: [Server; 2],
    redis: Process,
    redis_port: u16,
    _caddy: Process,
    site: String,
    folder: TempDir,
}

fn start_redis(port: u16, folder: &TempDir) -> Process {
    let mut command = Command::new("redis-server");
    command.args([
        "--bind",
        "127.0.0.1",
        "--save",
        "",
        "--port",
        &port.to_string(),
    ]);
    let redis = Process::start(command.current_dir(folder).stdout(Stdio::null()));
    wait_until(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
    redis
}

fn start_caddy(port: u16, nodes: &[Server; 2], folder: &TempDir) -> Process {
    let manual = include_str!("../../../../docs/hosting.md");
    let example = manual
        .split("```")
        .find(|block| block.contains("handle_path"))
        .unwrap();
    let site = example
        .replace(
            "play.example.org {",
            &format!("localhost:{port} {{\nbind 127.0.0.1\ntls internal"),
        )
        .replace("127.0.0.1:8081", &nodes[0].address)
        .replace("127.0.0.1:8082", &nodes[1].address);
    let options =
        "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\nocsp_stapling off\n}";
    std::fs::write(
        folder.path().join("Caddyfile"),
        format!("{options}\n{site}"),
    )
    .unwrap();
    let mut command = Command::new("caddy");
    for variable in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        command.env(variable, folder.path());
    }
    let mut caddy = Process::start(command.arg("run").current_dir(folder).stderr(Stdio::null()));
    wait_until(|| {
        assert!(caddy.is_running(), "Caddy has refused its configuration");
        folder
            .path()
            .join("caddy/certificates/local/localhost/localhost.json")
            .exists()
    });
    caddy
}

impl Cluster {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let redis_port = free_port();
        let redis = start_redis(redis_port, &folder);
        let port = free_port();
        let site = format!("https://localhost:{port}");
        let nodes = ["a", "b"].map(|name| {
            Server::start(&format!("--redis redis://127.0.0.1:{redis_port} --node {name} --public-url {site}/n/{name} --trusted-proxy 127.0.0.1"))
        });
        let _caddy = start_caddy(port, &nodes, &folder);
        let cluster = Self {
            nodes,
            redis,
            redis_port,
            _caddy,
            site,
            folder,
        };
        cluster.nodes[0].wait_for("nodes", 2);
        cluster.nodes[1].wait_for("nodes", 2);
        // Caddy has its certificate a moment after it has stored it.
        wait_until(|| {
            cluster
                .join("/nowhere", "--players cpu:1")
                .finish()
                .complaint
                .contains("404")
        });
        cluster
    }

    fn root_certificate(&self) -> PathBuf {
        self.folder
            .path()
            .join("caddy/pki/authorities/local/root.crt")
    }

    fn join(&self, path: &str, arguments: &str) -> Join {
        Join::with(&format!("{}{path} {arguments}", self.site), |command| {
            command.env("SSL_CERT_FILE", self.root_certificate());
        })
    }
}

#[test]
fn players_at_different_nodes_are_paired_and_a_code_works_at_either() {
    let cluster = Cluster::start();
    let [a, b] = &cluster.nodes;
    let untrusting = Join::start(&format!("{} --players cpu:1", cluster.site)).finish();
    assert!(
        untrusting.status == 2 && untrusting.complaint.contains("secure connection"),
        "{}",
        untrusting.complaint
    );

    let mut first = cluster.join("/n/a", "--players cpu:10");
    a.wait_for("queued", 1);
    let mut second = cluster.join("/n/b", "--players cpu:1");
    first.wait_for_play();

    let mut owner = cluster.join("/n/b", "--room DEN --players cpu:1");
    b.wait_for("rooms", 1);
    let mut watcher = cluster.join("/?room=den", "--watch");
    let mut guest = cluster.join("/n/a", "--room DEN --players cpu:10");

    assert_eq!(first.verdict(&[0]), second.verdict(&[1]));
    let end = owner.verdict(&[0]);
    assert_eq!(guest.verdict(&[1]), end);
    assert_eq!(watcher.verdict(&[]), end);
    a.wait_for("matches_ended_total", 1);
    b.wait_for("matches_ended_total", 1);
}

#[test]
fn a_node_dies_and_then_redis_does() {
    let mut cluster = Cluster::start();
    let mut doomed = cluster.join("/n/a", "--room DOOMED --players cpu:1,cpu:1");
    let mut waiting = cluster.join("/n/a", "--players cpu:10");
    doomed.wait_for_play();
    cluster.nodes[0].wait_for("queued", 1);
    let mut moved = cluster.join("/n/b", "--mode tournament --room DOOMED --watch");
    moved.wait_for_play();

    // The dead node still holds the queue, so the first who comes is sent there, and comes back.
    cluster.nodes[0].process.kill();
    let mut first = cluster.join("", "--players cpu:10");
    cluster.nodes[1].wait_for("nodes", 1);
    cluster.nodes[1].wait_for("queued", 1);
    let mut second = cluster.join("", "--players cpu:1");
    first.wait_for_play();

    cluster.redis.kill();
    cluster.nodes[1].wait_for("nodes", 0);
    let mut without_redis = cluster.join("", "--room DOOMED --players cpu:10,cpu:1");
    without_redis.wait_for_play();

    for (client, status) in [(&mut doomed, 1), (&mut moved, 1), (&mut waiting, 2)] {
        let said = client.finish();
        assert_eq!(said.status, status, "{}", said.complaint);
    }
    assert!(
        doomed
            .finish()
            .complaint
            .contains("the match is void: the server has gone")
    );
    assert_eq!(
        first.finish().end["checksum"],
        second.verdict(&[1])["checksum"]
    );
    without_redis.verdict(&[0, 1]);

    cluster.redis = start_redis(cluster.redis_port, &cluster.folder);
    cluster.nodes[1].wait_for("nodes", 1);
}

#[test]
fn those_who_queued_while_redis_was_away_are_paired_when_it_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let port = free_port();
    let mut redis = start_redis(port, &folder);
    let nodes = [(); 2].map(|()| Server::start(&format!("--redis redis://127.0.0.1:{port}")));
    nodes[0].wait_for("nodes", 2);
    let neighbour = format!("http://{}", nodes[1].address);
    assert!(Raw::open(&nodes[0].address, &[("origin", &neighbour)]).is_ok());

    redis.kill();
    let mut players = nodes
        .each_ref()
        .map(|node| Join::start(&format!("{} --players cpu:1", node.address)));
    for node in &nodes {
        node.wait_for("queued", 1);
    }
    let _redis = start_redis(port, &folder);
    for player in &mut players {
        player.wait_for_play();
    }
}
