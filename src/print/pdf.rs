//! Drawings as the pages of a PDF.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use super::canvas::{Canvas, Colour, Mark, Paint, Segment};
use super::font::{self, Font};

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
    for canvas in pages {
        let (page, stream) = (next.bump(), next.bump());
        pdf.stream(stream, &content(&canvas).finish());
        let size = Rect::new(0.0, 0.0, canvas.width, canvas.height);
        pdf.page(page).parent(tree).media_box(size).contents(stream).resources().fonts().pairs(fonts);
        kids.push(page);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.finish()
}

fn content(canvas: &Canvas) -> Content {
    let mut content = Content::new();
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, canvas.height]);
    content.set_line_join(LineJoinStyle::RoundJoin).set_line_cap(LineCapStyle::RoundCap);
    for mark in &canvas.marks {
        match *mark {
            Mark::Enter { x, y, scale } => content.save_state().transform([scale, 0.0, 0.0, scale, x, y]),
            Mark::Leave => content.restore_state(),
            Mark::Path(ref segments, paint) => path(&mut content, segments, paint),
            Mark::Letters { x, y, style, ref letters } => {
                let [red, green, blue] = rgb(style.colour);
                let codes: Vec<u8> = letters.chars().map(font::code).collect();
                content.set_fill_rgb(red, green, blue).begin_text().set_font(style.font.name(), style.size);
                content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&codes)).end_text()
            }
        };
    }
    content
}

fn path<'a>(content: &'a mut Content, segments: &[Segment], paint: Paint) -> &'a mut Content {
    if let Some([red, green, blue]) = paint.inside.map(rgb) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some((colour, width)) = paint.edge {
        let [red, green, blue] = rgb(colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(width);
    }
    for segment in segments {
        match *segment {
            Segment::Move([x, y]) => content.move_to(x, y),
            Segment::Line([x, y]) => content.line_to(x, y),
            Segment::Curve([a, b, c, d, x, y]) => content.cubic_to(a, b, c, d, x, y),
            Segment::Close => content.close_path(),
        };
    }
    match (paint.inside, paint.edge) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    }
}

fn rgb(colour: Colour) -> [f32; 3] {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels.map(|channel| f32::from(channel) / 255.0)
}
