//! The colours of the engine's own art, for drawing things that go with it.

use pixelpond_render::Color;

/// `#0e0f22`
pub const INK: Color = Color::hex(0x0e0f22);
/// `#191b36`
pub const NIGHT: Color = Color::hex(0x191b36);
/// `#24284b`
pub const NAVY: Color = Color::hex(0x24284b);
/// `#343a66`
pub const SLATE: Color = Color::hex(0x343a66);
/// `#4a4e84`
pub const DUSK: Color = Color::hex(0x4a4e84);
/// `#9086bb`
pub const LILAC: Color = Color::hex(0x9086bb);
/// `#c2b4d8`
pub const MIST: Color = Color::hex(0xc2b4d8);
/// `#68467e`
pub const PLUM: Color = Color::hex(0x68467e);
/// `#f7a98c`
pub const PEACH: Color = Color::hex(0xf7a98c);
/// `#fff6e0`
pub const CREAM: Color = Color::hex(0xfff6e0);
/// `#15303f`
pub const DEEP: Color = Color::hex(0x15303f);
/// `#287c72`
pub const TEAL: Color = Color::hex(0x287c72);
/// `#4bb286`
pub const JADE: Color = Color::hex(0x4bb286);
/// `#a6eba4`
pub const MINT: Color = Color::hex(0xa6eba4);
/// `#54a5d6`
pub const SKY: Color = Color::hex(0x54a5d6);
/// `#aaebf2`
pub const ICE: Color = Color::hex(0xaaebf2);
/// `#472c42`
pub const UMBER: Color = Color::hex(0x472c42);
/// `#784a4e`
pub const CLAY: Color = Color::hex(0x784a4e);
/// `#b47a5c`
pub const TAN: Color = Color::hex(0xb47a5c);
/// `#e88a3a`
pub const AMBER: Color = Color::hex(0xe88a3a);
/// `#ffcb47`
pub const GOLD: Color = Color::hex(0xffcb47);
/// `#ff3358`
pub const RED: Color = Color::hex(0xff3358);
/// `#a3194a`
pub const WINE: Color = Color::hex(0xa3194a);
