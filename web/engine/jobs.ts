// Runs the engine's long work in slices, between which the thread handles its events. That is how
// `stop` gets through without shared memory. Binaryen's Asyncify has rewritten the module so that
// it can save its stack and return, and later restore the stack and go on.

import { type Job, advance_job, job_result, new_saved_stack } from "../generated/rokade.js";
import type { Control } from "./types.ts";

/** The milliseconds for which a job may keep the thread. */
const SLICE = 5;
/** The longest wait that a timer can take, in milliseconds. */
const LONGEST_WAIT = 2 ** 31 - 1;

/** What Asyncify adds to the module's exports. */
export interface Asyncify {
  asyncify_start_unwind(savedStack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(savedStack: number): void;
  asyncify_stop_rewind(): void;
}

interface Running extends Control<unknown> {
  sliceEnd: number;
  /** The milliseconds that the job has asked to wait, from its unwinding to the end of its rewinding. */
  wait?: number;
  wake?: () => void;
}

let asyncify: Asyncify;
let savedStack: number;
let running: Running | undefined;
/** Whether the module is in its job, and not in a binding that was called during a pause. */
let isAdvancing = false;
/** What has been thrown through the module, which leaves its state broken for good. */
let crash: WebAssembly.RuntimeError | undefined;
let lastJob: Promise<unknown> = Promise.resolve();

/** Takes the exports of the module, once it is loaded. */
export function attach(exports: Asyncify): void {
  asyncify = exports;
  savedStack = new_saved_stack();
}

/**
 * Carries out `job` after all earlier ones. If it is aborted, this rejects with the signal's reason.
 * Once the module has crashed, every job rejects with a `WebAssembly.RuntimeError`.
 */
export function run<Result, Event = never>(job: Job, control: Control<Event> = {}): Promise<Result> {
  const result = lastJob.then(() => carryOut(job, control as Control<unknown>));
  lastJob = result.catch(() => undefined);
  return result as Promise<Result>;
}

/** Ends the wait of a job that sleeps until something happens. */
export function wake(): void {
  running?.wake?.();
}

async function carryOut(job: Job, control: Control<unknown>): Promise<unknown> {
  if (crash) throw crash;
  const { signal } = control;
  if (signal?.aborted) job.free();
  signal?.throwIfAborted();
  const state: Running = (running = { ...control, sliceEnd: performance.now() + SLICE });
  signal?.addEventListener("abort", wake);
  try {
    job.select();
    for (advance(); state.wait !== undefined; advance()) {
      asyncify.asyncify_stop_unwind();
      await (state.wait > 0 ? sleep(state, state.wait) : nextTask());
      state.sliceEnd = performance.now() + SLICE;
      asyncify.asyncify_start_rewind(savedStack);
    }
  } finally {
    running = undefined;
    signal?.removeEventListener("abort", wake);
  }
  signal?.throwIfAborted();
  return JSON.parse(job_result());
}

function advance(): void {
  isAdvancing = true;
  try {
    advance_job();
  } catch (cause) {
    // A stack that overflows throws another kind of error, and is as fatal as a trap.
    crash = cause instanceof WebAssembly.RuntimeError ? cause : new WebAssembly.RuntimeError(String(cause));
    throw crash;
  } finally {
    isAdvancing = false;
  }
}

/** The module calls this: first to suspend its job, and again as the last step of resuming it. */
export function pause(milliseconds: number): boolean {
  if (!running || !isAdvancing) return false;
  const isCancelled = running.signal?.aborted ?? false;
  if (running.wait !== undefined) {
    running.wait = undefined;
    asyncify.asyncify_stop_rewind();
  } else if (milliseconds > 0 || performance.now() >= running.sliceEnd) {
    running.wait = isCancelled ? 0 : milliseconds;
    asyncify.asyncify_start_unwind(savedStack);
  }
  return isCancelled;
}

/** The module calls this with the progress of its job. */
export function announce(json: string): void {
  const { signal, onProgress } = running ?? {};
  // A listener that throws must not unwind the module's stack, so it runs at the next pause.
  if (onProgress && !signal?.aborted) queueMicrotask(() => onProgress(JSON.parse(json)));
}

function sleep(state: Running, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_WAIT));
    state.wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

let channel: MessageChannel | undefined;

/** Resolves after the events that are waiting. A timer would add milliseconds of its own. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return setImmediate(resolve);
    channel ??= new MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
