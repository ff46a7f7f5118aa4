/** A function that has `action` run after `delay` milliseconds, once for all the calls until then. */
export function soon(action: () => unknown, delay = 0): () => void {
  let isPlanned = false;
  return () => {
    if (isPlanned) return;
    isPlanned = true;
    setTimeout(() => {
      isPlanned = false;
      action();
    }, delay);
  };
}
