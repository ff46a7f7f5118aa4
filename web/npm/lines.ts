/** Beyond this the engine refuses a line whatever follows, so the rest of it need not be kept. */
const MOST_KEPT_BYTES = 4 << 20;

/** The bytes of `input`, in pieces that end where a line ends. The engine decodes them. */
export async function* wholeLines(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  let begun: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    const end = Math.max(chunk.lastIndexOf("\n"), chunk.lastIndexOf("\r")) + 1;
    if (end > 0) {
      yield Buffer.concat([begun, chunk.subarray(0, end)]);
      begun = chunk.subarray(end);
    } else if (begun.length < MOST_KEPT_BYTES) {
      begun = Buffer.concat([begun, chunk]);
    }
  }
  yield begun;
}
