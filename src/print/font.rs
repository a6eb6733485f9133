//! Three of the fonts that every PDF reader has, so that nothing needs embedding.

/// The characters beyond ASCII that the sheets use, with their codes in `WinAnsiEncoding`.
const EXTRAS: [(char, u8); 2] = [('’', 0x92), ('×', 0xD7)];
const PRINTABLE_ASCII: usize = 95;

/// Widths in thousandths of the size: printable ASCII from the space on, then [`EXTRAS`].
const WIDTHS: [[u16; PRINTABLE_ASCII + EXTRAS.len()]; 3] = [
    [
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667,
        556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556,
        556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722,
        500, 500, 500, 334, 260, 334, 584, 222, 584,
    ],
    [
        278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722,
        611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556,
        611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778,
        556, 556, 500, 389, 280, 389, 584, 278, 584,
    ],
    [
        250, 333, 555, 500, 500, 1000, 833, 278, 333, 333, 500, 570, 250, 333, 250, 278, 500, 500, 500, 500, 500, 500,
        500, 500, 500, 500, 333, 333, 570, 570, 570, 500, 930, 722, 667, 722, 722, 667, 611, 778, 778, 389, 500, 778,
        667, 944, 722, 778, 611, 778, 722, 556, 667, 722, 722, 1000, 722, 722, 667, 333, 278, 333, 581, 500, 333, 500,
        556, 444, 556, 444, 333, 500, 556, 278, 333, 556, 278, 833, 556, 500, 556, 556, 444, 389, 333, 556, 500, 722,
        500, 500, 444, 394, 220, 394, 520, 333, 570,
    ],
];

#[derive(Clone, Copy)]
pub(super) enum Font {
    Plain,
    Bold,
    Display,
}

impl Font {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Bold, Self::Display];

    pub fn name(self) -> pdf_writer::Name<'static> {
        pdf_writer::Name(match self {
            Self::Plain => b"Helvetica",
            Self::Bold => b"Helvetica-Bold",
            Self::Display => b"Times-Bold",
        })
    }

    /// The width of `letter` at size 1.
    pub fn width(self, letter: char) -> f32 {
        f32::from(WIDTHS[self as usize][glyph(letter).0]) / 1000.0
    }
}

/// The byte that shows `letter`.
pub(super) fn code(letter: char) -> u8 {
    glyph(letter).1
}

/// The place of `letter` in a row of [`WIDTHS`], and its code.
fn glyph(letter: char) -> (usize, u8) {
    if let ' '..='~' = letter {
        return (letter as usize - ' ' as usize, letter as u8);
    }
    let extra = EXTRAS.iter().position(|&(known, _)| known == letter).expect("the sheets hold no other characters");
    (PRINTABLE_ASCII + extra, EXTRAS[extra].1)
}
