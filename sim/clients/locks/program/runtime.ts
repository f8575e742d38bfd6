import { masterName } from "../../../names";
import type { Input, Output, Thrown } from "../../../sandbox/protocol";
import type { Vm } from "../../../sandbox/vm";
import type { RedisCluster } from "../../../servers/cluster/cluster";
import type { EventOf } from "../../../trace/events";
import type { Environment } from "../../environment";
import type { Service } from "../../service";
import { Channel, type Owner, type ProgramCall } from "./channel";
import { signatureOf } from "./profile";
import type { Request } from "./request";
import { Senders } from "./senders";
import { type Timer, Timers } from "./timers";

/** Lets a program's setup be followed. */
export interface Observer {
  onOutput(output: Output): void;
  onSend(channel: Channel, calls: readonly ProgramCall[]): void;
}

/** One service's Node process, from outside: it tells the VM what happens, and carries out what the VM does. */
export class Runtime implements Owner {
  readonly requests: Request[] = [];
  readonly senders = new Senders(this.requests);
  readonly channels = new Map<number, Channel>();
  readonly timers: Timers;
  observer: Observer | undefined;
  /** What the VM has done, and the run has yet to see. A fault at a milestone holds up the rest. */
  private readonly outbox: (() => void)[] = [];

  constructor(
    readonly world: Environment,
    readonly service: Service,
    readonly cluster: RedisCluster,
    private readonly vm: Vm,
    /** What its clocks say at time 0. */
    private readonly zero: { readonly wallMs: number; readonly steadyMs: number },
  ) {
    this.timers = new Timers(world, service.gate, (timer, setAtMs) => this.fire(timer, setAtMs));
  }

  get standIn(): string {
    return this.service.clients[0]?.id ?? this.service.name;
  }

  tell(input: Input): void {
    this.carryOut(this.ask(input));
  }

  /** For the machine, which cannot take a signal while it acts. */
  tellNext(input: Input): undefined {
    this.world.scheduler.after(0, this.service.gate, () => this.tell(input));
  }

  isAborted(request: number): boolean {
    const outputs = this.ask({ kind: "check-signal", request });
    this.world.scheduler.after(0, this.service.gate, () => this.carryOut(outputs));
    return outputs.some(({ kind }) => kind === "aborted");
  }

  addChannel(socket: number, master: number): Channel {
    const channel = new Channel(this, socket, master);
    this.channels.set(socket, channel);
    return channel;
  }

  /** Reacts to a change in who is up, who is the master, and who can reach whom. */
  review(): void {
    for (const { socket } of this.channels.values()) {
      if (!this.service.up) socket.close();
      socket.review();
    }
  }

  private ask(input: Input): readonly Output[] {
    const { zero, service } = this;
    const { nowMs } = this.world.scheduler;
    return this.vm.send(input, {
      wallMs: zero.wallMs + nowMs + service.clockSkewMs,
      steadyMs: zero.steadyMs + nowMs,
    });
  }

  private fire({ timer, request, repeats, place }: Timer, setAtMs: number): void {
    const outputs = this.ask({ kind: "timer", timer });
    if (outputs.some(({ kind }) => kind === "write")) {
      this.world.recorder.record({ kind: "timer", client: this.clientOf(request), repeats, setAtMs, place });
    }
    this.carryOut(outputs);
  }

  private carryOut(outputs: readonly Output[]): void {
    const { outbox, world } = this;
    const { cause } = world.scheduler;
    for (const output of outputs) {
      outbox.push(() => {
        world.scheduler.cause = cause;
        this.perform(output);
      });
    }
    this.drain();
  }

  private drain(): void {
    const { outbox, service } = this;
    while (service.running && outbox.length > 0) outbox.shift()?.();
    if (outbox.length > 0) this.world.scheduler.whenOpen(service.gate, () => this.drain());
  }

  private perform(output: Output): void {
    this.observer?.onOutput(output);
    switch (output.kind) {
      case "set-timer":
        this.timers.set(output);
        break;
      case "clear-timer":
        this.timers.clear(output.timer);
        break;
      case "connect":
        this.addChannel(output.socket, this.masterAt(output.host)).socket.connect();
        break;
      case "write":
        this.write(output);
        break;
      case "close":
        this.channels.get(output.socket)?.socket.close();
        break;
      case "await":
        this.requests[output.request]?.moveTo(output.place);
        break;
      case "work":
        this.requests[output.request]?.onWork(output);
        break;
      case "settled":
        if (output.thrown) this.show(output.request, "thrown", output.thrown);
        this.requests[output.request]?.onSettled();
        break;
      case "log":
        this.show(output.request, "logged", output);
        break;
      case "exit":
        this.show(null, "uncaught", output.thrown);
        this.service.goDown(this.world);
        this.review();
    }
  }

  /** Any host that is no master's name, `localhost` too, leads to the first. */
  private masterAt(host: string): number {
    return Math.max(
      0,
      this.cluster.masters.findIndex((_, at) => masterName(at) === host),
    );
  }

  private write({ socket, bytes, request, place }: Extract<Output, { kind: "write" }>): void {
    const { scheduler, profile } = this.world;
    const channel = this.channels.get(socket) as Channel;
    const origin = request === null ? null : (this.requests[request] ?? null);
    const commands = channel.reader
      .read(bytes)
      .map((command) => [command, this.senders.of(command, origin)] as const);
    for (const [command, { request: sender }] of commands) {
      if (sender?.hasWorked && profile?.releases.has(signatureOf(command))) sender.onReleasing();
    }
    const { cause } = scheduler;
    this.outbox.unshift(() => {
      scheduler.cause = cause;
      const calls = channel.send(commands, place);
      this.observer?.onSend(channel, calls);
    });
  }

  private show(request: number | null, how: EventOf<"output">["how"], { text, place }: Thrown): void {
    this.world.recorder.record({ kind: "output", client: this.clientOf(request), how, text, place });
  }

  private clientOf(request: number | null): string {
    return this.requests[request ?? this.requests.length - 1]?.client ?? this.standIn;
  }
}
