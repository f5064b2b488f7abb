//! What can go wrong in the shell, in words for the player.

use std::fmt::Display;

use afterglow_core::SetupError;

/// Why a file could not be used, or a run could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error("{path}: {cause}")]
    File {
        /// Where the player would find the file.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Something that the player has to be told, as a whole sentence.
    #[error("{0}")]
    Notice(String),
    /// A run cannot start as asked.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Error {
    /// An error about a file.
    pub fn file(path: impl Into<String>, cause: impl Display) -> Self {
        Self::File {
            path: path.into(),
            cause: cause.to_string(),
        }
    }

    /// The message with a file's name in place of its whole path, to fit on screen.
    pub fn briefly(&self) -> String {
        match self {
            Self::File { path, cause } => {
                let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                format!("{name}: {cause}")
            }
            Self::Notice(_) | Self::Setup(_) => self.to_string(),
        }
    }
}
