import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { LOOPBACK } from "./address";

/** Says when what each end sends gets through, by calling `deliver` then. */
export interface Route {
  toReplica(deliver: () => void, byteCount: number): void;
  toMaster(deliver: () => void): void;
}

/**
 * Sits between a replica and its master, and holds the replication stream back. Stopping the replica
 * would not do: the kernel would buffer the stream, and the replica would have every write after all.
 */
export class Relay {
  /** While false, what the replica sends is discarded, so that the master hears no acknowledgement. */
  passesAcknowledgements = true;
  private holding = false;
  private route: Route | null = null;
  private held = Buffer.alloc(0);
  /** Bytes that have been let through, and that the master has yet to send. */
  private owedBytes = 0;
  private replica: Socket | null = null;
  private master: Socket | null = null;
  private readonly listener = createServer({ noDelay: true }, (socket) => this.accept(socket));

  /** With no master, the relay turns every connection away. */
  constructor(private readonly masterPort: number | null) {}

  async listen(): Promise<number> {
    await once(this.listener.listen(0, LOOPBACK), "listening");
    return (this.listener.address() as AddressInfo).port;
  }

  hold(): void {
    this.holding = true;
    this.passesAcknowledgements = false;
  }

  /** Hands a link that is being held over to the route. */
  divert(route: Route): void {
    this.route = route;
    if (this.held.length > 0) this.offer(this.held.length);
  }

  letThrough(byteCount: number): void {
    this.owedBytes += byteCount;
    const passing = this.held.subarray(0, this.owedBytes);
    this.held = this.held.subarray(passing.length);
    this.owedBytes -= passing.length;
    if (passing.length > 0) this.replica?.write(passing);
  }

  /** Discards what is held. */
  close(): void {
    this.listener.close();
    this.replica?.destroy();
    this.master?.destroy();
  }

  private offer(byteCount: number): void {
    this.route?.toReplica(() => this.letThrough(byteCount), byteCount);
  }

  private accept(replica: Socket): void {
    // A link is made once. A replica that connected again by itself would catch up unasked.
    if (this.masterPort === null || this.replica !== null) return void replica.destroy();
    const master = connect({ host: LOOPBACK, port: this.masterPort, noDelay: true });
    [this.replica, this.master] = [replica, master];
    // Either end may be killed. What had left the master by then can still be let through.
    for (const socket of [replica, master]) socket.on("error", () => {});
    replica.on("data", (bytes) => {
      if (this.passesAcknowledgements) master.write(bytes);
      else this.route?.toMaster(() => master.write(bytes));
    });
    replica.on("close", () => master.destroy());
    master.on("data", (bytes) => {
      this.held = Buffer.concat([this.held, bytes]);
      this.letThrough(this.holding ? 0 : bytes.length);
      this.offer(bytes.length);
    });
  }
}
