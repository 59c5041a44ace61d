//! `info`.

use serde_json::json;

use super::Desk;

#[test]
fn the_json_has_the_fields_of_the_contract() {
    let info = Desk::new().json("info pond.txt");
    assert_eq!(info["format"], "txt");
    assert_eq!(info["bounds"], json!([0, 0, 480, 144]));
    assert_eq!(info["tile"], json!([16, 16]));
    assert_eq!(info["start"], json!([24, 73]));
    assert_eq!(info["exits"], json!([[432, 64, 16, 16]]));
    assert_eq!(info["levels"], json!(["pond"]));
    assert_eq!(info["layers"][0]["role"], "solid");
    assert!(info["layers"][0]["name"].is_string() && info["layers"][0]["why"].is_string());
    assert_eq!(info["warnings"], json!([]));
}

#[test]
fn a_pixel_has_its_first_role_and_all_of_them() {
    let desk = Desk::new();
    for (at, role) in [
        ("0,80", "solid"),
        ("90,80", "one_way"),
        ("360,79", "hazard"),
        ("352,64", "empty"),
        ("168,100", "ladder"),
        ("90,100", "water"),
        ("40,-500", "empty"),
    ] {
        assert_eq!(desk.json(&format!("info pond.txt --at {at}"))["role"], role, "at {at}");
    }
    assert_eq!(desk.json("info pond.txt --at 40,-500")["roles"], json!([]));
    assert_eq!(desk.ok("info pond.txt --at -2147483648,2147483647").lines().count(), 1);

    desk.ok("new game");
    desk.edit(
        "game/levels/ruins.tmx",
        r#"type="Water" x="304" y="192""#,
        r#"type="Water" x="160" y="96""#,
    );
    let ladder = desk.json("info game --level ruins --at 184,100");
    assert_eq!(ladder, json!({"role": "ladder", "roles": ["ladder", "water"]}));
}

#[test]
fn names_from_a_file_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.ok("new game");
    desk.edit("game/levels/meadow.tmx", r#"name="Details""#, "name=\"red\u{9b}31m&#10;line\"");
    let text = desk.ok("info game");
    assert!(text.contains(r"red\u{9b}31m\nline"), "{text}");
}
