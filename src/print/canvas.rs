//! A page to draw on, and the PDF that holds the pages.
//!
//! Lengths are points. The origin is the top left corner, and y grows downward.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use super::font::{self, Font};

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
    inside: Option<Colour>,
    edge: Option<(Colour, f32)>,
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

pub(super) struct Canvas {
    content: Content,
    pub width: f32,
    pub height: f32,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        content.set_line_join(LineJoinStyle::RoundJoin).set_line_cap(LineCapStyle::RoundCap);
        Self { content, width, height }
    }

    /// Draws with the origin at (`x`, `y`). A negative `scale` also turns the drawing upside down.
    pub fn at(&mut self, x: f32, y: f32, scale: f32, draw: impl FnOnce(&mut Self)) {
        self.content.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
        draw(self);
        self.content.restore_state();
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
        self.paint(paint, |path| {
            for side in sides {
                for (command, numbers) in commands.clone() {
                    let numbers: Vec<f32> = numbers.split_whitespace().flat_map(str::parse).collect();
                    match (command, &numbers[..]) {
                        ("M", &[x, y]) => path.move_to(side * x, y),
                        ("L", &[x, y]) => path.line_to(side * x, y),
                        ("C", &[a, b, c, d, x, y]) => path.cubic_to(side * a, b, side * c, d, side * x, y),
                        ("O", &[x, y, r]) => rounded(path, [side * x - r, y - r, 2.0 * r, 2.0 * r], r),
                        ("Z", []) => path.close_path(),
                        _ => unreachable!("the outlines are constants, and the tests draw them all"),
                    };
                }
            }
        });
    }

    pub fn line(&mut self, (x0, y0): (f32, f32), (x1, y1): (f32, f32), paint: Paint) {
        self.paint(paint, |path| _ = path.move_to(x0, y0).line_to(x1, y1));
    }

    /// The rectangle `[left, top, width, height]`, with corners of `radius`.
    pub fn panel(&mut self, area: [f32; 4], radius: f32, paint: Paint) {
        self.paint(paint, |path| _ = rounded(path, area, radius));
    }

    /// Sets `letters`, all of which the font has, from (`x`, `y`) on their baseline.
    pub fn letters(&mut self, x: f32, y: f32, font: Font, size: f32, colour: Colour, letters: &str) {
        let [red, green, blue] = rgb(colour);
        let codes: Vec<u8> = letters.chars().map(font::code).collect();
        self.content.set_fill_rgb(red, green, blue).begin_text().set_font(font.name(), size);
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&codes)).end_text();
    }

    fn paint(&mut self, paint: Paint, trace: impl FnOnce(&mut Content)) {
        if let Some([red, green, blue]) = paint.inside.map(rgb) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some((colour, width)) = paint.edge {
            let [red, green, blue] = rgb(colour);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(width);
        }
        trace(&mut self.content);
        match (paint.inside, paint.edge) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, _) => self.content.stroke(),
        };
    }
}

fn rgb(colour: Colour) -> [f32; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels.map(|channel| f32::from(channel) / 255.0)
}

fn rounded(path: &mut Content, [left, top, width, height]: [f32; 4], radius: f32) -> &mut Content {
    let (right, bottom, handle) = (left + width, top + height, radius * (1.0 - KAPPA));
    path.move_to(right - radius, top)
        .cubic_to(right - handle, top, right, top + handle, right, top + radius)
        .line_to(right, bottom - radius)
        .cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom)
        .line_to(left + radius, bottom)
        .cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius)
        .line_to(left, top + radius)
        .cubic_to(left, top + handle, left + handle, top, left + radius, top)
        .close_path()
}

/// The bytes of a PDF. It holds no date, so the same pages give the same bytes.
pub(super) fn bind(title: &str, pages: impl IntoIterator<Item = Canvas>) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let tree = next.bump();
    pdf.document_info(next.bump()).title(TextStr(title)).creator(TextStr("Sedaps"));
    // Cards shrunk to fit the page would no longer be poker size.
    pdf.catalog(next.bump()).pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    let fonts = Font::ALL.map(|font| {
        let id = next.bump();
        pdf.type1_font(id).base_font(font.name()).encoding_predefined(Name(b"WinAnsiEncoding"));
        (font.name(), id)
    });
    let mut kids = Vec::new();
    for Canvas { content, width, height } in pages {
        let (page, stream) = (next.bump(), next.bump());
        pdf.stream(stream, &content.finish());
        let size = Rect::new(0.0, 0.0, width, height);
        pdf.page(page).parent(tree).media_box(size).contents(stream).resources().fonts().pairs(fonts);
        kids.push(page);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}
