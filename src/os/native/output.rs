//! Noticing that nobody reads standard output any more.

use std::io;

/// Exits as soon as standard output is closed. A failed write would also show that the GUI is gone,
/// but a deep search may write nothing for hours.
#[cfg(unix)]
pub fn exit_when_output_closes() -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};

    let watch = || {
        let output = io::stdout();
        // macOS watches a file only for the events that are asked for. A pipe never has data of a
        // priority band, so asking for that adds no wake-ups.
        let mut watched = [PollFd::new(&output, PollFlags::HUP | PollFlags::RDBAND)];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            std::process::exit(0);
        }
    };
    std::thread::Builder::new().name("watcher".into()).spawn(watch).map(drop)
}

/// On other platforms, a closed output is noticed only at the next write.
#[cfg(not(unix))]
pub fn exit_when_output_closes() -> io::Result<()> {
    Ok(())
}
