import type { HostCalls, HostFunction } from "../bridge";
import type { Output } from "../protocol";

/** The one way out of QuickJS. The build puts it in scope here, and a program cannot reach it. */
declare const $host: HostFunction;

// A program may replace either.
export const { parse, stringify } = JSON;

export function ask<Call extends keyof HostCalls>(
  call: Call,
  ...values: Parameters<HostCalls[Call]>
): ReturnType<HostCalls[Call]> {
  return parse($host(call, stringify(values)) as string);
}

export const runJobs = (): unknown => $host();

export const findScript = (name: string) => $host(name) as ((...values: unknown[]) => unknown) | undefined;

/** What the program has done since its last input. */
export const outputs: Output[] = [];
