// Each bell has its `turn` as a property. Only the water shows the lanterns that tell it.
fn on_use() {
    if vars.bells == 4 { return; }
    if this.turn == vars.bells + 1 {
        vars.bells += 1;
        sound("key");
        create("Glint", this.x + 2, this.y - 6);
    } else {
        vars.bells = 0;
        sound("bump");
        shake(2);
    }
}
