//! Saving and loading masks, behind the `serde` feature.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::Mask;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mask")]
struct Stored {
    width: u32,
    height: u32,
    bits: Vec<u8>,
}

/// Writes `width`, `height` and the `bits` of [`Mask::to_bits`].
impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { width: self.width, height: self.height, bits: self.to_bits() }
            .serialize(serializer)
    }
}

/// Checks the size and the number of bits, as [`Mask::from_bits`] does.
impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { width, height, bits } = Stored::deserialize(deserializer)?;
        Self::from_bits(width, height, &bits).map_err(D::Error::custom)
    }
}
