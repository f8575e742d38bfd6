import { create } from "zustand";
import { showRefused } from "../ui/field/refusals";

interface Mode {
  /** Counts the user's requests for a real run. Nothing else starts one: not a link, nor a reload. */
  readonly attempt: number;
  readonly isReal: boolean;
}

const SIMULATED: Mode = { attempt: 0, isReal: false };

export const useMode = create<Mode>(() => SIMULATED);

export const chooseSimulated = (): void => useMode.setState(SIMULATED);

export function chooseReal(): void {
  if (!showRefused()) useMode.setState(({ attempt }) => ({ attempt: attempt + 1, isReal: true }));
}
