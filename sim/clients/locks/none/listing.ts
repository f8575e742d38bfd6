import type { Locking } from "../../listing/locking";

export const noneListing = (): Locking => ({
  isLockless: true,
  mayGiveUp: false,
  take: () => [],
  release: () => false,
  functions: [],
});
