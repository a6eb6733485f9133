//! The jack, queen and king: half a figure each, in layers from back to front.
//!
//! The origin is the middle of the card, and the frame reaches to x = ±57 and y = ±102.

use super::canvas::{CREAM, Canvas, Colour, GOLD, INK, RED, WHITE, fill, stroke};
use super::suit::Suit;
use crate::game::PlayingCard;

use Part::*;

const NAVY: Colour = 0x24417C;
const GREEN: Colour = 0x1F6B57;
const OUTLINE: f32 = 0.6;

/// The robe, its lining and the hair, by suit.
const LIVERIES: [[Colour; 3]; 4] =
    [[NAVY, RED, 0xD9DCE3], [RED, NAVY, 0xD99A3D], [RED, GREEN, 0xA8552A], [GREEN, RED, 0x7A5236]];

/// What a layer is made of.
#[derive(Clone, Copy)]
enum Part {
    Robe,
    Lining,
    Hair,
    Gold,
    Skin,
    Linen,
    Steel,
    Leaf,
    Blush,
    Lips,
    Dark,
    Line,
    Braid,
}

type Layers = &'static [(Part, &'static str)];

const ROBE: Layers = &[
    (Robe, "=M0 -40 L16 -40 C42 -35 54 -22 57 0 L0 0"),
    (Lining, "=M33 -34.5 C42 -24 45 -12 45 0 L36 0 C36 -14 32 -27 23 -38.3 Z"),
    (Braid, "=M33 -34.5 C42 -24 45 -12 45 0 M23 -38.3 C32 -27 36 -14 36 0"),
    (Gold, "=O32.5 -29 1.5 O36.5 -21.5 1.5 O39 -14 1.5 O50 -9 1.2 O48 -16 1.2"),
    (Skin, "=M0 -50 L6.5 -50 L7.5 -38 L0 -33"),
];

const FACE: Layers = &[
    (Skin, "=M0 -78 L12.5 -78 L13 -62 C13 -52 7 -44.5 0 -44.5"),
    (Linen, "=M2.8 -63 C4.4 -65.6 8.2 -65.6 9.8 -63 C8.2 -61 4.4 -61 2.8 -63 Z"),
    (Dark, "O-5.6 -63.3 1.5 O7 -63.3 1.5"),
    (Line, "=M2.8 -67.2 C5 -69 8.5 -69 10.6 -67"),
    (Line, "M1.2 -64 C1.2 -60 2.6 -58 2.8 -56.4 C1.8 -55.2 0 -55.2 -1.4 -56"),
];

const LIPS: Layers = &[(Lips, "=M0 -51.9 C1.2 -53 2.4 -52.2 4 -51.5 C2.8 -49.8 1.4 -49.3 0 -49.3")];

const HAND: Layers = &[
    (Linen, "M30 -21 L34 -22 L35 -9 L30 -8 Z"),
    (Skin, "M34 -21 C37 -24 43 -24 45 -22 C47 -19 47 -13 45 -10.5 C42 -9 37 -9 34.5 -11 Z"),
    (Line, "M40 -19.5 L46 -19.5 M40 -16.5 L46.3 -16.5 M40 -13.5 L46 -13.5"),
];

