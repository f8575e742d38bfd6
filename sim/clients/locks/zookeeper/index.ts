import { setback, step } from "../../machines/states";
import { type Family, perService } from "../family";
import { ZooKeeperLock } from "./zookeeper-lock";
import { HEARTBEAT, ZooKeeperSession } from "./zookeeper-session";

/** Creates a node, and then watches the one before it until its own is the first. */
export const zookeeper: Family<ZooKeeperLock> = {
  states: (lock) => ({
    taking({ held, busy }) {
      const failed = setback("failed", "backingOff");
      return {
        creating: step(lock("enqueue"), { yes: "listing", failed }),
        listing: step(lock("take"), {
          yes: held,
          no: setback("refused", "watching"),
          missing: "creating",
          failed,
        }),
        watching: step(lock("watch"), { yes: "waiting", no: "listing", failed, giveUp: "leaving" }),
        waiting: step(lock("awaitTurn"), { next: "listing", giveUp: "leaving" }),
        // A create whose reply was lost may have worked, so a retry looks for the node first.
        backingOff: step(lock("backOff"), { next: "listing", giveUp: "leaving" }),
        leaving: step(lock("abandon"), { yes: busy, failed: busy }),
      };
    },
    pulse: HEARTBEAT,
  }),

  deploy(world) {
    const servers = world.backend.createZooKeeper();
    const sessionOf = perService((thread) => new ZooKeeperSession(thread, servers));
    return { servers, createLock: (thread, token) => new ZooKeeperLock(thread, token, sessionOf(thread)) };
  },
};
