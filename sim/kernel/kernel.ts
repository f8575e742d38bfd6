import { Recorder } from "../trace/recorder";
import { Network, type NetworkSettings } from "./network";
import { Scheduler } from "./scheduler";

/** What every process of one run shares: time, the network and the trace. */
export class Kernel {
  readonly scheduler = new Scheduler();
  readonly recorder = new Recorder(this.scheduler);
  readonly network: Network;

  constructor(
    readonly seed: number,
    network: NetworkSettings,
  ) {
    this.network = new Network(this.scheduler, this.recorder, network, seed);
  }
}
