//! A server inside the game, and the addresses at which friends can reach it.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use afterglow_core::Cabinet;
use afterglow_net::ServerAddress;
use afterglow_server::{Config, Error, Server, SystemEntropy, listen_address};
use afterglow_shell::Hosting;

/// What the player has chosen about it.
pub(crate) struct HostOptions {
    pub address: Option<String>,
    pub web_dir: Option<PathBuf>,
}

pub(super) fn host(games: &'static [Cabinet], options: &HostOptions) -> Result<Hosting, String> {
    let mut config = Config::new(Config::DEFAULT_ADDRESS);
    config.web_dir.clone_from(&options.web_dir);
    let has_browser_client = config.has_browser_client();
    let started = match &options.address {
        Some(text) => {
            config.address = listen_address(text)
                .map_err(|cause| format!("`{text}` is no address to listen on: {cause}"))?;
            Server::start(games, config, SystemEntropy)
        }
        None => start_on_some_port(games, config),
    };
    let server = started.map_err(|cause| cause.to_string())?;
    log::info!("hosting on {}", server.address);

    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own_ips = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up())
        .map(if_addrs::Interface::ip);
    Ok(Hosting {
        own_address: server
            .address
            .to_string()
            .parse::<ServerAddress>()
            .map_err(|cause| cause.to_string())?,
        addresses: addresses_for_friends(server.address, own_ips),
        has_browser_client,
        counters: Box::new(move || server.counters()),
    })
}

/// Many programs want the usual port, and a player on the sofa cannot pick another.
fn start_on_some_port(games: &'static [Cabinet], mut config: Config) -> Result<Server, Error> {
    match Server::start(games, config.clone(), SystemEntropy) {
        Err(Error::Listen(_, cause)) if cause.kind() == ErrorKind::AddrInUse => {
            config.address.set_port(0);
            Server::start(games, config, SystemEntropy)
        }
        started => started,
    }
}

/// The likeliest to be the home network comes first.
fn addresses_for_friends(
    bound: SocketAddr,
    own_ips: impl Iterator<Item = IpAddr>,
) -> Vec<ServerAddress> {
    let mut ips = if bound.ip().is_unspecified() {
        Vec::from_iter(own_ips.filter(IpAddr::is_ipv4))
    } else {
        vec![bound.ip()]
    };
    ips.retain(|ip| !ip.is_loopback());
    // Routers mostly hand out 192.168, and containers 172.16.
    ips.sort_by_key(|ip| match ip {
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
        _ => 2,
    });
    ips.into_iter()
        .filter_map(|ip| SocketAddr::new(ip, bound.port()).to_string().parse().ok())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn friends_are_shown_the_home_network_first_and_never_the_loopback() {
        let shown = |bound: &str| {
            let ips =
                ["127.0.0.1", "172.17.0.1", "fe80::1", "192.168.1.5"].map(|ip| ip.parse().unwrap());
            Vec::from_iter(
                addresses_for_friends(bound.parse().unwrap(), ips.into_iter())
                    .iter()
                    .map(ToString::to_string),
            )
        };
        assert_eq!(
            shown("0.0.0.0:9000"),
            ["192.168.1.5:9000", "172.17.0.1:9000"]
        );
        assert_eq!(shown("172.17.0.1:9000"), ["172.17.0.1:9000"]);
        assert!(shown("127.0.0.1:9000").is_empty());
    }

    #[test]
    fn a_port_that_is_in_use_gives_way_to_a_free_one() {
        let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = taken.local_addr().unwrap();
        let server = start_on_some_port(&[], Config::new(address)).unwrap();
        assert_eq!(server.address.ip(), address.ip());
        assert_ne!(server.address.port(), address.port());
    }
}
