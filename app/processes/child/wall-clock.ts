const trueNow = Date.now;
let skewMs = 0;

const now = (): number => trueNow() + skewMs;

export function setSkew(ms: number): void {
  skewMs = ms;
}

/** Makes `Date` follow the skew. Timers and `performance.now` run on another clock. */
export function skewDate(): void {
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
    apply: (target) => new target(now()).toString(),
  });
}
