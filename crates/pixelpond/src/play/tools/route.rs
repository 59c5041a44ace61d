use super::overlay::Pen;
use crate::game::Rules;
use crate::level::Level;
#[derive(Default)]
pub struct Route;
impl Route {
    pub fn search<R: Rules>(&mut self, _: &Level) {}
    pub fn poll(&mut self) {}
    pub fn draw(&self, _: u64, _: &mut Pen<'_>) {}
    pub fn summary(&self) -> &str {
        ""
    }
}
