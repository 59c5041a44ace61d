//! Users' text stays text, wherever it is printed.

use super::{Desk, Ran};

const STEERING: &str = "a\u{9b}31m\u{202e}b\u{7f}\u{2066}";

#[track_caller]
fn assert_is_tame(ran: &Ran) {
    let printed = format!("{}{}", ran.stdout, ran.stderr);
    let steers = |c: char| c != '\n' && (c.is_control() || "\u{202e}\u{2066}".contains(c));
    assert!(!printed.contains(steers), "{ran:?}");
}

#[test]
fn json_escapes_what_steers_a_terminal_and_reads_back_the_same() {
    let desk = Desk::new();
    desk.write(&format!("{STEERING}.txt"), "P.E\n###");
    for command in ["info", "check"] {
        let ran = desk.run(&format!("{command} {STEERING}.txt --json"));
        assert_is_tame(&ran);
        let json: serde_json::Value = serde_json::from_str(&ran.ok()).unwrap();
        assert_eq!(json["level"], STEERING);
    }
}

#[test]
fn no_result_or_error_passes_it_through() {
    let desk = Desk::new();
    desk.write(&format!("{STEERING}.txt"), format!("odd: {STEERING}\nP.E\n###"));
    for line in [
        "new @",
        "export @ -o @-dist",
        "info @.txt",
        "info @ --level @",
        "check @.txt --record @.inputs",
        "replay @.txt @.txt",
        "render @.txt -o @/@/a.png",
        "render @.txt -o a.png --size @",
        "@",
    ] {
        let ran = desk.run(&line.replace('@', STEERING));
        assert_is_tame(&ran);
        assert!(format!("{}{}", ran.stdout, ran.stderr).contains("31m"), "{line}: {ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_shell_reads_the_printed_command_as_the_folder_that_was_made() {
    use std::os::unix::ffi::OsStrExt;

    let desk = Desk::new();
    let names =
        ["my game", "Tom's", "a\"b", "$HOME `id` \\", "~", "a;b&c*", "-x", "builtin:", "é\n"];
    let mut names: Vec<&[u8]> =
        names.iter().chain([&STEERING]).map(|name| name.as_bytes()).collect();
    names.extend(cfg!(target_os = "linux").then_some(&b"caf\xe9"[..]));
    for (flag, name) in
        names.into_iter().map(|name| ("", name)).chain([("--rust", &b"a 'crate'"[..])])
    {
        let name = std::ffi::OsStr::from_bytes(name);
        let printed = Ran::of(desk.command(&format!("new {flag} --")).arg(name)).ok();
        let command = printed.split_once("Next:\n").unwrap().1.rsplit_once("\nOpen").unwrap().0;
        // Stand-ins that succeed only in a project.
        let script = format!(
            "pixelpond() {{ [ $# = 2 ] && \"$0\" info \"$2\" --json; }}\n\
             cargo() {{ \"$0\" info assets --json; }}\n{command}"
        );
        let info = Ran::of(desk.command_of("sh", "-c").args([&script, super::PROGRAM])).ok();
        let info: serde_json::Value = serde_json::from_str(&info).unwrap();
        let file = info["files"][0].as_str().unwrap().trim_start_matches("./");
        let folder = if flag.is_empty() { name.to_string_lossy() } else { "assets".into() };
        assert!(file.starts_with(&format!("{folder}/")), "{command} opened {file}");
    }
}
