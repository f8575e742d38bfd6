// The little that the sandbox uses of what browsers and Node have in common.
declare namespace WebAssembly {
  class Module {}
  class Instance {
    constructor(module: Module, imports: object);
    readonly exports: object;
  }
  interface Memory {
    readonly buffer: ArrayBuffer;
    grow(pages: number): number;
  }
  function compile(bytes: Uint8Array): Promise<Module>;
}

declare class TextEncoder {
  encodeInto(text: string, bytes: Uint8Array): { written: number };
}

declare class TextDecoder {
  constructor(encoding: string, options: { ignoreBOM: boolean });
  decode(bytes: Uint8Array): string;
}

declare const performance: { now(): number };
declare function atob(base64: string): string;
