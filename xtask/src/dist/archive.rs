//! A zip on Windows and a gzipped tar elsewhere, with no owner or time of this machine in either.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::read::GzDecoder;

use crate::tree::{Tree, gzip, mode_of, scratch};

/// The time of every packed file: the start of 2026.
pub const EPOCH: u64 = 1_767_225_600;

fn tar(tree: &Tree) -> Result<Vec<u8>> {
    let mut builder = tar::Builder::new(Vec::new());
    for (path, bytes) in tree {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode_of(path));
        header.set_mtime(EPOCH);
        header.set_uid(0);
        header.set_gid(0);
        builder.append_data(&mut header, path, &bytes[..])?;
    }
    gzip(&builder.into_inner()?)
}

pub fn zip(tree: &Tree) -> Result<Vec<u8>> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in tree {
        writer.start_file(
            path,
            zip::write::SimpleFileOptions::default().last_modified_time(zip::DateTime::default()),
        )?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

pub fn pack(tree: &Tree, folder: &Path, name: &str) -> Result<PathBuf> {
    let (extension, bytes) = if cfg!(windows) {
        ("zip", zip(tree)?)
    } else {
        ("tar.gz", tar(tree)?)
    };
    let path = folder.join(format!("{name}.{extension}"));
    fs::write(&path, bytes)?;
    Ok(path)
}

pub fn unpack(archive: &Path) -> Result<PathBuf> {
    let file = File::open(archive)?;
    let folder = scratch("unpacked archive")?;
    if archive
        .extension()
        .is_some_and(|extension| extension == "zip")
    {
        zip::ZipArchive::new(file)?.extract(&folder)?;
    } else {
        tar::Archive::new(GzDecoder::new(file)).unpack(&folder)?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_unpack_to_what_was_packed() {
        let tree = Tree::from([("a b/bin/afterglow".into(), vec![7; 5000])]);
        for (name, bytes) in [("test.zip", zip(&tree)), ("test.tar.gz", tar(&tree))] {
            let path = scratch("test").unwrap().join(name);
            fs::write(&path, bytes.unwrap()).unwrap();
            assert_eq!(
                fs::read(unpack(&path).unwrap().join("a b/bin/afterglow")).unwrap(),
                [7; 5000]
            );
        }
    }
}
