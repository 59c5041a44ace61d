//! What comes along when settings are pasted from a web page, a chat or a word processor.

use crate::settings::game;
use crate::support::*;

#[test]
fn a_look_alike_is_named_with_its_place() {
    for (toml, parts) in [
        ("title\u{a0}= 'x'", &[":1: column 6", "no-break space (U+00A0)", "ordinary space"][..]),
        ("title = 'é\u{a0}'\u{202f}", &[":1: column 13", "no-break space (U+202F)"]),
        ("levels = [\n\u{a0} 'one.txt',\n]", &[":2: column 1", "no-break space"]),
        ("[tuning]\n\u{3000}dash = true", &[":2: column 1", "special space (U+3000)"]),
        ("[tuning]\ndash = true\u{200b}", &[":2: column 12", "zero-width space", "delete it"]),
        ("cube = true\n\u{feff}[tuning]", &[":2: column 1", "byte order mark"]),
        ("\u{200e}cube = true", &[":1: column 1", "invisible character (U+200E)"]),
        ("title = “Frog's log”", &[":1: column 9", "curly quote (U+201C)", "straight quotes"]),
        ("title = \"Frog’s log”", &[":1: column 20", "curly quote (U+201D)"]),
        ("[game]\ndepth = –3", &[":2: column 9", "dash (U+2013)", "with -"]),
        ("cube ＝ true", &[":1: column 6", "full-width", "with ="]),
        ("```toml\ncube = true\n```", &[":1: column 1", "Markdown code fence", "delete"]),
        ("cube = true\n  ~~~", &[":2: column 3", "Markdown code fence"]),
        ("[sprites]\nhero = 'hero.png\u{200b}'", &[":2", r#""hero.png\u{200b}" is missing"#]),
    ] {
        assert_refused(load(&game(toml), "game/one.txt"), parts);
    }
}

#[test]
fn in_a_string_or_a_comment_it_is_text_and_gets_no_blame() {
    let toml = "# “a”\u{a0}```\ntitle = \"“Frog”\u{a0}–\"\nending = '''\n```\n'''\n";
    let level = load(&game(toml), "game/one.txt").unwrap();
    assert_eq!(level.settings().title.as_deref(), Some("“Frog”\u{a0}–"));
    assert_refused(load(&game(format!("{toml}cube true")), "game/one.txt"), &[":6", "key = value"]);
}

#[test]
fn a_second_copy_of_a_key_or_a_table_says_what_to_do() {
    let refused = |toml, parts| assert_refused(load(&game(toml), "game/one.txt"), parts);
    refused("[tuning]\n[keys]\n[tuning]\ndash = true", &[":3", "has this table already"]);
    refused("title = 'a'\ntitle = 'b'", &[":2", "keep only one"]);
}
