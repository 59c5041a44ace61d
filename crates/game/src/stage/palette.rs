//! The colours of `art/palette.py` that code paints with.

use pixelpond_render::Color;

pub const INK: Color = Color::hex(0x0e0f22);
pub const NIGHT: Color = Color::hex(0x191b36);
pub const NAVY: Color = Color::hex(0x24284b);
pub const SLATE: Color = Color::hex(0x343a66);
pub const DUSK: Color = Color::hex(0x4a4e84);
pub const LILAC: Color = Color::hex(0x9086bb);
pub const MIST: Color = Color::hex(0xc2b4d8);
pub const PLUM: Color = Color::hex(0x68467e);
pub const PEACH: Color = Color::hex(0xf7a98c);
pub const CREAM: Color = Color::hex(0xfff6e0);
pub const DEEP: Color = Color::hex(0x15303f);
pub const TEAL: Color = Color::hex(0x287c72);
pub const JADE: Color = Color::hex(0x4bb286);
pub const MINT: Color = Color::hex(0xa6eba4);
pub const SKY: Color = Color::hex(0x54a5d6);
pub const ICE: Color = Color::hex(0xaaebf2);
pub const UMBER: Color = Color::hex(0x472c42);
pub const CLAY: Color = Color::hex(0x784a4e);
pub const TAN: Color = Color::hex(0xb47a5c);
pub const AMBER: Color = Color::hex(0xe88a3a);
pub const GOLD: Color = Color::hex(0xffcb47);
pub const RED: Color = Color::hex(0xff3358);
pub const WINE: Color = Color::hex(0xa3194a);
