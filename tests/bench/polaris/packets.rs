//! What a GFX8 command stream makes the GPU wait for and flush.

const DISPATCHES: [u32; 2] = [0x15, 0x16];
const DIRECT_DRAWS: [u32; 3] = [0x27, 0x2d, 0x35];
const INDIRECT_DRAWS: [u32; 4] = [0x24, 0x25, 0x2c, 0x38];
const INDIRECT_BUFFER: u32 = 0x3f;
/// `SURFACE_SYNC` and `ACQUIRE_MEM`, which both open with `CP_COHER_CNTL`.
const CACHE_ACTIONS: [u32; 2] = [0x43, 0x58];
const EVENT_WRITE: u32 = 0x46;
const SET_CONTEXT_REG: u32 = 0x69;
/// A whole packet, although its length says otherwise.
const PADDING: u32 = 0xffff_1000;

const CS_PARTIAL_FLUSH: u32 = 0x07;
const VS_PARTIAL_FLUSH: u32 = 0x0f;
const PS_PARTIAL_FLUSH: u32 = 0x10;
const TC_ACTION: u32 = 1 << 23;
const CB_ACTION: u32 = 1 << 25;
const DB_ACTION: u32 = 1 << 26;
const IA_MULTI_VGT_PARAM: u32 = 0x2aa;
const WD_SWITCH_ON_EOP: u32 = 1 << 20;

pub struct Packet {
    opcode: u32,
    body: Vec<u32>,
}

/// Appends the packets of the stream at `address`, and of those that it calls or goes on in.
pub fn split(
    read: &dyn Fn(u64, usize) -> Vec<u32>,
    address: u64,
    words: usize,
    to: &mut Vec<Packet>,
) {
    let mut stream = read(address, words).into_iter();
    while let Some(header) = stream.next() {
        if header == PADDING || header >> 30 == 2 {
            continue;
        }
        assert_eq!(header >> 30, 3, "{header:#x} opens no packet");
        let body: Vec<u32> = stream.by_ref().take((header >> 16 & 0x3fff) as usize + 1).collect();
        match (header >> 8 & 0xff, &body[..]) {
            (INDIRECT_BUFFER, &[low, high, control]) => {
                let address = u64::from(high) << 32 | u64::from(low & !3);
                split(read, address, control as usize & 0xf_ffff, to);
            }
            (opcode, _) => to.push(Packet { opcode, body }),
        }
    }
}

#[derive(Default)]
pub struct Tally {
    pub dispatches: i32,
    /// Waits for compute, vertex and pixel shaders.
    pub waits: [i32; 3],
    /// Flushes of the colour or depth caches, and invalidations of L2.
    pub flushes: [i32; 2],
    pub draws: i32,
    /// Draws that one half of the primitive units must take whole.
    pub undivided: i32,
}

impl Tally {
    pub fn of(packets: &[Packet]) -> Self {
        let (mut tally, mut is_undivided) = (Self::default(), false);
        for Packet { opcode, body } in packets {
            if DISPATCHES.contains(opcode) {
                tally.dispatches += 1;
            } else if DIRECT_DRAWS.contains(opcode) || INDIRECT_DRAWS.contains(opcode) {
                tally.draws += 1;
                tally.undivided += i32::from(is_undivided);
            } else if CACHE_ACTIONS.contains(opcode) {
                for (count, bits) in
                    tally.flushes.iter_mut().zip([CB_ACTION | DB_ACTION, TC_ACTION])
                {
                    *count += i32::from(body[0] & bits != 0);
                }
            } else if *opcode == EVENT_WRITE {
                let events = [CS_PARTIAL_FLUSH, VS_PARTIAL_FLUSH, PS_PARTIAL_FLUSH];
                for (count, event) in tally.waits.iter_mut().zip(events) {
                    *count += i32::from(body[0] & 0x3f == event);
                }
            } else if *opcode == SET_CONTEXT_REG {
                let mut written = (body[0] & 0xffff..).zip(&body[1..]);
                if let Some((_, value)) = written.find(|write| write.0 == IA_MULTI_VGT_PARAM) {
                    is_undivided = value & WD_SWITCH_ON_EOP != 0;
                }
            }
        }
        tally
    }
}
