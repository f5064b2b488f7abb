//! Where a server is, in any of the ways that people write it.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use http::Uri;

use crate::protocol::tidy_code;

/// The port of a server that is given none.
pub const DEFAULT_PORT: u16 = 8080;

/// A server's address, and the room if it came from a room's link. It displays in its shortest form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    /// Whether it is reached over TLS.
    pub is_secure: bool,
    host: String,
    port: u16,
    /// It is empty, or starts with a slash and does not end with one.
    path: String,
    /// The code in a room's link.
    pub room: Option<String>,
}

/// Why some text is no server's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum AddressError {
    #[error("expected an address such as 192.168.1.5:8080 or https://example.org")]
    Malformed,
    #[error("an address starts with http, https, ws or wss")]
    Scheme,
    #[error("a port is a number from 1 to 65535")]
    Port,
    #[error("a room's code is 1 to 16 letters and digits")]
    Code,
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (is_secure, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "" => (false, DEFAULT_PORT),
            "http" | "ws" => (false, 80),
            "https" | "wss" => (true, 443),
            _ => return Err(AddressError::Scheme),
        };
        let uri = Uri::try_from(format!("http://{rest}")).map_err(|_| AddressError::Malformed)?;
        let authority = uri.authority().ok_or(AddressError::Malformed)?;
        let port = match authority.as_str().strip_prefix(authority.host()) {
            Some("") => usual_port,
            Some(_) => authority
                .port_u16()
                .filter(|port| *port > 0)
                .ok_or(AddressError::Port)?,
            // It has a user's name in it.
            None => return Err(AddressError::Malformed),
        };
        let host = match authority.host() {
            // A server that listens everywhere prints this, and only some systems can dial it.
            "" | "0.0.0.0" => "127.0.0.1".into(),
            "[::]" => "[::1]".into(),
            host => host.to_ascii_lowercase(),
        };
        let path = uri.path().trim_end_matches('/');
        let room = uri
            .query()
            .unwrap_or_default()
            .split('&')
            .find_map(|pair| pair.strip_prefix("room="));
        Ok(Self {
            is_secure,
            host,
            port,
            path: path.strip_suffix("/ws").unwrap_or(path).into(),
            room: room
                .map(|code| tidy_code(code).ok_or(AddressError::Code))
                .transpose()?,
        })
    }
}

impl ServerAddress {
    /// Its port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Whether it leads each computer to itself, and so is of no use to a friend.
    pub fn is_loopback(&self) -> bool {
        let number = self.host.trim_matches(['[', ']']).parse();
        self.host == "localhost" || number.is_ok_and(|number: IpAddr| number.is_loopback())
    }

    /// Whether two addresses lead to one server, whatever rooms they name.
    pub fn is_same_server(&self, other: &Self) -> bool {
        (self.is_secure, &self.host, self.port, &self.path)
            == (other.is_secure, &other.host, other.port, &other.path)
    }

    fn authority(&self) -> String {
        let usual_port = if self.is_secure { 443 } else { 80 };
        if self.port == usual_port {
            self.host.clone()
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }

    /// What a browser calls the origin of its pages.
    pub fn origin(&self) -> String {
        let scheme = if self.is_secure { "https" } else { "http" };
        format!("{scheme}://{}", self.authority())
    }

    /// Where its WebSocket is.
    pub fn socket_url(&self) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        format!("{scheme}://{}{}/ws", self.authority(), self.path)
    }

    /// The link to one of its rooms.
    pub fn link_to(&self, code: &str) -> String {
        format!("{}{}/?room={code}", self.origin(), self.path)
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_secure {
            write!(formatter, "{}{}", self.origin(), self.path)
        } else {
            write!(formatter, "{}:{}{}", self.host, self.port, self.path)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_an_address_leads_to_its_socket() {
        for (text, socket) in [
            ("http://10.0.0.2:9000", "ws://10.0.0.2:9000/ws"),
            (" 10.0.0.2:9000\r\n", "ws://10.0.0.2:9000/ws"),
            ("Den", "ws://den:8080/ws"),
            (":9000", "ws://127.0.0.1:9000/ws"),
            ("http://0.0.0.0:8080/", "ws://127.0.0.1:8080/ws"),
            ("[::1]:81", "ws://[::1]:81/ws"),
            ("http://example.org", "ws://example.org/ws"),
            (
                "HTTPS://Example.org/n/a/?x=1&room=abc#top",
                "wss://example.org/n/a/ws",
            ),
            ("wss://example.org:8443/ws", "wss://example.org:8443/ws"),
        ] {
            let address: ServerAddress = text.parse().unwrap();
            assert_eq!(address.socket_url(), socket, "{text}");
            let shown: ServerAddress = address.to_string().parse().unwrap();
            assert_eq!(shown.socket_url(), socket, "{text}");
            let link: ServerAddress = address.link_to("abc").parse().unwrap();
            assert_eq!(link.socket_url(), socket, "{text}");
            assert_eq!(link.room.as_deref(), Some("ABC"));
        }
    }

    #[test]
    fn what_is_no_address_says_why() {
        for (text, error) in [
            ("", AddressError::Malformed),
            ("two words", AddressError::Malformed),
            ("ann@example.org", AddressError::Malformed),
            ("ftp://example.org", AddressError::Scheme),
            ("den:0", AddressError::Port),
            ("den:80808", AddressError::Port),
            ("den:80/?room=a-b", AddressError::Code),
        ] {
            assert_eq!(text.parse::<ServerAddress>(), Err(error), "{text}");
        }
    }
}
