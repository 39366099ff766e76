//! The binary form of a shader object. A mesh draw links from SPIR-V, so that is what it holds.
//!
//! Little-endian: the magic, the format's version (4 bytes), an XXH3-64 of the rest (8 bytes), the
//! stage (4 bytes), and four fields that each open with their length in bytes (4 bytes): the code,
//! the entry point's name, the constants' map as (id, offset, size) words, and the constants' data.

use std::ffi::CString;

use ash::vk;
use xxhash_rust::xxh3::xxh3_64;

use super::stage::Constants;

const MAGIC: &[u8; 8] = b"meshemu\0";
const VERSION: u32 = 1;

pub struct Contents {
    pub stage: vk::ShaderStageFlags,
    pub words: Vec<u32>,
    pub entry: CString,
    pub constants: Constants,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it was not written through this layer")]
    Foreign,
    #[error("its format version {0} is newer than this layer's, {VERSION}")]
    Newer(u32),
    #[error("it is damaged")]
    Damaged,
}

fn bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], Error> {
    let (first, tail) = rest.split_first_chunk().ok_or(Error::Damaged)?;
    *rest = tail;
    Ok(*first)
}

fn field<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = u32::from_le_bytes(take(rest)?) as usize;
    rest.split_off(..length).ok_or(Error::Damaged)
}

impl Contents {
    pub fn encode(&self) -> Vec<u8> {
        let map = self
            .constants
            .entries
            .iter()
            .flat_map(|entry| [entry.constant_id, entry.offset, entry.size as u32]);
        let mut body = bytes([self.stage.as_raw()]);
        for field in [
            &bytes(self.words.iter().copied()),
            self.entry.as_bytes(),
            &bytes(map),
            &self.constants.data,
        ] {
            body.extend((field.len() as u32).to_le_bytes());
            body.extend(field);
        }
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    pub fn decode(binary: &[u8]) -> Result<Self, Error> {
        let rest = &mut binary.strip_prefix(MAGIC).ok_or(Error::Foreign)?;
        match u32::from_le_bytes(take(rest)?) {
            VERSION => {}
            0 => return Err(Error::Damaged),
            newer => return Err(Error::Newer(newer)),
        }
        if u64::from_le_bytes(take(rest)?) != xxh3_64(rest) {
            return Err(Error::Damaged);
        }
        let stage = vk::ShaderStageFlags::from_raw(u32::from_le_bytes(take(rest)?));
        let code = words(field(rest)?);
        let entry = CString::new(field(rest)?).map_err(|_| Error::Damaged)?;
        let entries = words(field(rest)?)
            .as_chunks()
            .0
            .iter()
            .map(|&[constant_id, offset, size]| vk::SpecializationMapEntry {
                constant_id,
                offset,
                size: size as usize,
            })
            .collect();
        Ok(Self {
            stage,
            words: code,
            entry,
            constants: Constants { entries, data: field(rest)?.to_vec() },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What version 1 wrote. Every later release must read it.
    const STORED: &[u8] = b"meshemu\0\x01\0\0\0\x4c\x83\xa2\xd3\x49\x79\x7e\x20\
        \x80\0\0\0\x08\0\0\0\x03\x02\x23\x07\x05\0\0\0\x02\0\0\0go\
        \x0c\0\0\0\x07\0\0\0\x01\0\0\0\x02\0\0\0\x03\0\0\0\x09\x34\x12";

    #[test]
    fn reads_and_writes_version_1() {
        let contents = Contents::decode(STORED).unwrap();
        assert_eq!(contents.stage, vk::ShaderStageFlags::MESH_EXT);
        assert_eq!(contents.words, [0x0723_0203, 5]);
        assert_eq!(contents.entry.as_c_str(), c"go");
        assert_eq!(
            contents.constants.values(),
            [meshemu_rewrite::Constant { id: 7, bits: 0x1234 }]
        );
        assert_eq!(contents.encode(), STORED);
    }

    #[test]
    fn refuses_every_truncation_and_changed_byte() {
        for at in 0..STORED.len() {
            assert!(Contents::decode(&STORED[..at]).is_err());
            let mut changed = STORED.to_vec();
            changed[at] ^= 2;
            let expected = match at {
                0..8 => Error::Foreign,
                8..12 => Error::Newer(1 ^ 2 << (8 * (at - 8))),
                _ => Error::Damaged,
            };
            assert_eq!(Contents::decode(&changed).err(), Some(expected));
        }
    }
}
