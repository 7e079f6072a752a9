//! Bytes become UTF-8.

use std::io::{self, BufRead, Cursor, Read};
use std::str::Utf8Error;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes from which the encoding is told.
const SAMPLE: usize = 1 << 16;
const BOM: &[u8] = "\u{feff}".as_bytes();

pub struct Text<'a> {
    /// The bytes, for as long as they have all been ASCII. That says nothing of the encoding, so the choice waits.
    ascii: Option<&'a mut dyn BufRead>,
    decoded: Box<dyn Read + 'a>,
    given: u64,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a mut dyn BufRead) -> Self {
        Self { ascii: Some(bytes), decoded: Box::new(io::empty()), given: 0 }
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(bytes) = self.ascii.take() {
            let next = bytes.fill_buf()?;
            if !next.is_empty() && next.is_ascii() {
                let length = next.len().min(buffer.len());
                return self.ascii.insert(bytes).read(&mut buffer[..length]);
            }
            let mut sample = Vec::new();
            bytes.take(SAMPLE as u64).read_to_end(&mut sample)?;
            // Decoding would leave UTF-8 as it is, and the page would have to fetch every other encoding's tables first.
            let is_cut_short = |error: Utf8Error| error.error_len().is_none() && sample.len() == SAMPLE;
            let is_utf8 = str::from_utf8(&sample).err().is_none_or(is_cut_short);
            self.decoded = if is_utf8 {
                Box::new(Cursor::new(sample.strip_prefix(BOM).unwrap_or(&sample).to_vec()).chain(bytes))
            } else {
                decoded(sample, bytes)
            };
        }
        self.decoded.read(buffer)
    }
}

#[inline(never)]
fn decoded<'a>(sample: Vec<u8>, rest: &'a mut dyn BufRead) -> Box<dyn Read + 'a> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(detector.guess(None, Utf8Detection::Allow))).bom_override(true).strip_bom(true);
    Box::new(decoder.build(Cursor::new(sample).chain(rest)))
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.given > super::MAX_TEXT {
            return Err(io::Error::other("it is over 8 GB of text, which is the limit"));
        }
        let length = self.decode(buffer)?;
        self.given += length as u64;
        Ok(length)
    }
}
