// It looks ten times a second. A frog who stays in its light is sent `back` to a checkpoint.
const REACH = 150;
const PATIENCE = 7;

fn on_spawn() {
    this.seen = 0;
    after(0.1, "look");
}

fn on_timer(name) {
    let is_lit = distance(this, hero) < REACH && sees(this, hero);
    this.seen = if is_lit { this.seen + 1 } else { 0 };
    if this.seen == 1 {
        sound("select");
        create("Glint", this.x, this.y + 3);
    }
    if this.seen == PATIENCE {
        shake(3);
        teleport(this.back);
    }
    after(0.1, "look");
}
