import type { Recorder } from "../trace/recorder";
import { Gate } from "./task";

/** A server or a service: what crashes, pauses and has a place on the network. */
export class Process {
  readonly gate = new Gate(null);
  up = true;
  /** Goes up with each crash, which breaks every connection. */
  incarnation = 0;

  constructor(readonly name: string) {}

  /** Up and not paused. */
  get running(): boolean {
    return this.gate.holds === 0;
  }

  crash(): void {
    this.up = false;
    this.incarnation++;
    this.gate.holds = 1;
  }

  /** Crashes, and says so in the trace. */
  goDown({ recorder }: { readonly recorder: Recorder }): void {
    this.crash();
    recorder.record({ kind: "down", process: this.name });
  }

  /** Does the slow part of a restart. Only a real server has one. */
  boot(ready: () => void): void {
    ready();
  }

  /** A pause has begun or ended. Only a real server has to be told. */
  onPauseChange(): void {}

  restart(): void {
    this.up = true;
    this.gate.holds = 0;
    this.gate.backlog = [];
  }
}
