//! The pictures on the page's cards, which are those of the printed deck.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::PlayingCard;
use crate::job::Runner;
use crate::print;
use crate::report::{Data, Error, Question};

/// Draw every playing card. The answer has an SVG for each name.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FacesRequest {}

impl Question for FacesRequest {
    type Answer = Data<BTreeMap<&'static str, String>>;

    fn answer(&self, _: &Runner) -> Result<Self::Answer, Error> {
        Ok(Data(PlayingCard::all().map(|card| (card.name(), print::picture(card))).collect()))
    }
}
