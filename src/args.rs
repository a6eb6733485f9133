//! Readers for command-line values, which the requests in [`report`](crate::report) name.
//!
//! ```
//! use sedaps::args::whole;
//!
//! assert_eq!(whole::<u64>("2.5e6"), Ok(2_500_000));
//! assert!(whole::<u8>("1e3").is_err());
//! ```

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes in a position or certificate file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// A whole number, which may be written `1e9`, `2.5e6` or `1_000_000`.
pub fn whole<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    let plain = text.trim().replace('_', "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{units}{fraction}");
    let zeros = exponent.parse::<u32>().ok().and_then(|exponent| exponent.checked_sub(fraction.len() as u32));
    let zeros = zeros
        .filter(|_| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .ok_or("write a whole number from 0, such as 1000, 1_000 or 1e3")?;
    let number = || T::try_from(digits.parse::<u128>().ok()?.checked_mul(10_u128.checked_pow(zeros)?)?).ok();
    number().ok_or_else(|| "the number is too large".to_owned())
}

/// A file, or standard input for `-`, as UTF-8. A byte-order mark is honoured.
pub fn open(path: &Path) -> io::Result<impl Read + Send + use<>> {
    let bytes: Box<dyn Read + Send> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes))
}

/// The whole text of a file, or of standard input for `-`, up to [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> io::Result<String> {
    let too_large = || io::Error::other("it is larger than the limit of 64 MiB");
    let size = path.metadata().map_or(0, |file| file.len());
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    if open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(text_of(bytes))
}

/// UTF-8 as text. Stray bytes become NULs, which no card has and which cannot swell a binary file.
pub fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let chunks = error.as_bytes().utf8_chunks();
        chunks.flat_map(|chunk| [chunk.valid(), if chunk.invalid().is_empty() { "" } else { "\0" }]).collect()
    })
}

/// The cards that an argument gives: its own text, a file's, or standard input's for `-`.
pub fn text_or_file(argument: &str) -> Result<String, String> {
    let path = Path::new(argument);
    let has_suffix =
        path.extension().is_some_and(|suffix| suffix.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    let looks_like_file = (has_suffix || argument.contains('/')) && !argument.contains(['|', '\n', '[', ' ']);
    if argument == "-" || looks_like_file || path.exists() {
        read(path).map_err(|error| format!("cannot read the file: {error}"))
    } else {
        Ok(argument.to_owned())
    }
}
