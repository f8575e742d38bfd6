import { compileSource } from "../compile";
import { openSandbox } from "../open";
import type { Input, Output } from "../protocol";
import type { Vm } from "../vm";

export const START_MS = Date.UTC(2030, 0, 1);

const REPLIES = {
  INFO: "$11\r\nloading:0\r\n\r\n",
  HELLO: "%1\r\n+proto\r\n:3\r\n",
  EVALSHA: ":1\r\n",
  EVAL: ":1\r\n",
};

/** Says yes to everything, and keeps no keys. */
const agree = ([name]: string[]): string => REPLIES[name.toUpperCase()] ?? "+OK\r\n";

function commandsIn(bytes: string): string[][] {
  let at = 0;
  const header = () => {
    const end = bytes.indexOf("\r\n", at);
    const count = Number(bytes.slice(at + 1, end));
    at = end + 2;
    return count;
  };
  const word = () => {
    const length = header();
    at += length + 2;
    return bytes.slice(at - length - 2, at - 2);
  };
  const commands = [];
  while (bytes[at] === "*") commands.push(Array.from({ length: header() }, word));
  return commands;
}

/** Plays the run's part for one VM. Sockets connect and are answered at once, and time passes only when asked to. */
export class TestService {
  nowMs = 0;
  outputs: Output[] = [];
  /** Gives the bytes that answer a command, or nothing to leave it unanswered. */
  answer: (command: string[]) => string | undefined = agree;
  /** How long `work` takes. */
  workMs = 100;
  private due: { atMs: number; input: Input }[] = [];

  constructor(readonly vm: Vm) {}

  /** Set up, and at time 0. */
  static async of(
    source: string,
    { service = "A", seed = 1, findsPlaces = true } = {},
  ): Promise<TestService> {
    const { vms } = await openSandbox(compileSource(source), 1);
    return new TestService(vms[0]).setUp(service).tell({ kind: "begin", seed, findsPlaces });
  }

  setUp(service: string): this {
    return this.tell({ kind: "setup", service, urls: ["redis://m1:6379"] });
  }

  /** Goes on until nothing more is due at this instant. */
  tell(...inputs: Input[]): this {
    for (const input of inputs) this.due.push({ atMs: this.nowMs, input });
    return this.wait(0);
  }

  request(...requests: number[]): this {
    return this.tell(...requests.map((request): Input => ({ kind: "request", request })));
  }

  wait(ms: number): this {
    const endMs = this.nowMs + ms;
    while (this.due.sort((a, b) => a.atMs - b.atMs)[0]?.atMs <= endMs) {
      const [{ atMs, input }] = this.due.splice(0, 1);
      this.nowMs = atMs;
      for (const output of this.vm.send(input, { wallMs: START_MS + atMs, steadyMs: atMs }))
        this.take(output);
    }
    this.nowMs = endMs;
    return this;
  }

  all<Kind extends Output["kind"]>(kind: Kind) {
    return this.outputs.filter((output): output is Output & { kind: Kind } => output.kind === kind);
  }

  get logs(): string[] {
    return this.all("log").map(({ text }) => text);
  }

  private take(output: Output): void {
    this.outputs.push(output);
    const after = (ms: number, input: Input) => this.due.push({ atMs: this.nowMs + ms, input });
    if (output.kind === "connect") after(0, { kind: "connected", socket: output.socket });
    if (output.kind === "set-timer") after(output.delayMs, { kind: "timer", timer: output.timer });
    if (output.kind === "clear-timer")
      this.due = this.due.filter(({ input }) => input.timer !== output.timer);
    if (output.kind === "work")
      after(this.workMs, { kind: "worked", request: output.request, failure: null });
    if (output.kind !== "write") return;
    for (const bytes of commandsIn(output.bytes).map(this.answer))
      if (bytes !== undefined)
        after(0, { kind: "data", socket: output.socket, bytes, request: output.request });
  }
}
