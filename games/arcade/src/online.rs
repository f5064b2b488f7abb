//! The commands that serve matches, and that join them.

use afterglow::GAMES;
use afterglow_core::SetupError;
use afterglow_core::host::find_game;
use afterglow_engine::{self as engine, Contender, Error, JoinRequest, Options, Start};
use afterglow_net::Ending;
use afterglow_server::{ClusterConfig, Config, Server, SystemEntropy};

use crate::cli;
use crate::terminal::{Status, say};

pub fn serve(args: cli::Serve) -> Result<Status, Error> {
    let filter = env_logger::Env::default().default_filter_or("warn,afterglow_server=info");
    env_logger::Builder::from_env(filter).init();
    let config = Config {
        address: args.addr,
        web_dir: args.web_dir,
        metrics_address: args.metrics_addr,
        public_url: args.public_url,
        allowed_origins: args.allow_origin,
        trusted_proxies: args
            .trusted_proxy
            .iter()
            .map(|address| address.to_canonical())
            .collect(),
        max_sockets: args.max_sockets,
        max_sockets_per_address: args.max_sockets_per_address,
        cluster: args.redis.map(|redis_url| ClusterConfig {
            redis_url,
            node: args.node,
        }),
        obeys_signals: true,
    };
    let server = match Server::start(GAMES, config, SystemEntropy) {
        Ok(server) => server,
        Err(cause) => return Ok(Status::Refused.because(cause)),
    };
    say(format_args!("listening on http://{}", server.address))?;
    if let Some(address) = server.metrics_address {
        say(format_args!("metrics on http://{address}/metrics"))?;
    }
    Ok(match server.wait() {
        Ok(()) => Status::Done,
        Err(cause) => Status::Refused.because(cause),
    })
}

pub fn join(options: &Options, args: cli::Join) -> Result<Status, Error> {
    let mut server = args.url;
    server.room = args.room.or(server.room);
    let request = JoinRequest {
        cabinet: find_game(GAMES, "cellblock")?,
        server,
        name: args.name,
        mode: args.mode.unwrap_or_default(),
        ready_at_seats: args.wait.into(),
        players: args.players,
        watches: args.watch,
    };
    if !args.json {
        engine::launch(GAMES, options, Start::Join(request))?;
        return Ok(Status::Done);
    }

    let has_person = request
        .players
        .iter()
        .any(|player| matches!(player, Contender::Person(_)));
    if has_person || (request.players.is_empty() && !request.watches) {
        let cause = "--json has no window for a person to play in: add --players cpu:LEVEL, --players tbp:COMMAND or --watch";
        return Err(SetupError::new(cause).into());
    }
    let result = engine::join(GAMES, options, &request)?;
    say(result.report)?;
    Ok(match result.ending {
        Ending::Verdict => Status::Done,
        Ending::Void(reason) => {
            Status::CheckFailed.because(format_args!("the match is void: {reason}"))
        }
    })
}
