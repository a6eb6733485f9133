//! Something to draw on. It keeps a list of marks, which `pdf` or `svg` then writes out.
//!
//! Lengths are points. The origin is the top left corner, and y grows downward.

use super::text::Type;

/// A colour as `0xRRGGBB`.
pub(super) type Colour = u32;

pub(super) const INK: Colour = 0x1B1F2A;
pub(super) const RED: Colour = 0xC0202E;
pub(super) const GOLD: Colour = 0xE8B43C;
pub(super) const CREAM: Colour = 0xFBF4E0;
pub(super) const WHITE: Colour = 0xFFFFFF;
pub(super) const GREY: Colour = 0x666B76;
pub(super) const FAINT: Colour = 0xC4C7CE;

/// How far a Bézier handle reaches to make a quarter circle of radius 1.
const KAPPA: f32 = 0.5523;

/// The colour inside a shape, and the colour and width of its edge.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub inside: Option<Colour>,
    pub edge: Option<(Colour, f32)>,
}

pub(super) const fn fill(colour: Colour) -> Paint {
    Paint { inside: Some(colour), edge: None }
}

pub(super) const fn stroke(colour: Colour, width: f32) -> Paint {
    Paint { inside: None, edge: Some((colour, width)) }
}

impl Paint {
    pub const fn edged(self, colour: Colour, width: f32) -> Self {
        Self { edge: Some((colour, width)), ..self }
    }
}

pub(super) enum Segment {
    Move([f32; 2]),
    Line([f32; 2]),
    /// Two handles, and then the end.
    Curve([f32; 6]),
    Close,
}

pub(super) enum Mark {
    /// Moves and scales all the marks up to the matching `Leave`.
    Enter {
        x: f32,
        y: f32,
        scale: f32,
    },
    Leave,
    Path(Vec<Segment>, Paint),
    Letters {
        x: f32,
        y: f32,
        style: Type,
        letters: String,
    },
}

pub(super) struct Canvas {
    pub marks: Vec<Mark>,
    pub width: f32,
    pub height: f32,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Self { marks: Vec::new(), width, height }
    }

    /// Draws with the origin at (`x`, `y`). A negative `scale` also turns the drawing upside down.
    pub fn at(&mut self, x: f32, y: f32, scale: f32, draw: impl FnOnce(&mut Self)) {
        self.marks.push(Mark::Enter { x, y, scale });
        draw(self);
        self.marks.push(Mark::Leave);
    }

    /// Draws twice, the second time turned half round the origin, as playing cards are.
    pub fn both_ways(&mut self, draw: impl Fn(&mut Self)) {
        self.at(0.0, 0.0, 1.0, &draw);
        self.at(0.0, 0.0, -1.0, &draw);
    }

    /// Paints `outline`: the commands `M`, `L`, `C` and `Z` of an SVG path, and `O x y r` for a
    /// circle. A leading `=` adds the mirror image in the y axis.
    pub fn shape(&mut self, outline: &str, paint: Paint) {
        let sides = if outline.starts_with('=') { &[1.0, -1.0][..] } else { &[1.0] };
        let commands = outline.matches(char::is_alphabetic).zip(outline.split(char::is_alphabetic).skip(1));
        let mut path = Vec::new();
        for side in sides {
            for (command, numbers) in commands.clone() {
                let numbers: Vec<f32> = numbers.split_whitespace().flat_map(str::parse).collect();
                match (command, &numbers[..]) {
                    ("M", &[x, y]) => path.push(Segment::Move([side * x, y])),
                    ("L", &[x, y]) => path.push(Segment::Line([side * x, y])),
                    ("C", &[a, b, c, d, x, y]) => path.push(Segment::Curve([side * a, b, side * c, d, side * x, y])),
                    ("O", &[x, y, r]) => path.extend(rounded([side * x - r, y - r, 2.0 * r, 2.0 * r], r)),
                    ("Z", []) => path.push(Segment::Close),
                    _ => unreachable!("the outlines are constants, and the tests draw them all"),
                }
            }
        }
        self.marks.push(Mark::Path(path, paint));
    }

    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), paint: Paint) {
        self.marks.push(Mark::Path(vec![Segment::Move(from.into()), Segment::Line(to.into())], paint));
    }

    /// The rectangle `[left, top, width, height]`, with corners of `radius`.
    pub fn panel(&mut self, area: [f32; 4], radius: f32, paint: Paint) {
        self.marks.push(Mark::Path(rounded(area, radius).into(), paint));
    }

    /// Sets `letters`, all of which the font has, from (`x`, `y`) on their baseline.
    pub fn letters(&mut self, x: f32, y: f32, style: Type, letters: &str) {
        self.marks.push(Mark::Letters { x, y, style, letters: letters.to_owned() });
    }
}

fn rounded([left, top, width, height]: [f32; 4], radius: f32) -> [Segment; 9] {
    use Segment::{Close, Curve, Line, Move};
    let (right, bottom, handle) = (left + width, top + height, radius * (1.0 - KAPPA));
    [
        Move([right - radius, top]),
        Curve([right - handle, top, right, top + handle, right, top + radius]),
        Line([right, bottom - radius]),
        Curve([right, bottom - handle, right - handle, bottom, right - radius, bottom]),
        Line([left + radius, bottom]),
        Curve([left + handle, bottom, left, bottom - handle, left, bottom - radius]),
        Line([left, top + radius]),
        Curve([left, top + handle, left + handle, top, left + radius, top]),
        Close,
    ]
}
