import type { Text } from "./types.ts";

/** The bytes of `text`. Programs without types may pass anything, which must not read as empty. */
export function bytesOf(text: Text): Uint8Array {
  if (typeof text === "string") return new TextEncoder().encode(text);
  if (ArrayBuffer.isView(text)) return new Uint8Array(text.buffer, text.byteOffset, text.byteLength);
  // Unlike `instanceof`, this knows a buffer from another frame.
  const kind = Object.prototype.toString.call(text).slice("[object ".length, -1);
  if (kind.endsWith("ArrayBuffer")) return new Uint8Array(text);
  throw new TypeError(`Rokade takes a string, an ArrayBuffer or a view of one, and was given: ${kind}`);
}
