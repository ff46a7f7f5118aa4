/** A second press within so many milliseconds and pixels belongs to a double click. */
const DOUBLE = { time: 500, distance: 12 };

/** A click's handler that spends the rest of a double click, which would hit whatever has moved under the pointer. */
export function once(action: () => unknown): (event?: MouseEvent) => void {
  return (first) => {
    const end = new AbortController();
    const spend = (next: MouseEvent): void => {
      if (!first?.detail) return end.abort();
      const isNear = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) < DOUBLE.distance;
      // Not every browser counts the taps of a finger.
      if (!isNear || (next.detail < 2 && next.timeStamp - first.timeStamp > DOUBLE.time)) return end.abort();
      next.preventDefault();
      next.stopPropagation();
    };
    addEventListener("click", spend, { capture: true, signal: end.signal });
    action();
  };
}
