// Nothing but a dash is this fast.
fn on_tick() {
    if abs(hero.vx) > 3.5 && abs(hero.x - this.x) < 22 && abs(hero.y - this.y + 16) < 24 {
        sound("explode");
        remove(this);
    }
}
