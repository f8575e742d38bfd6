import type { ChildProcess } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import type { Request, RequestHost } from "../../sim/clients/locks/program/request";
import type { Service } from "../../sim/clients/service";
import type { ServerFolder } from "../proxy/server-folder";
import { Connection } from "./connection";
import type { Order, Receipt, Report } from "./messages";
import { Milestones } from "./milestones";
import type { RedisProcess } from "./redis-process";
import type { Stage } from "./stage";

/** The Node process of one service. It runs the program, and is stopped, killed and skewed as the service is. */
export class NodeProcess implements RequestHost {
  readonly requests: Request[] = [];
  /** Grows with every connection and message. */
  traffic = 0;
  lastTrafficMs = 0;
  private readonly connections: Connection[] = [];
  private readonly milestones: Milestones;
  private readonly heard = new EventEmitter();
  private child!: ChildProcess;
  private uncaught: string | undefined;
  private isStopped = false;
  private skewMs = 0;

  constructor(
    private readonly service: Service,
    private readonly stage: Stage,
    private readonly masterAt: (index: number) => RedisProcess,
  ) {
    this.milestones = new Milestones(stage, service, this.requests);
  }

  /** Resolves once the program's setup is over. */
  async start(folder: ServerFolder, args: readonly string[], urls: readonly string[]): Promise<void> {
    const { time, session } = this.stage;
    const { gate } = this.service;
    this.child = folder.spawn(process.execPath, [...args, ...urls], {
      cwd: folder.folder,
      env: { REDIS_URL: urls[0] },
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    this.child.on("error", ({ message }) => session.end({ code: "program-failed", detail: message }));
    this.child.on("exit", (status, signal) =>
      time.happen(null, () => this.onExit(`exit ${status ?? signal}`)),
    );
    // Either pipe breaks when the process is killed.
    for (const pipe of [this.reports, this.orders]) pipe.on("error", () => {});
    createInterface(this.reports)
      .on("error", () => {})
      .on("line", (line) => time.happen(gate, () => this.hear(JSON.parse(line))));
    await once(this.heard, "ready");
  }

  /** Resolves once its event loop has come round. */
  async ping(): Promise<void> {
    this.tell({ kind: "ping" });
    await once(this.heard, "pong");
  }

  tellNext(order: Order): undefined {
    this.stage.world.scheduler.after(0, this.service.gate, () => this.tell(order));
  }

  isAborted(request: number): undefined {
    this.tellNext({ kind: "check-signal", request });
  }

  /** Does to the process what has been done to the service. */
  review(): void {
    const { service, child } = this;
    if (!service.up) child.kill("SIGKILL");
    else if (this.isStopped === service.running) {
      this.isStopped = !service.running;
      child.kill(this.isStopped ? "SIGSTOP" : "SIGCONT");
    }
    if (this.skewMs !== service.clockSkewMs) {
      this.skewMs = service.clockSkewMs;
      this.tell({ kind: "clock", skewMs: this.skewMs });
    }
    for (const connection of this.connections) connection.review();
  }

  close(): void {
    for (const connection of this.connections) connection.close();
  }

  private get reports(): Duplex {
    return this.child.stdio[3] as Duplex;
  }

  private get orders(): Duplex {
    return this.child.stdio[4] as Duplex;
  }

  private tell(order: Order): void {
    this.orders.write(`${JSON.stringify(order)}\n`);
  }

  private acknowledge(port?: number): void {
    const receipt: Receipt = { skewMs: this.service.clockSkewMs, port };
    this.reports.write(`${JSON.stringify(receipt)}\n`);
  }

  private hear(report: Report): void {
    const { session } = this.stage;
    switch (report.kind) {
      case "connect":
        return void this.connect(report.socket, report.master);
      case "refused":
        return void session.end({ code: "program-reaches-out", detail: report.feature });
      case "work-called-twice":
        return void session.end({ code: report.kind });
      case "work":
        this.requests[report.request]?.onWork(report);
        break;
      case "signal":
        this.requests[report.request]?.onSignal(report.isAborted);
        break;
      case "settled":
        if (report.thrown) this.show(report.request, "thrown", report.thrown.text);
        this.requests[report.request]?.onSettled();
        break;
      case "uncaught":
        this.uncaught = report.text;
        break;
      default:
        this.heard.emit(report.kind);
    }
    this.acknowledge();
  }

  private connect(socket: number, master: number): void {
    const { service, milestones, stage } = this;
    const connection = new Connection(stage, {
      service,
      milestones,
      masterNow: () => this.masterAt(master),
      onConnected: () => this.tell({ kind: "connected", socket }),
      onTraffic: () => this.onTraffic(),
    });
    this.onTraffic();
    this.connections.push(connection);
    connection.listen().then(
      (port) => {
        this.acknowledge(port);
        stage.time.happen(null, () => connection.review());
      },
      ({ message }) => stage.session.end({ code: "program-failed", detail: message }),
    );
  }

  private onTraffic(): void {
    this.traffic++;
    this.lastTrafficMs = this.stage.world.scheduler.nowMs;
  }

  private onExit(how: string): void {
    const { world, time, session } = this.stage;
    const text = this.uncaught ?? how;
    if (!time.hasBegun) session.end({ code: "program-failed", detail: text });
    else if (this.service.up) {
      this.show(this.requests.length - 1, "uncaught", text);
      this.service.goDown(world);
    }
  }

  private show(request: number, how: "thrown" | "uncaught", text: string): void {
    const client = this.requests[request]?.client ?? this.service.clients[0]?.id ?? this.service.name;
    this.stage.world.recorder.record({ kind: "output", client, how, text });
  }
}
