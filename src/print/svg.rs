//! The pictures of the printed cards as SVG, so that the page shows the same deck.

use super::canvas::{Canvas, Colour, Mark, Segment};
use super::face;
use crate::game::PlayingCard;
use crate::report::spaced;

/// The pips or the court figure of `card`, without its corners.
pub(crate) fn picture(card: PlayingCard) -> String {
    let mut canvas = Canvas::new(118.0, 208.0);
    face::picture(&mut canvas, card);
    let Canvas { width, height, marks } = canvas;
    let (left, top) = (-width / 2.0, -height / 2.0);
    let elements: String = marks.iter().map(element).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{left} {top} {width} {height}' stroke-linejoin='round' \
         stroke-linecap='round'>{elements}</svg>"
    )
}

fn element(mark: &Mark) -> String {
    let hex = |colour: Colour| format!("#{colour:06x}");
    match mark {
        Mark::Enter { x, y, scale } => format!("<g transform='translate({x} {y})scale({scale})'>"),
        Mark::Leave => "</g>".to_owned(),
        Mark::Path(segments, paint) => {
            let inside = paint.inside.map_or("none".to_owned(), hex);
            let edge = paint.edge.map(|(colour, width)| format!(" stroke='{}' stroke-width='{width}'", hex(colour)));
            let outline: String = segments.iter().map(command).collect();
            format!("<path d='{outline}' fill='{inside}'{}/>", edge.unwrap_or_default())
        }
        Mark::Letters { .. } => unreachable!("a picture has no letters, and the tests draw them all"),
    }
}

fn command(segment: &Segment) -> String {
    // A tenth of a point is finer than any screen shows, and keeps the answer small.
    let rounded = |numbers: &[f32]| spaced(numbers.iter().map(|number| (number * 10.0).round() / 10.0));
    match segment {
        Segment::Move(to) => format!("M{}", rounded(to)),
        Segment::Line(to) => format!("L{}", rounded(to)),
        Segment::Curve(points) => format!("C{}", rounded(points)),
        Segment::Close => "Z".to_owned(),
    }
}
