import { Buffer, bufferOf, bytesOf } from "./buffer";
import { withCode } from "./errors";
import { unmodelled, withGaps } from "./gaps";
import { ask } from "./host";
import { type Callback, setImmediate } from "./loop";
import { drawShare, drawWord } from "./service";

type Data = string | ArrayBufferView;

function randomFillSync<View extends ArrayBufferView>(
  view: View,
  offset = 0,
  size = view.byteLength - offset,
): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset + offset, size);
  let word = 0;
  for (let at = 0; at < size; at++) {
    word = at % 4 === 0 ? drawWord() : word >>> 8;
    bytes[at] = word;
  }
  return view;
}

/** With a callback, the value goes there instead. */
const given = <Value>(value: Value, callback: unknown): Value | undefined =>
  typeof callback === "function" ? void setImmediate(callback as Callback, null, value) : value;

const randomBytes = (size: number, callback?: Callback) =>
  given(randomFillSync(Buffer.alloc(size)), callback);

function randomInt(...values: unknown[]): number | undefined {
  const callback = typeof values.at(-1) === "function" ? values.pop() : undefined;
  const [min, max] = (values.length < 2 ? [0, ...values] : values) as [number, number];
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max))
    throw withCode(
      new TypeError('The "min" and "max" arguments must be safe integers.'),
      "ERR_INVALID_ARG_TYPE",
    );
  if (max <= min) throw withCode(new RangeError('The value of "max" is out of range.'), "ERR_OUT_OF_RANGE");
  return given(min + Math.floor(drawShare() * (max - min)), callback);
}

function randomUUID(): string {
  const hex = (word: number): string => (word >>> 0).toString(16).padStart(8, "0");
  const version = hex((drawWord() & 0xffff0fff) | 0x4000);
  const variant = hex((drawWord() & 0x3fffffff) | 0x80000000);
  const middle = `${version.slice(0, 4)}-${version.slice(4)}-${variant.slice(0, 4)}-${variant.slice(4)}`;
  return `${hex(drawWord())}-${middle}${hex(drawWord())}`;
}

class Hash {
  readonly #algorithm: string;
  readonly #key: string | null;
  #data = "";

  constructor(algorithm: string, key?: Data) {
    this.#algorithm = algorithm;
    this.#key = key === undefined ? null : bytesOf(key);
  }

  update(data: Data, encoding?: string): this {
    this.#data += bytesOf(data, encoding);
    return this;
  }

  digest(encoding?: BufferEncoding | "buffer"): Buffer | string {
    const bytes = ask("digest", this.#algorithm, this.#data, this.#key);
    const digest = bufferOf(bytes ?? unmodelled(`crypto.createHash("${this.#algorithm}")`));
    return encoding === undefined || encoding === "buffer" ? digest : digest.toString(encoding);
  }
}

const getRandomValues = (view: ArrayBufferView): ArrayBufferView => randomFillSync(view);

export const webCrypto = (): object => withGaps("globalThis.crypto", { getRandomValues, randomUUID });

export function nodeCrypto(): object {
  withGaps("crypto.Hash", Hash.prototype);
  return {
    createHash: (algorithm: string) => new Hash(algorithm),
    createHmac: (algorithm: string, key: Data) => new Hash(algorithm, key),
    hash: (algorithm: string, data: Data, encoding: BufferEncoding = "hex") =>
      new Hash(algorithm).update(data).digest(encoding),
    timingSafeEqual: (a: ArrayBufferView, b: ArrayBufferView) => bytesOf(a) === bytesOf(b),
    randomBytes,
    pseudoRandomBytes: randomBytes,
    randomFillSync,
    randomInt,
    randomUUID,
    getRandomValues,
    webcrypto: globalThis.crypto,
  };
}
