// Runs when a slime is hit, after its health has fallen. `this` is that slime.
fn on_hit(other, damage) {
    if this.health == 1 {
        this.speed = 4;      // tiles a second
        shake(2);
        after(3, "calm");    // calls on_timer in three seconds
    }
}

fn on_timer(name) {
    this.speed = 2;
}
