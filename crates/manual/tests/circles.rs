//! No crate has a circle of imports between its top modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Gives a file by its path under `src`.
type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the comment, string or character literal that `text` starts with.
fn prose_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.find('\n').or(Some(text.len()));
    }
    if text.starts_with("/*") {
        let (mut at, mut depth) = (2, 1);
        while depth > 0 {
            (at, depth) = match text.as_bytes().get(at..at + 2)? {
                b"/*" => (at + 2, depth + 1),
                b"*/" => (at + 2, depth - 1),
                _ => (at + 1, depth),
            };
        }
        return Some(at);
    }
    if let Some(raw) = text.strip_prefix(['b', 'c']).unwrap_or(text).strip_prefix('r') {
        let fence = &raw[..raw.find(|c| c != '#')?];
        let (_, rest) = raw[fence.len()..].strip_prefix('"')?.split_once(&format!("\"{fence}"))?;
        return Some(text.len() - rest.len());
    }
    let mut chars = text.char_indices();
    let (_, quote) = chars.next().filter(|(_, c)| matches!(c, '"' | '\''))?;
    loop {
        match chars.next()? {
            (_, '\\') => _ = chars.next(),
            (at, c) if c == quote => return Some(at + 1),
            // A lifetime.
            (1, _) if quote == '\'' && !chars.as_str().starts_with('\'') => return None,
            _ => {}
        }
    }
}

/// Words, literals, `::` and single marks.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let prose = prose_length(text);
        let length = prose.unwrap_or_else(|| match first {
            _ if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
            _ if text.starts_with("::") => 2,
            _ => first.len_utf8(),
        });
        let is_comment = prose.is_some() && first == '/';
        if !is_comment && !first.is_whitespace() {
            tokens.push(&text[..length]);
        }
        text = &text[length..];
    }
    tokens
}

/// What is inside the bracket that `code` starts with, and what follows its partner.
fn bracketed<'a, 'b>(code: &'a [&'b str]) -> (&'a [&'b str], &'a [&'b str]) {
    let mut depth = 0;
    let end = code.iter().position(|&token| {
        depth += i32::from("([{".contains(token)) - i32::from(")]}".contains(token));
        depth == 0
    });
    let end = end.expect("brackets are balanced");
    (&code[1..end], &code[end + 1..])
}

/// Takes a path or a tree of paths from `code`, and gives each in full with the name that it binds.
fn take_paths(code: &mut &[&str], mut path: Vec<String>) -> Vec<(Vec<String>, String)> {
    while let [first, rest @ ..] = *code {
        match *first {
            "{" => {
                let mut paths = Vec::new();
                while let ["{" | ",", rest @ ..] = *code {
                    *code = rest;
                    paths.extend(take_paths(code, path.clone()));
                }
                *code = code.strip_prefix(&["}"]).unwrap_or(code);
                return paths;
            }
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            word if word == "*" || word.chars().all(is_word) => path.push(word.into()),
            _ => return Vec::new(),
        }
        match rest {
            ["::", "<", ..] => *code = rest,
            ["::", rest @ ..] => {
                *code = rest;
                continue;
            }
            ["as", name, rest @ ..] => {
                *code = rest;
                return vec![(path, name.to_string())];
            }
            _ => *code = rest,
        }
        break;
    }
    path.last().cloned().map(|name| (path, name)).into_iter().collect()
}

#[derive(Default)]
struct Imports {
    /// For each top module, the names that it takes from the crate's root.
    wanted: BTreeMap<String, BTreeSet<String>>,
    /// For each name that the root imports, the start of its path.
    origins: BTreeMap<String, String>,
}

