/** Beyond this the engine refuses a line whatever follows, so the rest of it need not be kept. */
const MOST_KEPT_BYTES = 4 << 20;
const MARKS: Record<string, string | undefined> = { fffe: "utf-16le", feff: "utf-16be" };

/** The bytes of `input`, in pieces that end where a line ends. The engine decodes them. */
export async function* wholeLines(input: AsyncIterable<Buffer>): AsyncGenerator<Uint8Array> {
  let begun: Buffer = Buffer.alloc(0);
  for await (const chunk of withoutUtf16(input)) {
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

/** UTF-16 cannot be cut at a line end's byte, so input that starts with its mark becomes UTF-8. */
async function* withoutUtf16(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | undefined;
  let start: Buffer | undefined = Buffer.alloc(0);
  for await (let chunk of input) {
    if (start) {
      chunk = start = Buffer.concat([start, chunk]);
      if (start.length < 2) continue;
      const encoding = MARKS[start.toString("hex", 0, 2)];
      [decoder, start] = [encoding ? new TextDecoder(encoding) : undefined, undefined];
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (start) yield start;
}
