//! The route search fights its way through.

use pixelpond_game::Platformer;

use super::Project;
use crate::search::route;

/// The events of the route that is found, if one is.
fn events(project: &Project) -> Option<Vec<&'static str>> {
    let (level, mut names) = (project.load(), Vec::new());
    let route = route::<Platformer>(&level)?;
    route
        .recording
        .replay(&level, |_: &Platformer, events| names.extend(events.iter().map(|it| it.name)))
        .unwrap();
    Some(names)
}

const TUNNEL: [&str; 3] = ["##############", "P......A.....E", "##############"];

#[test]
fn it_beats_an_enemy_that_fills_the_way() {
    let actors = "[actors.Sword]\nmove = 'held'\ndamage = 1\n[actors.Ogre]\nmove = 'patrol'\nhealth = 4\ndamage = 1";
    assert_eq!(events(&Project::text(actors, "A=Ogre", &TUNNEL)), None);
    let armed = Project::text(&format!("[hero]\nattack = 'Sword'\n{actors}"), "A=Ogre", &TUNNEL);
    assert!(events(&armed).unwrap().contains(&"defeat"));
}

#[test]
fn it_shoots_a_block_away() {
    let actors =
        "[actors.Shot]\nmove = 'straight'\ndamage = 1\n[actors.Crate]\nsolid = true\nhealth = 3";
    assert_eq!(events(&Project::text(actors, "A=Crate", &TUNNEL)), None);
    let armed = format!("[hero]\nattack = 'Shot'\n{actors}");
    assert!(events(&Project::text(&armed, "A=Crate", &TUNNEL)).unwrap().contains(&"crumble"));
    let high = [".......#####", ".......A...E", ".......#####", "P......#####", "############"];
    let walled = [".......#"; 4].iter().chain(&high).copied().collect::<Vec<_>>();
    assert!(events(&Project::text(&armed, "A=Crate", &walled)).unwrap().contains(&"crumble"));
}

#[test]
fn it_stomps_a_guard_who_has_the_key() {
    let settings =
        "[actors.Guard]\nmove = 'patrol'\nhealth = 3\ndamage = 1\nstompable = true\ndrops = 'key'";
    let rows = [
        "############",
        "........####",
        "........####",
        "........####",
        "P.....A..D.E",
        "############",
    ];
    let events = events(&Project::text(settings, "A=Guard", &rows)).unwrap();
    assert_eq!(events.iter().filter(|&&name| name == "stomp").count(), 3);
}
