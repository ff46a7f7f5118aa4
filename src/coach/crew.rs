//! Analysts that work side by side.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::analyst::Analyst;

/// A number of analysts, each started when it is first needed. The default crew has none, and so
/// needs no threads.
#[derive(Default)]
pub struct Crew {
    /// `None` stands for one that has not been started.
    idle: Mutex<Vec<Option<Analyst>>>,
    returned: Condvar,
    syzygy: Option<PathBuf>,
}

impl Crew {
    /// `size` analysts, which use the tablebases in the folders `syzygy`.
    pub fn new(size: usize, syzygy: Option<PathBuf>) -> Self {
        Self { idle: Mutex::new((0..size).map(|_| None).collect()), syzygy, ..Self::default() }
    }

    /// Waits for an analyst, and lends it to `work`.
    pub fn with_one<T>(&self, work: impl FnOnce(&mut Analyst) -> T) -> io::Result<T> {
        let idle = self.returned.wait_while(self.idle(), |idle| idle.is_empty());
        let analyst = idle.unwrap_or_else(PoisonError::into_inner).pop().flatten();
        self.lend(analyst, work)
    }

    /// Does `work` on each of `items`, with `own` and all analysts that are idle. So that the results
    /// do not depend on who gets an item, each begins with an empty TT.
    ///
    /// `goes_on` is told how many items have been begun. If it says no, there is no result.
    pub fn map<T: Sync, R: Send>(
        &self,
        own: &mut Analyst,
        items: &[T],
        work: impl Fn(&mut Analyst, &T) -> R + Sync,
        mut goes_on: impl FnMut(usize) -> bool,
    ) -> Option<Vec<R>> {
        let (begun, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let step = |analyst: &mut Analyst| {
            let index = begun.fetch_add(1, Relaxed);
            let item = items.get(index)?;
            analyst.new_game();
            let result = work(analyst, item);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            Some(())
        };
        let helpers = Vec::from_iter((1..items.len()).map_while(|_| self.idle().pop()));
        thread::scope(|scope| {
            for helper in helpers {
                // If one cannot start, the others do its share.
                let help = || self.lend(helper, |analyst| while step(analyst).is_some() {});
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            while goes_on(begun.load(Relaxed).min(items.len())) {
                if step(own).is_none() {
                    return Some(());
                }
            }
            begun.store(items.len(), Relaxed);
            None
        })?;
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|result| result.0);
        Some(results.into_iter().map(|result| result.1).collect())
    }

    fn lend<T>(
        &self,
        analyst: Option<Analyst>,
        work: impl FnOnce(&mut Analyst) -> T,
    ) -> io::Result<T> {
        let (analyst, result) = match analyst.map_or_else(|| self.start(), Ok) {
            Ok(mut analyst) => {
                let result = work(&mut analyst);
                (Some(analyst), Ok(result))
            }
            Err(error) => (None, Err(error)),
        };
        self.idle().push(analyst);
        self.returned.notify_one();
        result
    }

    fn start(&self) -> io::Result<Analyst> {
        let mut analyst = Analyst::new()?;
        self.syzygy.iter().try_for_each(|folders| analyst.use_tablebases(folders).map(drop))?;
        Ok(analyst)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Option<Analyst>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
