import fc from "fast-check";
import { SCRIPTS } from "../clients/scripts";
import { scriptsOf } from "../clients/scripts/used";
import { anyScenario } from "./random-scenarios";

const KEYS = ["KEYS[1]", "KEYS[1]", "KEYS[#KEYS]", "'lock:queue'"];
const VALUES = ["ARGV[1] or 0", "'x'", "''", "0", "1", "-3", "50", "1.5", "1e15", "'9223372036854775807'"];
const COMMANDS = [
  ...["'DEL', K", "'SET', K, V", "'SET', K, V, 'PX', 700", "'RPUSH', K, V", "'HSET', K, V, V"],
  ...["'PEXPIRE', K, V", "'PERSIST', K", "'INCRBY', K, V", "'DECR', K", "'PUBLISH', 'lock:channel', V"],
];
const ENDINGS = [
  ...["", "return nil", "return true", "return 0", "return 1", "return -1", "return 2^63", "return 0/0"],
  ...["return 'x'", "return ''", "return '7'", "return {}", "return {'x', {2}}", "return {ok = 'OK'}"],
  ...[
    "return {err = 'FENCED'}",
    "return {err = ''}",
    "error()",
    "return nope",
    "redis.call('NOPE')",
    "return ARGV",
  ],
];

const anyStatement = fc
  .tuple(...[COMMANDS, KEYS, VALUES, VALUES].map((choices) => fc.constantFrom(...choices)))
  .map(([command, key, ...values]) => command.replace(/\bK\b/, key).replace(/\bV\b/g, () => values.pop()))
  .map((words) => `redis.pcall(${words})`);

const anyMischief = fc.array(anyStatement, { maxLength: 2 }).map((statements) => statements.join("\n"));

/** The bundled script with commands before and after it, or with a test made false, or something else altogether. */
function anyEditOf(name) {
  const original = SCRIPTS[name];
  const ending = fc.constantFrom(...ENDINGS);
  return fc.oneof(
    fc.tuple(anyMischief, ending).map((parts) => parts.join("\n")),
    fc
      .tuple(anyMischief, anyMischief, fc.oneof(fc.constant("return reply"), ending))
      .map(
        ([before, after, end]) => `${before}\nlocal reply = (function() ${original} end)()\n${after}\n${end}`,
      ),
    fc.constantFrom("true", "false").map((truth) => original.replace(/^if .* then$/m, `if ${truth} then`)),
  );
}

/** A random scenario in which one or two of the scripts that run are edited, for the worse. */
export const anyEditedScenario = anyScenario()
  .filter((scenario) => scriptsOf(scenario).length > 0)
  .chain((scenario) =>
    fc
      .subarray(scriptsOf(scenario), { minLength: 1, maxLength: Math.min(2, scriptsOf(scenario).length) })
      .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, anyEditOf(name)]))))
      .map((scripts) => ({ ...scenario, scripts })),
  );
