// Blue, he hops. Cracked, he throws three splinters. Broken, he flies and throws a ring of them.
// He always stops and glints first. After each blow he steps through his glass to the far side.
const WEST = 456;
const EAST = 696;

fn on_spawn() {
    if vars.moon { remove(this); }
    this.pace = this.speed;
    if this.class != "King" {
        after(0.1, "slip");
        after(1.0, "glint");
    }
}

fn on_hit(other, damage) {
    if this.health > 0 { after(0.1, "slip"); }
}

fn on_timer(name) {
    if name == "slip" {
        create("Glint", this.x, this.y - 4);
        this.x = if hero.x < (WEST + EAST) / 2 { EAST } else { WEST };
        sound("door");
        return;
    }
    if name == "glint" {
        this.speed = 0;
        create("Glint", this.x, this.y - 20);
        after(0.7, "throw");
        return;
    }
    let aim = angle(hero.x - this.x, hero.y - this.y + 12);
    let turns = if this.class == "CrackedKing" { [-35, 0, 35] } else { [0, 60, 120, 180, 240, 300] };
    for turn in turns {
        let splinter = create("Splinter", this.x, this.y - 16);
        splinter.vx = 1.4 * cos(aim + turn);
        splinter.vy = 1.4 * sin(aim + turn);
    }
    sound("attack");
    this.speed = this.pace;
    after(2.0, "glint");
}

fn on_death() {
    sound("explode");
    shake(5);
}
