import { bufferOf, bytesOf } from "./buffer";
import { unmodelled } from "./gaps";

export class TextDecoder {
  readonly encoding = "utf-8";
  readonly #keepsMark: boolean;

  constructor(encoding = "utf-8", options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    if (!/^utf-?8$/i.test(encoding)) unmodelled(`TextDecoder("${encoding}")`);
    if (options?.fatal) unmodelled("TextDecoder with fatal");
    this.#keepsMark = Boolean(options?.ignoreBOM);
  }

  decode(data: ArrayBuffer | ArrayBufferView = new Uint8Array(), options?: { stream?: boolean }): string {
    if (options?.stream) unmodelled("TextDecoder.decode with stream");
    const text = bufferOf(bytesOf(ArrayBuffer.isView(data) ? data : new Uint8Array(data))).toString();
    return this.#keepsMark ? text : text.replace(/^\uFEFF/, "");
  }
}