const KING: &[Layers] = &[
    ROBE,
    &[
        (Gold, "=M0 -36 L13 -36 L16 0 L0 0"),
        (Lining, "O0 -18 5.5"),
        (Linen, "O0 -18 2.2"),
        (Linen, "=M8 -43 L20 -41 C27 -30 27 -14 26 0 L13 0 C14 -14 13 -30 8 -43 Z"),
        (Dark, "=M17 -37 L18.4 -32 L15.6 -32 Z M20 -27 L21.4 -22 L18.6 -22 Z M19.5 -16 L20.9 -11 L18.1 -11 Z"),
        (Hair, "=M0 -78 L15 -78 C20 -68 17 -58 21 -51 C24 -44 16 -40 11 -44 L0 -44"),
        (Line, "=M15.5 -70 C17 -62 14 -56 17.5 -50 C19 -46 15 -45 14.5 -48"),
    ],
    FACE,
    &[
        (Hair, "=M0 -52 C5 -53 10 -53 13 -59 C15 -46 9 -35 0 -28"),
        (Line, "=M3 -45 C3.5 -41 2.5 -37 1.5 -34 M7.5 -47 C8 -43 7 -40 5.5 -37"),
    ],
    LIPS,
    &[
        (Hair, "=M0 -54.6 C4 -56 7 -52 11.5 -53.5 C9 -48.5 3 -50.5 0 -52.6"),
        (Robe, "=M0 -93 C9 -93 15 -88 15 -78 L0 -78"),
        (Gold, "=M0 -95 L5 -83 L10.5 -92 L12.5 -82 L20 -90 L15.5 -76 L0 -76"),
        (Linen, "=O10.5 -93 1.8 O20.5 -91 1.8"),
        (Linen, "O0 -96.5 2.2"),
        (Gold, "=M0 -78.5 L16.3 -78 L15.3 -72 L0 -72.6"),
        (Lining, "O0 -75.6 1.8 O-9 -75.3 1.4 O9 -75.3 1.4"),
        (Steel, "M40 -96 L44 -87 L43.5 -29 L36.5 -29 L36 -87 Z"),
        (Line, "M40 -87 L40 -31"),
        (Gold, "M38 -26 L42 -26 L42 -7 L38 -7 Z"),
        (Gold, "M29 -31 C35 -28.5 45 -28.5 51 -31 L51 -27 C45 -24 35 -24 29 -27 Z"),
        (Gold, "O28.5 -29.3 2.3 O51.5 -29.3 2.3"),
    ],
    HAND,
];

const QUEEN: &[Layers] = &[
    &[(Linen, "=M0 -82 L14 -82 C24 -72 24 -52 31 -34 L0 -34")],
    ROBE,
    &[
        (Skin, "=M0 -48 L5.5 -48 C5.5 -41 9 -39 16 -38 L13 -24 L0 -22"),
        (Lining, "=M0 -26 C6 -30 12 -30 16 -32 L11 0 L0 0"),
        (Braid, "=M-7 -22 L7 -15 L-7 -8"),
        (Gold, "=M14 -40 L21 -39 C22 -26 19 -12 17 0 L10 0 C12 -12 15 -26 14 -40 Z"),
        (Linen, "=O8.6 -38.2 1.3 O6.3 -36 1.3 O3.4 -34.6 1.3"),
        (Robe, "O0 -32.6 2.3"),
        (Hair, "=M0 -80 L13 -80 C20 -72 16 -62 19 -54 C22 -46 18 -42 20 -35 C11 -36 10 -44 9 -50 L0 -50"),
        (Line, "=M15 -66 C14 -58 17 -53 16 -48 C15 -44 15.5 -41 17 -38"),
    ],
    FACE,
    LIPS,
    &[
        (Blush, "=O8 -56.5 2.6"),
        (Line, "=M9.8 -63 L11.2 -64.3"),
        (Hair, "=M0 -75 C3 -70 10 -72 13.3 -63 L15 -78 L0 -80"),
        (Linen, "=O13.4 -54.5 1.5"),
        (
            Gold,
            "=M0 -95 C2 -88 4 -85 6 -84 C8 -85 9 -87 10 -91 C11 -86 12 -84 14 -83 L19 -87 L14.5 -75 \
             C10 -77 5 -77.5 0 -77.5",
        ),
        (Linen, "=O10 -92 1.7 O19.5 -88 1.7"),
        (Linen, "O0 -96 2"),
        (Robe, "O0 -82.5 2.3 O-9.5 -80.5 1.3 O9.5 -80.5 1.3"),
        (Leaf, "M39.3 -9 C38 -30 42 -45 40.3 -64 L41.7 -64 C43.4 -45 39.6 -30 41 -9 Z"),
        (
            Leaf,
            "M41 -40 C43 -48 48 -51 53 -51 C52 -45 47 -41 41 -40 Z M41 -48 C39 -54 35 -57 30 -57 \
             C31 -52 35 -49 41 -48 Z",
        ),
        (Lips, "O41 -76 5 O47.2 -71.5 5 O44.8 -64.3 5 O37.2 -64.3 5 O34.8 -71.5 5"),
        (Linen, "O41 -69.5 5"),
        (Gold, "O41 -69.5 2.6"),
    ],
    HAND,
];

