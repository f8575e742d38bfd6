import type { Process } from "../kernel/process";
import type { Cast } from "../trace/events";

/** The servers that a preset keeps its lock on. */
export interface LockServers {
  readonly kind: Cast["lockServer"];
  /** The masters and replicas as the run starts. */
  readonly masters: readonly Process[];
  readonly replicas: readonly Process[];
  /** Everything here that a fault can name. */
  readonly processes: readonly Process[];
  /** Reacts to a change in who is running and who can reach whom. */
  review(): void;
}

export const withoutServers = (kind: "none" | "mutex"): LockServers => ({
  kind,
  masters: [],
  replicas: [],
  processes: [],
  review: () => {},
});
