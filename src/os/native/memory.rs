//! How much more memory this process can have.
//!
//! A system may grant a mapping that it cannot back, and then kill the process that touches it. A
//! small allocation that fails ends the process too. So the engine asks before it takes much.

use std::io;

use sysinfo::System;

use super::system;
use crate::os::Need;

/// The mebibytes that are left over for everything else that the process allocates.
const RESERVE: u64 = 32;

/// Fails if the system cannot meet `need`, and names what is short.
pub fn ensure_room(need: Need) -> io::Result<()> {
    let [container, data, address_space] = system::room_under_limits();
    let rooms = [
        (need.resident, free_memory(), "free memory"),
        (need.resident, container, "the container's memory"),
        (need.writable, data, "the data segment"),
        (need.mapped, address_space, "address space"),
    ];
    for (wanted, room, kind) in rooms {
        let room = room.map_or(u64::MAX, |bytes| (bytes >> 20).saturating_sub(RESERVE));
        if wanted as u64 > room {
            let cause = format!("it needs {wanted} MiB more, and {room} MiB of {kind} are left");
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
        }
    }
    Ok(())
}

/// In bytes. `sysinfo` reports a total of 0 on a system that it cannot ask.
fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // On macOS, `available_memory` includes the pages that other programs are working in.
    (system.total_memory() > 0).then(|| system.total_memory().saturating_sub(system.used_memory()))
}
