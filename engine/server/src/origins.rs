//! Who a request is from: the page that made it, and the player behind any proxy.

use std::net::IpAddr;

use afterglow_net::ServerAddress;
use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};

/// Whether a request may open a socket. A browser names the page that asks, and a program names none.
pub(crate) fn is_allowed<'a>(
    headers: &HeaderMap,
    mut sites: impl Iterator<Item = &'a ServerAddress>,
) -> bool {
    let Some(origin) = headers.get(ORIGIN) else {
        return true;
    };
    let origin = origin.to_str().unwrap_or_default().to_ascii_lowercase();
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    // A proxy may have ended TLS, so the scheme of our own pages is not known.
    if let (Some((_, page)), Some(host)) = (origin.split_once("://"), host)
        && page.eq_ignore_ascii_case(host)
    {
        return true;
    }
    sites.any(|site| site.origin() == origin)
}

/// The player's address. Each proxy appends the one that it heard from, and only ours are believed.
pub(crate) fn client_address(
    peer: IpAddr,
    headers: &HeaderMap,
    trusted_proxies: &[IpAddr],
) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter();
    let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().split(','));
    let mut address = peer;
    for hop in hops.rev() {
        match hop.trim().parse::<IpAddr>() {
            Ok(earlier) if trusted_proxies.contains(&address) => address = earlier.to_canonical(),
            _ => break,
        }
    }
    address
}
