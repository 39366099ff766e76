//! The binary form of a shader object. A mesh draw links from SPIR-V, so that is what it holds.
//!
//! Little-endian: the magic, the format's version (4 bytes), an XXH3-64 of the rest (8 bytes), the
//! stage (4 bytes), and four fields that each open with their length in bytes (4 bytes): the code,
//! the entry point's name, the constants' map as (id, offset, size) words, and the constants' data.
//! Version 2 has a fifth, the mappings to descriptor heaps. A shader that has none is version 1.

use std::ffi::CString;

use ash::vk;
use xxhash_rust::xxh3::xxh3_64;

use super::mappings::Mappings;
use super::stage::Constants;

const MAGIC: &[u8; 8] = b"meshemu\0";
const VERSION: u32 = 2;

#[derive(Default)]

pub struct Contents {
    pub stage: vk::ShaderStageFlags,
    pub words: Vec<u32>,
    pub entry: CString,
    pub constants: Constants,
    pub mappings: Mappings,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it was not written through this layer")]
    Foreign,
    #[error("its format version {0} is newer than this layer's, {VERSION}")]
    Newer(u32),
    #[error("it is damaged")]
    Damaged,
    #[error("it embeds a sampler that cannot be stored, such as one with a Y′CbCr conversion")]
    Sampler,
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
        let (code, map) = (bytes(self.words.iter().copied()), bytes(map));
        let mappings = (!self.mappings.is_empty()).then(|| bytes(self.mappings.words()));
        let version: u32 = if mappings.is_some() { 2 } else { 1 };
        let fields = [&code, self.entry.as_bytes(), &map, &self.constants.data];
        for field in fields.into_iter().chain(mappings.as_deref()) {
            body.extend((field.len() as u32).to_le_bytes());
            body.extend(field);
        }
        [MAGIC.as_slice(), &version.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    pub fn decode(binary: &[u8]) -> Result<Self, Error> {
        let rest = &mut binary.strip_prefix(MAGIC).ok_or(Error::Foreign)?;
        let version = u32::from_le_bytes(take(rest)?);
        match version {
            1..=VERSION => {}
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
        let constants = Constants { entries, data: field(rest)?.to_vec() };
        let mappings = if version == 1 { &[] } else { field(rest)? };
        let mappings = Mappings::from_words(&words(mappings)).ok_or(Error::Sampler)?;
        Ok(Self { stage, words: code, entry, constants, mappings })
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

    /// What version 2 wrote after its header: a mapping by a pushed index, with a sampler that has
    /// a reduction mode.
    const BODY_2: [u32; 44] = [
        0x80,
        4,
        0x0723_0203,
        4,
        0x6e69_616d,
        0,
        0,
        144,
        2,
        5,
        1,
        16,
        1,
        0,
        64,
        8,
        0,
        32,
        96,
        0,
        0,
        0,
        0,
        0,
        19,
        31,
        0,
        1,
        1,
        0,
        2,
        2,
        2,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        1_000_130_001,
        1,
    ];

    #[test]
    fn reads_and_writes_version_2() {
        use meshemu_rewrite::heaps::{Backing, Embedded};
        let body = bytes(BODY_2);
        let stored = [&b"meshemu\0\x02\0\0\0"[..], &xxh3_64(&body).to_le_bytes(), &body].concat();
        let contents = Contents::decode(&stored).unwrap();
        let [mapping] = contents.mappings.for_rewriter()[..] else { panic!("not one mapping") };
        assert_eq!((mapping.set, mapping.first_binding, mapping.kinds), (2, 5, 16));
        let Backing::Descriptor { own, embedded, .. } = mapping.backing else {
            panic!("{mapping:?}")
        };
        let index = own.index.unwrap();
        assert_eq!((own.offset, own.stride, index.push, index.stride), (64, 96, 8, 32));
        assert_eq!(embedded, Some(Embedded::Sampler));
        assert_eq!(contents.encode(), stored);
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
