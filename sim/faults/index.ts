import type { Behaviour, Effect, FaultOf, Traits, Victim } from "./descriptor";
import { clockJump } from "./kinds/clock-jump";
import { crash } from "./kinds/crash";
import { delay } from "./kinds/delay";
import { drop } from "./kinds/drop";
import { evict } from "./kinds/evict";
import { partition } from "./kinds/partition";
import { pause } from "./kinds/pause";
import { stall } from "./kinds/stall";
import { exception } from "./kinds/throw";
import type { Trigger } from "./trigger";
import type { Victims } from "./victims";

/** Every kind of fault. The search tries them in this order, so the plainest stories come first. */
const LIST = [crash, pause, stall, exception, delay, drop, partition, evict, clockJump] as const;

type Listed = (typeof LIST)[number];
type KindWith<Trait> = Extract<Listed, Trait>["type"];

export type Fault<When = Trigger> = FaultOf<Listed, When>;
export type FaultKind = Listed["type"];
export type FaultOnset = ReturnType<NonNullable<Listed["onset"]>>;

/** Any kind's descriptor. Hand it only faults of its own kind, and victims of the sort that it strikes. */
type Descriptor = Traits & Behaviour<Fault, Victims[Victim], FaultOnset>;

const BY_KIND = Object.fromEntries(LIST.map((each) => [each.type, each as Traits])) as Record<
  FaultKind,
  Descriptor
>;

export const FAULT_KINDS: readonly FaultKind[] = LIST.map(({ type }) => type);

export const descriptorOf = (kind: FaultKind): Descriptor => BY_KIND[kind];

export function kindsOn<V extends Victim>(...victims: V[]): KindWith<{ strikes: V }>[];
export function kindsOn(...victims: Victim[]): FaultKind[] {
  return FAULT_KINDS.filter((kind) => victims.includes(BY_KIND[kind].strikes));
}

export const strikes = <V extends Victim>(
  fault: Fault,
  victim: V,
): fault is Extract<Fault, { type: KindWith<{ strikes: V }> }> => BY_KIND[fault.type].strikes === victim;

export const causes = <E extends Effect>(
  fault: Fault,
  effect: E,
): fault is Extract<Fault, { type: KindWith<{ causes: E }> }> => BY_KIND[fault.type].causes === effect;

export const haltsProcess = (fault: Fault): boolean => causes(fault, "halt") && strikes(fault, "process");

export const lasts = ({ type }: Fault): boolean => BY_KIND[type].lasts;

export const variantOf = (fault: Fault): string | undefined => BY_KIND[fault.type].variant?.(fault);

/** Undefined for a fault that has no size, or that never ends. */
export function sizeOf(fault: Fault): number | undefined {
  const { size } = BY_KIND[fault.type];
  return size && (fault as Partial<Record<typeof size.field, number>>)[size.field];
}

/** The fault at another size, if its kind has one. Undefined leaves the field out. */
export function withSize(fault: Fault, sizeMs: number | undefined): Fault {
  const { size } = BY_KIND[fault.type];
  if (size === undefined) return fault;
  const resized = { ...fault, [size.field]: sizeMs };
  if (sizeMs === undefined) Reflect.deleteProperty(resized, size.field);
  return resized;
}

/** The names that a fault acts on, its subject first. The client whose milestone sets it off is not acted on. */
export const actedOn = (fault: Fault): string[] =>
  "target" in fault ? [fault.target] : "from" in fault ? [fault.from, fault.to] : fault.between.flat();

export const subjectOf = (fault: Fault): string => actedOn(fault)[0] as string;
