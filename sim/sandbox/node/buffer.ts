// The port does text a character at a time. QuickJS's built-ins are many times as fast.

import { Buffer as Port } from "buffer/";
import type { Bytes } from "../protocol";

export const Buffer = Port as unknown as typeof globalThis.Buffer;

const NOT_ASCII = /[^\0-\x7f]/;
/** A call takes only so many arguments. */
const CHUNK = 8_192;
const { fromCharCode } = String;
const { from, byteLength, isEncoding } = Port;
const { toString: decode } = Port.prototype;

const isUtf8 = (encoding: unknown): boolean =>
  encoding === undefined || encoding === "utf8" || encoding === "utf-8";

/** Is a Buffer from the start, where the port changes the prototype of each. */
const create = (...values: unknown[]): Buffer => Reflect.construct(Uint8Array, values, Port);

export function bufferOf(bytes: Bytes): Buffer {
  const { length } = bytes;
  const buffer = create(length);
  for (let at = 0; at < length; at++) buffer[at] = bytes.charCodeAt(at);
  return buffer;
}

function bytesIn(array: Uint8Array): Bytes {
  if (array.length <= CHUNK) return Reflect.apply(fromCharCode, undefined, array);
  let bytes = "";
  for (let at = 0; at < array.length; at += CHUNK) bytes += bytesIn(array.subarray(at, at + CHUNK));
  return bytes;
}

export function bytesOf(data: string | ArrayBufferView, encoding?: string): Bytes {
  if (typeof data !== "string") return bytesIn(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  if (isUtf8(encoding) && !NOT_ASCII.test(data)) return data;
  return bytesIn(from(data, encoding === "base64url" ? "base64" : encoding));
}

function subarray(this: Buffer, start = 0, end = this.length): Buffer {
  const { length } = this;
  const first = start < 0 ? Math.max(length + start, 0) : Math.min(start, length);
  const last = end < 0 ? length + end : Math.min(end, length);
  return create(this.buffer, this.byteOffset + (first | 0), Math.max((last | 0) - (first | 0), 0));
}

Object.assign(Port, {
  from: (value: string, encoding?: string, length?: number) =>
    typeof value === "string"
      ? bufferOf(bytesOf(value, encoding))
      : from(value as never, encoding as never, length),
  byteLength: (value: string, encoding?: string) =>
    typeof value === "string" && isUtf8(encoding) && !NOT_ASCII.test(value)
      ? value.length
      : byteLength(value, encoding),
  isEncoding: (encoding: string) => encoding === "base64url" || isEncoding(encoding),
});

function text(this: Buffer, encoding?: string, start?: number, end?: number): string {
  if (encoding === "base64url")
    return text.call(this, "base64", start, end).replace(/=+$/, "").replaceAll("+", "-").replaceAll("/", "_");
  if (isUtf8(encoding)) {
    const isWhole = start === undefined && end === undefined;
    const bytes = bytesIn(
      isWhole ? this : subarray.call(this, Math.max(start ?? 0, 0), Math.max(end ?? this.length, 0)),
    );
    if (!NOT_ASCII.test(bytes)) return bytes;
  }
  return decode.call(this, encoding, start, end);
}

Object.assign(Port.prototype, { slice: subarray, subarray, toString: text });

export class TextEncoder {
  readonly encoding = "utf-8";

  encode(value = ""): Uint8Array {
    return new Uint8Array(Buffer.from(String(value)));
  }

  encodeInto(value: string, target: Uint8Array): { read: number; written: number } {
    const view = create(target.buffer, target.byteOffset, target.byteLength);
    const written = view.write(value);
    return { read: view.toString("utf8", 0, written).length, written };
  }
}
