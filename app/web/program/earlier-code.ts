// Code that has been in an editor stays in this browser, whatever takes its place there.
import { isSameProgram } from "../../../sim/sandbox/loaded";
import type { Program } from "../../../sim/scenario/schema";
import { isCount } from "../ui/drafts";
import { storedJson, tryToStore } from "../ui/storage";
import { type Code, isCode } from "./drafts";
import { STARTS } from "./starts";

const KEY = "lockstep.earlier-code";
const MOST_KEPT = 20;

export interface Kept {
  readonly code: Code;
  readonly atMs: number;
}

/** Stands in for a storage that is blocked or full. */
let unstored: readonly Kept[] | undefined;

/** The latest first. It is read anew, since other tabs add to it. */
export function earlierCode(): readonly Kept[] {
  const all = unstored ?? storedJson(KEY);
  return Array.isArray(all) ? all.filter((each) => isCode(each?.code) && isCount(each.atMs)) : [];
}

const isWorthKeeping = ({ source }: Code): boolean =>
  source.trim() !== "" && !Object.values(STARTS).some((start) => start() === source);

/** `before` is what it was typed from, so that a spell of typing leaves one entry. */
export function keepCode(code: Program, before?: Program): void {
  if (!isCode(code) || !isWorthKeeping(code)) return;
  const others = earlierCode().filter(
    (kept) => ![code, before].some((each) => isSameProgram(kept.code, each)),
  );
  const all = [{ code, atMs: Date.now() }, ...others].slice(0, MOST_KEPT);
  unstored = tryToStore(KEY, JSON.stringify(all), "browser") ? undefined : all;
}
