//! Writes the README and `docs/` as web pages, for the download: `write-manual FOLDER`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

const STYLE: &str = "body{font:17px/1.55 system-ui,sans-serif;max-width:56em;margin:2em auto;padding:0 1em;color-scheme:light dark}\
    html{color-scheme:light dark}pre{overflow:auto;padding:.8em;background:#8882}code{font-size:.9em}img{max-width:100%}\
    table{border-collapse:collapse;display:block;overflow:auto}td,th{border:1px solid #8885;padding:.3em .6em;text-align:left}";

fn main() -> io::Result<()> {
    let output = env::args_os().nth(1).map(PathBuf::from);
    let output = output.ok_or_else(|| io::Error::other("name the folder to write to"))?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::create_dir_all(&output)?;
    let docs = fs::read_dir(root.join("docs"))?.map(|entry| Ok(entry?.path()));
    for file in docs.chain([Ok(root.join("README.md"))]).collect::<io::Result<Vec<_>>>()? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let bytes = match name.ends_with(".md") {
            true => page(&fs::read_to_string(&file)?, name == "README.md").into_bytes(),
            false => fs::read(&file)?,
        };
        fs::write(output.join(renamed(&name)), bytes)?;
    }
    Ok(())
}

fn renamed(name: &str) -> String {
    name.replacen("README.md", "index.html", 1).replacen(".md", ".html", 1)
}

/// Where a link leads in the one folder of the manual, or `None` if that is into the source.
fn relinked(link: &str, is_readme: bool) -> Option<String> {
    match link {
        _ if link.contains("://") || link.starts_with('#') => Some(link.to_owned()),
        _ if is_readme => link.strip_prefix("docs/").map(renamed),
        _ if link.starts_with("../README.md") => Some(renamed(&link[3..])),
        _ => (!link.starts_with("../")).then(|| renamed(link)),
    }
}

fn page(markdown: &str, is_readme: bool) -> String {
    let parsed: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let mut is_link_dropped = false;
    let events = parsed.iter().enumerate().filter_map(|(index, event)| {
        let mut event = event.clone();
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(&parsed[index..]).into()),
            Event::Start(Tag::Image { dest_url, .. }) => {
                *dest_url = relinked(dest_url, is_readme).unwrap_or_default().into()
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let link = relinked(dest_url, is_readme);
                is_link_dropped = link.is_none();
                *dest_url = link?.into();
            }
            Event::End(TagEnd::Link) if is_link_dropped => return None,
            _ => {}
        }
        Some(event)
    });
    let mut page = format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
         <title>The pixelpond manual</title><style>{STYLE}</style><nav><a href=\"index.html\">pixelpond</a></nav>\n"
    );
    html::push_html(&mut page, events);
    page
}

/// The name of the heading that `events` begin with, as GitHub makes it.
fn anchor(events: &[Event<'_>]) -> String {
    let heading =
        events.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = heading.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.chars()),
        _ => None,
    });
    let kept = words.flatten().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_lead_to_pages_and_headings_and_never_into_the_source() {
        let written = page(
            "## The `[text]` table\n[a](game.md#saves) [b](../README.md) [c](../crates/mask)",
            false,
        );
        assert!(written.contains(r#"<h2 id="the-text-table">"#), "{written}");
        assert!(
            written.ends_with(
                "<a href=\"game.html#saves\">a</a> <a href=\"index.html\">b</a> c</p>\n"
            )
        );
        assert!(
            page("![](docs/pond.gif) [d](CONTRIBUTING.md)", true)
                .ends_with("<img src=\"pond.gif\" alt=\"\" /> d</p>\n")
        );
    }
}
