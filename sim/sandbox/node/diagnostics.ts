// Clients publish to these channels if anyone listens. Subscribing is a gap, so nobody does.

import { withGaps } from "./gaps";

const callThrough = (act: () => unknown, _context: unknown, self: unknown, ...values: unknown[]): unknown =>
  Reflect.apply(act, self, values);

export function diagnosticsChannel(): object {
  const channel = withGaps("diagnostics_channel.Channel", { hasSubscribers: false, publish(): void {} });
  const tracing = withGaps("diagnostics_channel.TracingChannel", {
    ...Object.fromEntries(["start", "end", "asyncStart", "asyncEnd", "error"].map((name) => [name, channel])),
    hasSubscribers: false,
    traceSync: callThrough,
    tracePromise: callThrough,
  });
  return {
    channel: (name: string) => Object.assign(Object.create(channel), { name }),
    tracingChannel: () => tracing,
    hasSubscribers: () => false,
  };
}
