import { Buyer, type BuyerParts } from "./buyer";
import type { Deploy } from "./client";
import { familyOf } from "./locks";
import { machinesOf } from "./machines";
import type { Design } from "./machines/shape";
import type { AnyWorkload } from "./workloads/workload";

/** Buyers that do this work under the design's lock. */
export function presetClients(
  design: Design,
  workload: AnyWorkload,
  deployLock = familyOf(design.lock).deploy,
): Deploy {
  const [machine] = machinesOf(design, workload);
  return (world, services, onMilestone) => {
    const { servers: lockServers, createLock } = deployLock(world, services);
    const { servers: workServers, createWork } = workload.deploy(world);
    const parts: BuyerParts = { world, machine, createLock, createWork, onMilestone };
    return { lockServers, workServers, createClient: (entry, service) => new Buyer(parts, entry, service) };
  };
}