const JACK: &[Layers] = &[
    ROBE,
    &[
        (Gold, "=M0 -38 L18 -38 C21 -26 21 -12 20 0 L0 0"),
        (Lining, "=M0 -25 L19.8 -31 L20.4 -24 L0 -18 M0 -12 L20.5 -18 L20.5 -11 L0 -5"),
        (Linen, "=M0 -38 L8 -44 L18 -38 L9 -29 Z"),
        (Hair, "=M0 -78 L15 -78 C18 -70 17 -62 18 -57 C24 -55 22 -46 16 -46 C13 -46 10 -48 9 -51 L0 -51"),
        (Line, "=M15.3 -70 L15.3 -55 C15.3 -49 20 -50 18.5 -53"),
    ],
    FACE,
    &[
        (Line, "=M0 -51.2 C1.5 -51.2 3 -51.5 4.2 -52.3 M0 -48.9 L1.4 -49.1"),
        (Hair, "=M0 -72 C5 -71 10 -71.5 13 -69 L14 -78 L0 -78"),
        (Linen, "M4 -84 C8 -97 20 -101 30 -96 C24 -94 24 -91 20 -89 C16 -87 12 -86 9 -80 Z"),
        (Line, "M7 -84 C12 -92 18 -96 26 -96"),
        (Robe, "M-15 -77 C-27 -81 -22 -92 -5 -92 C10 -92 24 -86 15 -77 Z"),
        (Gold, "=M0 -79.5 L16 -78.5 L15.5 -73 L0 -74"),
        (Lining, "O8 -78.5 3"),
        (Gold, "M38.6 -84 L41.4 -84 L41.4 -2 L38.6 -2 Z"),
        (Steel, "M40 -99 L43.5 -88 L40 -82 L36.5 -88 Z"),
        (
            Steel,
            "M41.4 -77 C45 -77 48 -79 50 -83 C55 -77 55 -69 50 -63 C48 -67 45 -69 41.4 -69 Z M38.6 -76 \
             L30 -73 L38.6 -70 Z",
        ),
        (Lining, "M38 -64 L42 -64 L44 -55 L36 -55 Z"),
    ],
    HAND,
];

/// Drawn once, across the waist of both halves.
const SASH: Layers = &[
    (Gold, "M-57 -4 L57 -4 L57 4 L-57 4 Z"),
    (Robe, "=O16 0 2 O33 0 2 O50 0 2"),
    (Linen, "=O24.5 0 1.2 O41.5 0 1.2"),
    (Gold, "O0 0 8.5"),
    (Linen, "O0 0 6"),
    (Robe, "O0 0 3.6"),
];

/// The framed figure of a jack, queen or king.
pub(super) fn draw(canvas: &mut Canvas, card: PlayingCard) {
    let figure = match card.rank_name() {
        "J" => JACK,
        "Q" => QUEEN,
        _ => KING,
    };
    let (suit, livery) = (Suit::of(card), LIVERIES[usize::from(card.suit())]);
    let frame = [-57.0, -102.0, 114.0, 204.0];
    canvas.panel(frame, 5.0, fill(CREAM));
    canvas.both_ways(|canvas| {
        figure.iter().for_each(|layers| paint(canvas, layers, livery));
        suit.draw(canvas, -41.0, -83.0, 24.0, fill(suit.colour));
    });
    paint(canvas, SASH, livery);
    canvas.panel(frame, 5.0, stroke(suit.colour, 1.0));
}

fn paint(canvas: &mut Canvas, layers: Layers, [robe, lining, hair]: [Colour; 3]) {
    let outlined = |colour| fill(colour).edged(INK, OUTLINE);
    for &(part, outline) in layers {
        let paint = match part {
            Robe => outlined(robe),
            Lining => outlined(lining),
            Hair => outlined(hair),
            Gold => outlined(GOLD),
            Skin => outlined(0xFCE3C8),
            Linen => outlined(WHITE),
            Steel => outlined(0xD5DEE8),
            Leaf => outlined(GREEN),
            Blush => fill(0xF7C4AE),
            Lips => fill(RED),
            Dark => fill(INK),
            Line => stroke(INK, OUTLINE),
            Braid => stroke(GOLD, 1.2),
        };
        canvas.shape(outline, paint);
    }
}
