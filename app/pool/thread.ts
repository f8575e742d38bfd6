import { type Endpoint, type Remote, wrap } from "comlink";

/** Starts a worker, of the browser's kind or of Node's. `onFailure` hears if it cannot load, or dies. */
export type Spawn = (onFailure: (error: Error) => void) => {
  readonly endpoint: Endpoint;
  terminate(): void;
};

interface Connection<Api> {
  readonly remote: Remote<Api>;
  /** Each call under way, by the function that rejects it. */
  readonly calls: Set<(error: Error) => void>;
  terminate(): void;
}

/** A worker that exposes `Api`. It starts with the first call, and again with the first after it has ended. */
export class Thread<Api> {
  private connection: Connection<Api> | undefined;

  constructor(private readonly spawn: Spawn) {}

  get isBusy(): boolean {
    return this.connection !== undefined && this.connection.calls.size > 0;
  }

  /** Rejects if the worker fails meanwhile, where comlink alone would wait for ever. */
  async call<Result>(ask: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    this.connection ??= this.connect();
    const { remote, calls } = this.connection;
    let fail: (error: Error) => void;
    return new Promise<Result>((resolve, reject) => {
      fail = reject;
      calls.add(fail);
      ask(remote).then(resolve, reject);
    }).finally(() => calls.delete(fail));
  }

  /** A run never yields, so this is the only way to stop one. The calls under way never settle. */
  end(): void {
    this.connection?.terminate();
    this.connection = undefined;
  }

  private connect(): Connection<Api> {
    const { endpoint, terminate } = this.spawn((error) => {
      if (this.connection !== connection) return;
      this.end();
      for (const fail of connection.calls) fail(error);
    });
    const connection: Connection<Api> = { remote: wrap<Api>(endpoint), calls: new Set(), terminate };
    return connection;
  }
}
