//! Checks that a program serves the browser client that was built into it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::tree::Tree;

pub fn check(program: &Path, client: &Tree) -> Result<()> {
    let mut server = Command::new(program)
        .args(["serve", "--addr", "127.0.0.1:0"])
        .env_remove("CELLBLOCK_WEB_DIR")
        .stdout(Stdio::piped())
        .spawn()?;
    let result = fetch_all(&mut server, client);
    server.kill()?;
    server.wait()?;
    result?;
    println!("{} serves the browser client", program.display());
    Ok(())
}

fn fetch_all(server: &mut Child, client: &Tree) -> Result<()> {
    let mut line = String::new();
    BufReader::new(server.stdout.as_mut().context("it has no output")?).read_line(&mut line)?;
    let (_, address) = line
        .trim()
        .split_once("http://")
        .context("the server did not start")?;
    // The server has its own answer for that one.
    for (path, bytes) in client.iter().filter(|(path, _)| *path != "server.json") {
        let mut stream = TcpStream::connect(address)?;
        write!(stream, "GET /{path} HTTP/1.0\r\n\r\n")?;
        let mut response = Vec::new();
        stream.read_to_end(&mut response)?;
        ensure!(
            response.ends_with(bytes),
            "the program does not serve {path}"
        );
    }
    Ok(())
}
