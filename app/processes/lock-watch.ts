import type { Process } from "../../sim/kernel/process";
import type { Task } from "../../sim/kernel/task";
import { membersOf, sightingOf } from "../../sim/servers/cluster/sighting";
import { type Adders, LockRecord, ownedBy, type Sighting } from "../../sim/servers/lock-record";
import type { LockChange } from "../../sim/trace/events";
import type { LocalServer } from "../proxy/local-server";
import { readKey } from "./read-key";
import type { Stage } from "./stage";

/** Who had each lock that any server has had. Redis does not know this, so a copy does not bring it along. */
export type Holders = Map<string, { readonly owners: readonly string[]; readonly addedBy: Adders }>;

/** Whom a command is sent for. */
export interface Sender {
  readonly client: string;
  /** Otherwise it is a guess, and no verdict may rest on it. */
  readonly isSure: boolean;
}

/** One of the lock's keys, as the server has just shown it. */
interface Look {
  readonly record: LockRecord;
  readonly seen: Sighting | null;
  readonly members: readonly string[] | undefined;
  /** Whether the lock on record had run out by then. */
  readonly isOverdue: boolean;
}

const identityOf = (key: string, lock: Sighting | null): string =>
  JSON.stringify([key, lock?.value, lock?.holds, lock?.expiresAtMs]);

/** Follows the lock's keys on one real server, by reading them before and after all that can change them. */
export class LockWatch {
  private readonly records: readonly LockRecord[];
  private expiry: Task | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly process: Process & { readonly server: LocalServer; readonly master: unknown },
    private readonly holders: Holders,
  ) {
    const { profile, recorder } = stage.world;
    this.records = (profile?.keys ?? []).map((key) => new LockRecord(process.name, key, recorder));
  }

  /** `write` gives the server one command. `then` is told whether that gave its sender the lock. */
  aroundCommand(sender: Sender, write: () => Promise<void>, then: (isGranted: boolean) => void): void {
    const { time } = this.stage;
    this.look((looks) => {
      for (const { record, seen, isOverdue } of looks) {
        if (isOverdue) record.set(null, "expired", null);
        // The program's setup did it, or a command that had been blocked.
        if (identityOf("", seen) !== identityOf("", record.lock)) this.loseTrack(sender.client);
      }
    });
    time.errand(write);
    this.look((looks) => then(looks.map((look) => this.afterCommand(look, sender)).includes(true)), true);
  }

  /** Records a change that no client's command made here. */
  show(change: LockChange, then?: () => void): void {
    this.look((looks) => {
      for (const { record, seen } of looks) {
        const known = this.holders.get(identityOf(record.key, seen));
        if (seen !== null && known === undefined) this.loseTrack(this.stage.world.setup.roster[0]?.id ?? "");
        record.addedBy = known?.addedBy ?? new Map();
        record.set(seen && ownedBy(seen, known?.owners ?? []), change, null);
      }
      then?.();
    }, true);
  }

  /** The timer has no gate: a paused server's key runs out all the same. */
  armExpiry(): void {
    const { scheduler } = this.stage.world;
    const expiresAtMs = Math.min(...this.records.map(({ lock }) => lock?.expiresAtMs ?? Infinity));
    scheduler.cancel(this.expiry);
    if (expiresAtMs === Infinity) return;
    this.expiry = scheduler.after(Math.max(0, expiresAtMs + 1 - scheduler.nowMs), null, () => {
      if (!this.process.up || this.process.master !== null) return;
      for (const record of this.records)
        if (record.lock?.expiresAtMs === expiresAtMs) record.set(null, "expired", null);
      this.armExpiry();
    });
  }

  private afterCommand({ record, seen, members, isOverdue }: Look, { client, isSure }: Sender): boolean {
    const before = record.lock;
    const isRenewed = seen?.value === before?.value && before?.owners.includes(client);
    if (isOverdue && !isRenewed) record.set(null, "expired", null);
    const { lock: former } = record;
    const isGranted = record.afterCommand(seen, client, members);
    const { key, lock, addedBy } = record;
    const isHandover = lock?.value !== former?.value || lock?.holds !== former?.holds;
    // Redis keeps no order in a set, so it does not say which member came first.
    if ((isHandover && !isSure) || (seen?.type === "set" && addedBy.size > 1)) this.loseTrack(client);
    if (lock !== null) this.holders.set(identityOf(key, lock), { owners: lock.owners, addedBy });
    return isGranted;
  }

  private look(then: (looks: readonly Look[]) => void, followsWrite = false): void {
    const { time, world } = this.stage;
    const { server } = this.process;
    time.errand(
      async () => {
        // Redis serves every socket that is ready before it answers any, so it has then run what was written.
        if (followsWrite) await server.connections.call("PING");
        return Promise.all(this.records.map(({ key }) => readKey(server, key)));
      },
      (entries) => {
        const nowMs = Math.max(world.scheduler.nowMs, Date.now() - time.epochMs);
        const hasRunOut = (lock: Sighting | null): boolean => (lock?.expiresAtMs ?? Infinity) < nowMs;
        then(
          this.records.map((record, at) => {
            const seen = sightingOf(entries[at], time.epochMs);
            const members = membersOf(entries[at]);
            return {
              record,
              seen: hasRunOut(seen) ? null : seen,
              members,
              isOverdue: hasRunOut(record.lock),
            };
          }),
        );
        this.armExpiry();
      },
    );
  }

  private loseTrack(client: string): void {
    this.stage.world.recorder.recordAside({ kind: "lost-track", client });
  }
}
