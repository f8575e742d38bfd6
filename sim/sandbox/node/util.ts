import { TextEncoder } from "./buffer";
import { format } from "./console";
import { checkCallback } from "./errors";
import { defineLazy, withGaps } from "./gaps";
import { port } from "./scripts";
import { placesOnStack } from "./stack";
import { TextDecoder } from "./text-decoder";

type Action = (...values: unknown[]) => unknown;

export const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/** The port looks for its own symbol, where packages use Node's. */
function promisify(act: Action & { [PROMISIFIED]?: Action }): Action {
  checkCallback(act);
  return (
    act[PROMISIFIED] ??
    function (this: unknown, ...values) {
      return new Promise((resolve, reject) => {
        act.call(this, ...values, (error: unknown, value: unknown) =>
          error ? reject(error) : resolve(value),
        );
      });
    }
  );
}

/** What packages use as they load is here, and the large ports wait until they are needed. */
export function util(): object {
  const module = {
    format,
    inspect: Object.assign((...values: unknown[]) => port("inspect").inspect(...values), {
      custom: Symbol.for("nodejs.util.inspect.custom"),
      defaultOptions: {},
    }),
    promisify: Object.assign(promisify, { custom: PROMISIFIED }),
    inherits(child: Action, parent: Action): void {
      Object.setPrototypeOf(Object.assign(child, { super_: parent }).prototype, parent.prototype);
    },
    getCallSites: () =>
      placesOnStack().map(({ file, line }) => ({ scriptName: `/${file}`, lineNumber: line })),
    deprecate: (act: Action) => act,
    debuglog: () => Object.assign(() => {}, { enabled: false }),
    isDeepStrictEqual: (a: unknown, b: unknown) => port("assert").isDeepStrictEqual(a, b),
    TextEncoder,
    TextDecoder,
  };
  defineLazy(module, "types", () => withGaps("util.types", port("util").types));
  for (const name of ["formatWithOptions", "stripVTControlCharacters"])
    defineLazy(module, name, () => port("inspect")[name]);
  for (const name of [
    "callbackify",
    "_extend",
    "isArray",
    "isBuffer",
    "isDate",
    "isError",
    "isFunction",
    "isObject",
    "isString",
  ])
    defineLazy(module, name, () => port("util")[name]);
  return module;
}
