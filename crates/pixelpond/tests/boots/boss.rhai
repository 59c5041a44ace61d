const CALM = 2.0;

fn on_spawn() { this.angry = false; after(CALM, "spit"); }

fn on_timer(name) {
    create("Spit", this.x, this.y);
    vars.luck += random(1, 6);
    after(if this.angry { 0.5 } else { CALM }, "spit");
}

fn on_hit(other, damage) {
    if this.health <= 3 && !this.angry { this.angry = true; this.move = "chase"; shake(4); }
}

fn on_death() { vars.boss_beaten = true; say("The pond is still again."); }
