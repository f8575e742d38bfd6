import { canGuard, isSale } from "../../scenario/workload";
import type { Design } from "../machines/shape";
import { effect } from "./effect";
import { sale } from "./sale";
import type { AnyWorkload } from "./workload";

export function workloadOf(design: Design): AnyWorkload {
  const { lock, workload } = design;
  // Every way in refuses this in words. Running it as no lock would answer another question.
  if (!canGuard(lock.preset, design))
    throw new Error(`The preset ${lock.preset} cannot guard a ${workload.type}.`);
  return isSale(design) ? sale : effect;
}
