//! The files that a command is asked to write.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use afterglow_core::host::Replay;
use afterglow_engine::Error;

/// A kind of file, and the bytes that every one of them begins with.
#[derive(Clone, Copy)]
pub struct Kind {
    name: &'static str,
    signature: &'static [u8],
}

pub const REPLAY: Kind = Kind {
    name: "a replay",
    signature: Replay::SIGNATURE,
};
pub const PNG: Kind = Kind {
    name: "a PNG",
    signature: b"\x89PNG",
};
pub const GIF: Kind = Kind {
    name: "a GIF",
    signature: b"GIF8",
};

/// Refuses an output that would replace the input, the other output or a file of another kind.
/// A forgotten file name makes the next argument an output, which must not cost that file.
pub fn check(input: &Path, outputs: [(Option<&Path>, Kind); 2]) -> Result<(), Error> {
    if let [(Some(first), _), (Some(second), _)] = outputs
        && first == second
    {
        return Err(Error::file(first, "it is named for two outputs"));
    }
    for (output, kind) in outputs {
        let Some(output) = output.filter(|output| output.is_file()) else {
            continue;
        };
        if output.canonicalize().ok() == input.canonicalize().ok() {
            return Err(Error::file(
                input,
                "it is named as an output too, and would be overwritten",
            ));
        }
        let mut start = Vec::new();
        File::open(output)
            .and_then(|file| {
                file.take(kind.signature.len() as u64)
                    .read_to_end(&mut start)
            })
            .map_err(|cause| Error::file(output, cause))?;
        if !start.is_empty() && start != kind.signature {
            return Err(Error::file(
                output,
                format!("it is not {}, so it is not overwritten", kind.name),
            ));
        }
    }
    Ok(())
}
