//! Systems for which there is no sound driver.

pub(super) fn play(_feed: &super::speaker::Feed) -> Result<(), String> {
    Err("this system has no sound driver".to_owned())
}
