// Drives the WebAssembly of quickjs-wasi directly. Its own wrapper cannot restore a snapshot in place, and is lost
// for good if an exception unwinds it, which is the one way to stop a program that no `catch` can see.
// This rests on the exports of one build, so package.json pins it.

/** The address of a JavaScript value inside QuickJS. Whoever is given one by a method frees it. */
export type Handle = number;

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: { value: number };
  _initialize(): void;
  wasm_malloc(size: number): number;
  wasm_free(address: number): void;
  qjs_init(): number;
  qjs_get_context_ptr(): number;
  qjs_get_allocated_size(): number;
  qjs_set_memory_limit(bytes: number): void;
  qjs_set_max_stack_size(bytes: number): void;
  qjs_set_module_loader(isOn: number): void;
  qjs_set_interrupt_handler(isOn: number): void;
  qjs_set_promise_rejection_handler(isOn: number): void;
  qjs_compile(
    code: number,
    size: number,
    name: number,
    flags: number,
    strip: number,
    sizeOut: number,
  ): number;
  qjs_eval_bytecode(bytes: number, size: number): Handle;
  qjs_call(callee: Handle, self: Handle, count: number, values: number): Handle;
  qjs_new_host_function(name: number, size: number, arity: number): Handle;
  qjs_new_string(text: number, size: number): Handle;
  qjs_new_number(value: number): Handle;
  qjs_get_undefined(): Handle;
  qjs_get_string_len(value: Handle, sizeOut: number): number;
  qjs_free_cstring(text: number): void;
  qjs_get_prop_string(object: Handle, name: number): Handle;
  qjs_get_array_buffer(buffer: Handle, sizeOut: number): number;
  qjs_free_value(value: Handle): void;
  qjs_is_exception(value: Handle): number;
  qjs_is_uncatchable_error(value: Handle): number;
  qjs_get_exception(): Handle;
  qjs_execute_pending_job(): number;
}

/** What QuickJS asks of the world. Any of these may throw, after which only `restore` is of use. */
export interface Hooks {
  /** The function that `hostFunction` gives was called. The arguments are only lent. */
  call(values: readonly Handle[]): Handle | undefined;
  /** `STEPS_PER_POLL` more steps have been taken. */
  poll(): void;
  /** A promise was rejected with no handler, or has been given one since. */
  rejected(promise: Handle, reason: Handle, isHandled: boolean): void;
  outOfMemory(stack: string): never;
  /** Code that was made at run time has called `import()`. */
  importsModule(): never;
  wallMs(): number;
}

/** All of QuickJS's state between calls. */
export interface Image {
  /** From the end of the stack to the top of the heap. */
  readonly memory: Uint8Array;
  readonly pages: number;
}

/** An exception that came out of QuickJS. */
export class GuestError extends Error {
  constructor(
    message: string,
    readonly guestStack: string,
  ) {
    super(message);
  }
}

export const STEPS_PER_POLL = 200;
export const NO_LIMIT = 0;

