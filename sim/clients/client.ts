import type { Process } from "../kernel/process";
import type { Gate } from "../kernel/task";
import type { Milestone } from "../names";
import type { RosterEntry } from "../scenario/roster";
import type { LockServers } from "../servers/lock-servers";
import type { Environment } from "./environment";
import type { Service } from "./service";

/** One request, as a run and its faults see it. The rest it tells through the trace. */
export interface Client {
  readonly id: string;
  readonly service: Service;
  /** Shut to stall this request alone. */
  readonly gate: Gate;
  begin(): void;
  /** Makes its work throw at the next chance. Returns the function that says whether it has. */
  throwNext(): () => boolean;
  /** Its service has crashed. */
  die(): void;
}

/** One kind of client, with the servers that it talks to. */
export interface Deployment {
  readonly lockServers: LockServers;
  readonly workServers: readonly Process[];
  createClient(entry: RosterEntry, service: Service): Client;
}

/** Lets the faults that wait for this milestone strike. */
export type OnMilestone = (client: string, milestone: Milestone) => void;

/** Called once for each run. */
export type Deploy = (
  world: Environment,
  services: readonly Service[],
  onMilestone: OnMilestone,
) => Deployment;