impl Imports {
    /// Reads the `code` of `module`, whose children are in `folder`.
    fn scan(&mut self, mut code: &[&str], module: &[String], folder: &Path, read: Read) {
        // What attributes say of the next item. A module may have one file for each platform.
        let (mut is_for_tests, mut files) = (false, Vec::new());
        while let [_, after_one @ ..] = code {
            match code {
                ["#", "[", ..] => {
                    let (attribute, rest) = bracketed(after_one);
                    let paths = attribute.windows(3).filter(|part| part[..2] == ["path", "="]);
                    files.extend(paths.map(|part| part[2].trim_matches('"').to_owned()));
                    let attribute = attribute.concat();
                    is_for_tests |=
                        attribute == "cfg(test)" || attribute.starts_with("cfg(all(test,");
                    code = rest;
                    continue;
                }
                ["pub", rest @ ..] => {
                    code = if rest.starts_with(&["("]) { bracketed(rest).1 } else { rest };
                    continue;
                }
                ["mod", name, "{", ..] => {
                    let (body, rest) = bracketed(&code[2..]);
                    if !is_for_tests {
                        let child = [module, &[name.to_string()]].concat();
                        self.scan(body, &child, &folder.join(name), read);
                    }
                    code = rest;
                }
                ["mod", name, ";", rest @ ..] if !is_for_tests => {
                    let child = [module, &[name.to_string()]].concat();
                    if files.is_empty() {
                        let flat = format!("{name}.rs");
                        let is_flat = read(&folder.join(&flat)).is_some();
                        files.push(if is_flat { flat } else { format!("{name}/mod.rs") });
                    }
                    for file in &files {
                        let text = read(&folder.join(file))
                            .unwrap_or_else(|| panic!("{child:?} has no file {file}"));
                        let inner = file.strip_suffix("/mod.rs").unwrap_or(name);
                        self.scan(&tokens(&text), &child, &folder.join(inner), read);
                    }
                    code = rest;
                }
                ["use", rest @ ..] if module.is_empty() => {
                    code = rest;
                    for (path, name) in take_paths(&mut code, Vec::new()) {
                        self.origins.insert(name, path[0].clone());
                    }
                }
                ["crate" | "super", "::", ..] if !module.is_empty() => {
                    let paths = take_paths(&mut code, module.to_vec());
                    let wanted = self.wanted.entry(module[0].clone()).or_default();
                    wanted.extend(paths.into_iter().map(|(path, _)| path[0].clone()));
                }
                _ => code = after_one,
            }
            (is_for_tests, files) = (false, Vec::new());
        }
    }

    /// The other top modules that `start` imports, directly or not.
    fn reach<'a>(&'a self, start: &'a String) -> BTreeSet<&'a String> {
        let (mut reached, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(module) = open.pop() {
            for name in self.wanted.get(module).into_iter().flatten() {
                let is_module = self.wanted.contains_key(name);
                let owner = self.origins.get(name).filter(|_| !is_module).unwrap_or(name);
                if owner != start && reached.insert(owner) {
                    open.push(owner);
                }
            }
        }
        reached
    }
}

/// Each group of top modules that all import one another, in the crate whose root file is `root`.
fn circles(root: &str, read: Read) -> Vec<String> {
    let mut imports = Imports::default();
    imports.scan(&tokens(root), &[], Path::new(""), read);
    let groups = imports.wanted.keys().filter_map(|module| {
        let mut group = imports.reach(module);
        group.retain(|other| imports.reach(other).contains(module));
        group.insert(module);
        let names: Vec<_> = group.into_iter().map(String::as_str).collect();
        (names.len() > 1).then(|| names.join(", "))
    });
    groups.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn no_crate_has_a_circle() {
    let (mut checked, mut found) = (0, Vec::new());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap() {
        let entry = entry.unwrap();
        let read = |file: &Path| fs::read_to_string(entry.path().join("src").join(file)).ok();
        for root in ["lib.rs", "main.rs"].map(Path::new).into_iter().filter_map(read) {
            checked += 1;
            found.extend(circles(&root, &read).into_iter().map(|group| (entry.file_name(), group)));
        }
    }
    assert!(checked > 0 && found.is_empty(), "these modules import one another: {found:#?}");
}

#[test]
fn a_made_up_circle_is_found() {
    // `a` imports `b`, and `b` imports `c`.
    let with_c = |c: &str| {
        let files = [
            ("a.rs", "use crate::{b::{self, B}};"),
            ("b/mod.rs", "mod inner;"),
            ("b/inner.rs", "fn f() { crate::c::g() }"),
            ("c/mod.rs", c),
            ("c/unix.rs", "use crate::A;"),
        ];
        let read = |path: &Path| {
            files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.into())
        };
        circles("mod a; mod b; pub mod c; pub use a::{A, Old as New};", &read)
    };
    for closing in [
        "use crate::a::A;",
        "use super::a;",
        "use crate::{b::{self, B}, A};",
        "fn f<'a>(_: &'a str) { g('\"', \"//\", crate::New::<u8>::new()) }",
        "mod inner { use super::super::A; }",
        "#[cfg_attr(unix, path = \"unix.rs\")] mod host;",
        "#[cfg(test)] mod tests {} use crate::A;",
    ] {
        assert_eq!(with_c(closing), ["a, b, c"], "{closing}");
    }
    for harmless in [
        "/// [`A`](crate::A)\n/* /* */ crate::A */",
        "const S: [&str; 2] = [\"\\\" crate::A\", r#\"\" crate::A\"#];",
        "mod inner { use super::A; }",
        "use crate::c::{x::{y}, A};",
        "#[cfg(test)] mod tests { use crate::A; }",
        "#[cfg(test)] pub(crate) mod tests;",
    ] {
        assert!(with_c(harmless).is_empty(), "{harmless}");
    }
}
