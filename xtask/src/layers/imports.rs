//! Finds files of one crate that import each other, directly or round a longer ring.
//!
//! A re-export is no import, but a name that comes through one counts as coming from its own file.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use syn::visit::Visit;

/// The parts of a path, such as `crate`, `run` and `Session`.
type Path = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// The path that each name in a `use` stands for.
    aliases: BTreeMap<String, Path>,
    /// Every path that its code names.
    mentions: Vec<Path>,
}

impl Module {
    fn add_use(&mut self, mut path: Path, tree: &syn::UseTree, is_re_export: bool) {
        let name = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_re_export);
            }
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(path.clone(), item, is_re_export);
                }
                return;
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => ident.to_string(),
            syn::UseTree::Glob(_) => "self".into(),
        };
        if name != "self" {
            path.push(name.clone());
            self.aliases.insert(name, path.clone());
        }
        if !is_re_export {
            self.mentions.push(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_re_export = !matches!(item.vis, syn::Visibility::Inherited);
        self.add_use(Path::new(), &item.tree, is_re_export);
    }

    /// A module inside a file is its tests, or a list of re-exports.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    /// `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .collect(),
            );
        }
        syn::visit::visit_path(self, path);
    }
}

fn module_path(file: &str) -> Path {
    let mut path: Path = file
        .trim_end_matches(".rs")
        .split('/')
        .map(String::from)
        .collect();
    path.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
    path
}

/// The module that defines what a path names, seen from a module. Other crates' names have none.
fn resolve(modules: &BTreeMap<Path, Module>, from: &Path, path: &[String]) -> Option<Path> {
    let mut here = from.clone();
    for (index, part) in path.iter().enumerate() {
        let child = [here.clone(), vec![part.clone()]].concat();
        match part.as_str() {
            "crate" => here.clear(),
            "super" => here.truncate(here.len().saturating_sub(1)),
            "self" => {}
            _ if modules.contains_key(&child) => here = child,
            _ if index == 0 => return None,
            _ => {
                let Some(alias) = modules.get(&here)?.aliases.get(part) else {
                    break;
                };
                return resolve(modules, &here, &[alias, &path[index + 1..]].concat());
            }
        }
    }
    Some(here)
}

/// Each group of files that import each other. `sources` has each file's path from `src`, and text.
pub fn cycles(sources: &[(String, String)]) -> Result<BTreeSet<Vec<String>>> {
    let mut modules = BTreeMap::new();
    for (file, text) in sources {
        let mut module = Module {
            file: file.clone(),
            ..Module::default()
        };
        module.visit_file(&syn::parse_file(text).with_context(|| format!("cannot read {file}"))?);
        modules.insert(module_path(file), module);
    }

    let mut reaches = BTreeMap::new();
    for start in modules.keys() {
        let mut reached = BTreeSet::new();
        let mut waiting = vec![start.clone()];
        while let Some(from) = waiting.pop() {
            for mention in modules
                .get(&from)
                .iter()
                .flat_map(|module| &module.mentions)
            {
                if let Some(to) = resolve(&modules, &from, mention)
                    && reached.insert(to.clone())
                {
                    waiting.push(to);
                }
            }
        }
        reaches.insert(start, reached);
    }

    let mut cycles = BTreeSet::new();
    for (module, reached) in &reaches {
        let ring = reached.iter().filter(|other| {
            reaches
                .get(other)
                .is_some_and(|back| back.contains(*module))
        });
        let files: Vec<_> = ring.map(|member| modules[member].file.clone()).collect();
        if files.len() > 1 {
            cycles.insert(files);
        }
    }
    Ok(cycles)
}

#[cfg(test)]
mod tests {
    fn cycles(files: &[(&str, &str)]) -> Vec<String> {
        let sources: Vec<_> = files
            .iter()
            .map(|(file, text)| (file.to_string(), text.to_string()))
            .collect();
        super::cycles(&sources)
            .unwrap()
            .iter()
            .map(|cycle| cycle.join(" "))
            .collect()
    }

    #[test]
    fn a_ring_is_found_through_a_re_export_and_a_path_in_code() {
        let ring = [
            ("lib.rs", "pub use a::A;"),
            ("a.rs", "use crate::b::{self, B};"),
            ("b/mod.rs", "fn f() { c::g() }"),
            ("b/c.rs", "use crate::A;"),
        ];
        assert_eq!(cycles(&ring), ["a.rs b/mod.rs b/c.rs"]);
    }

    #[test]
    fn re_exports_tests_and_other_crates_make_no_ring() {
        let tree = [
            ("lib.rs", "pub use a::A; pub use b::B; pub struct Root;"),
            ("a.rs", "use crate::{B, Root}; use std::fmt;"),
            ("b.rs", "pub(super) struct B; mod tests { use crate::A; }"),
        ];
        assert_eq!(cycles(&tree), [""; 0]);
    }
}
