//! Work that takes long. `run` in engine/jobs.ts carries it out, and gives the host turns meanwhile.
//!
//! Every search must be part of a job. While a job is suspended the host may call other bindings,
//! which must then leave alone what the job has borrowed.

use std::cell::{Cell, RefCell};

use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Room for the locals of the deepest search, while it is suspended.
const SAVED_STACK_WORDS: usize = 1 << 20;

type Work = Box<dyn FnOnce() -> Result<String, String>>;

thread_local! {
    static WORK: Cell<Option<Work>> = const { Cell::new(None) };
    static RESULT: RefCell<Result<String, String>> = const { RefCell::new(Ok(String::new())) };
}

#[wasm_bindgen(raw_module = "../engine/jobs.ts")]
extern "C" {
    fn announce(json: &str);
}

/// Work that has not begun.
#[wasm_bindgen]
pub struct Job(Work);

impl Job {
    /// A job whose result reaches the host through JSON, and whose failure becomes an `Error`.
    pub fn new<T: Serialize>(work: impl FnOnce() -> Result<T, String> + 'static) -> Self {
        Self(Box::new(|| work().map(|result| json(&result))))
    }
}

#[wasm_bindgen]
impl Job {
    /// Makes this the job that `advance_job` begins.
    pub fn select(self) {
        WORK.set(Some(self.0));
    }
}

/// Tells the running job's listener of its progress.
pub fn report(event: &impl Serialize) {
    announce(&json(event));
}

/// Whether the running job is cancelled. Its searches then end at once, and its result is dropped.
pub fn is_cancelled() -> bool {
    crate::pause(0.0)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a name")
}

/// Begins or resumes the selected job. It takes and returns nothing, since it is called anew after
/// each pause.
#[wasm_bindgen]
pub fn advance_job() {
    if let Some(work) = WORK.take() {
        RESULT.set(work());
    }
}

/// The JSON of the job that has ended.
#[wasm_bindgen]
pub fn job_result() -> Result<String, JsError> {
    RESULT.replace(Ok(String::new())).map_err(|cause| JsError::new(&cause))
}

/// The address of a new record in the form that Asyncify wants: the start and the end of the memory
/// in which it saves the stack.
#[wasm_bindgen]
pub fn new_saved_stack() -> usize {
    let words = vec![0; SAVED_STACK_WORDS].leak().as_mut_ptr_range();
    let record = Box::new([words.start, words.end].map(<*mut usize>::expose_provenance));
    Box::into_raw(record).expose_provenance()
}