/** What QuickJS sets its countdown to before it polls. That is too seldom for a loop over a slow built-in. */
const DEFAULT_STEPS_PER_POLL = 10_000;
const PAGE_BYTES = 65_536;
/** Reserved and not touched, so that a run seldom has to grow the memory. */
const RESERVED_BYTES = 24 * 2 ** 20;
const STACK_BYTES = 256 * 1024;
const HOOK_STACK_BYTES = 16 * 1024;
/** What the allocator keeps before each block. */
const BLOCK_HEADER_BYTES = 8;
const CONTEXT_BYTES = 2_048;
const SCRATCH_BYTES = 64;
const STRIP_SOURCE = 1 << 4;
const NOT_SUPPORTED = 52;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class QuickJs {
  private wasm: Exports;
  private bytes = new Uint8Array();
  private view = new DataView(this.bytes.buffer);
  private readonly stackEnd: number;
  private readonly scratch: number;
  private readonly undefined: Handle;
  /** Where the allocator notes the top of the heap. */
  private readonly topAt: number;
  private countdownAt: number | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly hooks: Hooks,
    memoryLimit: number,
  ) {
    const wasm = this.instantiate();
    this.wasm = wasm;
    this.stackEnd = wasm.__stack_pointer.value;
    wasm._initialize();
    wasm.qjs_init();
    // Freed, a block at the top of the heap becomes the top again, and so shows where that is noted.
    wasm.wasm_free(wasm.wasm_malloc(RESERVED_BYTES));
    const block = wasm.wasm_malloc(RESERVED_BYTES / 2);
    wasm.wasm_free(block);
    this.topAt = this.find(block - BLOCK_HEADER_BYTES, this.stackEnd, block);
    this.scratch = wasm.wasm_malloc(SCRATCH_BYTES);
    this.undefined = wasm.qjs_get_undefined();
    wasm.qjs_set_memory_limit(memoryLimit);
    wasm.qjs_set_max_stack_size(STACK_BYTES);
    wasm.qjs_set_module_loader(1);
    wasm.qjs_set_interrupt_handler(1);
    wasm.qjs_set_promise_rejection_handler(1);
  }

  save(): Image {
    const top = this.word(this.topAt) + BLOCK_HEADER_BYTES;
    return { memory: this.memory.slice(this.stackEnd, top), pages: this.pages };
  }

  restore({ memory, pages }: Image): void {
    // Memory cannot shrink, and the allocator would never use the surplus again.
    if (this.pages > pages) {
      this.wasm = this.instantiate();
      this.bytes = new Uint8Array();
    }
    if (this.pages < pages) this.wasm.memory.grow(pages - this.pages);
    this.memory.set(memory, this.stackEnd);
    this.wasm.__stack_pointer.value = this.stackEnd;
  }

  /** Throws a `GuestError` if the script cannot be parsed. Without its source, a function has no text to show. */
  compile(code: string, name: string, keepsSource: boolean): Uint8Array {
    const { wasm, scratch } = this;
    const strip = keepsSource ? 0 : STRIP_SOURCE;
    const address = this.withText(code, (text, size) =>
      this.withText(name, (file) => wasm.qjs_compile(text, size, file, 0, strip, scratch)),
    );
    if (address === 0) this.raise();
    const bytecode = this.memory.slice(address, address + this.word(scratch));
    wasm.wasm_free(address);
    return bytecode;
  }

  evaluate(bytecode: Uint8Array): Handle {
    const address = this.allocate(bytecode.length);
    this.memory.set(bytecode, address);
    const value = this.wasm.qjs_eval_bytecode(address, bytecode.length);
    this.wasm.wasm_free(address);
    return this.checked(value);
  }

  call(callee: Handle, ...values: Handle[]): Handle {
    for (const [place, value] of values.entries()) this.setWord(this.scratch + 4 * place, value);
    return this.checked(this.wasm.qjs_call(callee, this.undefined, values.length, this.scratch));
  }

  /** For a hook, which may be reached with the stack all but full. */
  callFromHook(callee: Handle, ...values: Handle[]): Handle {
    this.wasm.qjs_set_max_stack_size(STACK_BYTES + HOOK_STACK_BYTES);
    const result = this.call(callee, ...values);
    this.wasm.qjs_set_max_stack_size(STACK_BYTES);
    return result;
  }

  get allocatedBytes(): number {
    return this.wasm.qjs_get_allocated_size();
  }

  /** Runs one reaction of a promise. False if none was waiting. */
  runJob(): boolean {
    const status = this.wasm.qjs_execute_pending_job();
    if (status < 0) this.raise();
    return status > 0;
  }

  hostFunction(): Handle {
    return this.withText("host", (name, size) => this.wasm.qjs_new_host_function(name, size, 0));
  }

  string(text: string): Handle {
    return this.checked(this.withText(text, this.wasm.qjs_new_string));
  }

  number(value: number): Handle {
    return this.wasm.qjs_new_number(value);
  }

  textOf(value: Handle): string {
    const address = this.wasm.qjs_get_string_len(value, this.scratch);
    if (address === 0) this.raise();
    const text = decoder.decode(this.memory.subarray(address, address + this.word(this.scratch)));
    this.wasm.qjs_free_cstring(address);
    return text;
  }

  /** Frees the value too. */
  takeText(value: Handle): string {
    const text = this.textOf(value);
    this.free(value);
    return text;
  }

  property(object: Handle, name: string): Handle {
    return this.checked(this.withText(name, (key) => this.wasm.qjs_get_prop_string(object, key)));
  }

  /** Where an ArrayBuffer's bytes are. */
  addressOf(buffer: Handle): number {
    return this.wasm.qjs_get_array_buffer(buffer, this.scratch);
  }

  free(value: Handle): void {
    this.wasm.qjs_free_value(value);
  }

  word(address: number): number {
    return this.words.getUint32(address, true);
  }

  setWord(address: number, value: number): void {
    this.words.setUint32(address, value, true);
  }

  /** Growing the memory empties its views. */
  private get memory(): Uint8Array {
    if (this.bytes.length === 0) {
      this.bytes = new Uint8Array(this.wasm.memory.buffer);
      this.view = new DataView(this.wasm.memory.buffer);
    }
    return this.bytes;
  }

  private get words(): DataView {
    void this.memory;
    return this.view;
  }

  private get pages(): number {
    return this.memory.length / PAGE_BYTES;
  }

  private find(word: number, from: number, to: number): number {
    for (let address = from; address < to; address += 4) if (this.word(address) === word) return address;
    throw new Error("This build of QuickJS is laid out in a way that the sandbox does not know.");
  }

  private allocate(size: number): number {
    return this.wasm.wasm_malloc(size) || this.hooks.outOfMemory("");
  }

  private withText(text: string, use: (address: number, size: number) => number): number {
    const room = 3 * text.length;
    const address = this.allocate(room + 1);
    const { written } = encoder.encodeInto(text, this.memory.subarray(address, address + room));
    this.memory[address + written] = 0;
    const result = use(address, written);
    this.wasm.wasm_free(address);
    return result;
  }

  private checked(value: Handle): Handle {
    if (this.wasm.qjs_is_exception(value)) this.raise();
    return value;
  }

  private raise(): never {
    const error = this.wasm.qjs_get_exception();
    this.checkMemory(error);
    throw new GuestError(this.textOf(error), this.takeText(this.property(error, "stack")));
  }

  /** A poll never interrupts, so the only error that cannot be caught is this one. */
  private checkMemory(error: Handle): void {
    if (!this.wasm.qjs_is_uncatchable_error(error)) return;
    this.wasm.qjs_set_memory_limit(NO_LIMIT);
    this.hooks.outOfMemory(this.textOf(this.property(error, "stack")));
  }

  private instantiate(): Exports {
    const { hooks } = this;
    const refuse = (): number => NOT_SUPPORTED;
    const env = {
      host_call: (_name: number, _size: number, _self: Handle, count: number, values: number): Handle => {
        const lent: Handle[] = [];
        for (let place = 0; place < count; place++) lent.push(this.word(values + 4 * place));
        return hooks.call(lent) ?? this.wasm.qjs_get_undefined();
      },
      host_interrupt: (): number => {
        const context = this.wasm.qjs_get_context_ptr();
        this.countdownAt ??= this.find(DEFAULT_STEPS_PER_POLL, context, context + CONTEXT_BYTES);
        this.setWord(this.countdownAt, STEPS_PER_POLL);
        hooks.poll();
        return 0;
      },
      host_promise_rejection: (promise: Handle, reason: Handle, isHandled: number): void => {
        this.checkMemory(reason);
        hooks.rejected(promise, reason, isHandled !== 0);
        this.free(promise);
        this.free(reason);
      },
      host_get_timezone_offset: (): number => 0,
      host_module_normalize: hooks.importsModule,
      host_module_load: hooks.importsModule,
    };
    const wasi = {
      clock_time_get: (_clock: number, _precision: bigint, result: number): number => {
        this.words.setBigInt64(result, BigInt(Math.floor(hooks.wallMs())) * 1_000_000n, true);
        return 0;
      },
      fd_close: refuse,
      fd_fdstat_get: refuse,
      fd_seek: refuse,
      fd_write: refuse,
      random_get: refuse,
    };
    const { exports } = new WebAssembly.Instance(this.module, { env, wasi_snapshot_preview1: wasi });
    return exports as unknown as Exports;
  }
}
