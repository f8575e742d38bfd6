import { KEYS } from "../../scenario/keys";
import { drawsFence } from "../../scenario/presets";
import { block, type Code, indented, line, linesOf, noted, tryCatch, within } from "./code";
import { evalCall, type Locking, quoted, type Setting } from "./locking";
import { workNote } from "./work-note";

const STOCK = quoted(KEYS.stock);
const RELEASING = ["releasing", "releasingEarly"];

function newToken({ lock, pick }: Setting): string {
  if (lock.token === "constant") return '"locked"';
  if (lock.token === "thread-id")
    return `"thread-" + ${pick("Thread.currentThread().getId()", "++requestCount")}`;
  return pick("UUID.randomUUID().toString()", "randomUUID()");
}

/** A command to the store, inside the script that checks the caller's number or stamp. */
function guarded({ lock, word }: Setting, ...command: string[]): string {
  const keys = [KEYS.stock, KEYS.stockGuard];
  return lock.fencing === "stamp"
    ? evalCall("store", "store-stamped", keys, "token", ...command)
    : evalCall("store", "store-fenced", keys, word("fence"), ...command);
}

function writeCall(setting: Setting): string {
  const { lock, shop, shape, word } = setting;
  const isDecr = shop.write === "decr";
  if (shape.atomic) return evalCall("store", "buy", [KEYS.stock]);
  if (lock.fencing === "off")
    return isDecr ? `store.decr(${STOCK})` : `store.set(${STOCK}, ${word("stock - 1")})`;
  return isDecr ? guarded(setting, '"DECR"') : guarded(setting, '"SET"', word("stock - 1"));
}

function read(setting: Setting): Code {
  const { fencing } = setting.lock;
  const states = ["acquired", "proceeding", "reading"];
  return fencing === "off" || fencing === "write"
    ? line(`int stock = parseInt(await store.get(${STOCK}));`, states)
    : line(`int stock = parseInt((String) await ${guarded(setting, '"GET"')});`, states);
}

const write = ({ lock }: Setting, call: string): Code =>
  line(`await ${call};`, ["writing", "saving"], lock.fencing === "off" ? undefined : { kind: "fenced" });

const startWatchdog = ({ shape }: Setting, { hidesWatchdog }: Locking, token: string, guard = ""): Code =>
  shape.renewal !== "off" && !hidesWatchdog && `${guard}watchdog.start(${token});`;

/** The work and what follows it, inside a second hold if the request is nested. */
function working(setting: Setting, locking: Locking, then: Code): Code {
  const { shape, lock } = setting;
  const work = line(
    "await prepareOrder();",
    ["working", ...(shape.atomic ? ["acquired", "read"] : [])],
    workNote(setting),
  );
  if (shape.nesting === "off") return [work, then];
  if (shape.nesting === "local") return [locking.reenter?.(work) ?? [noted("", "counted"), work], then];

  const hasOwnToken = shape.nesting === "competes" && lock.token === "uuid";
  const token = hasOwnToken ? "inner" : "token";
  const take = locking.take(token, "working.taking");
  const held = [
    startWatchdog(setting, locking, token),
    work,
    locking.release(token, ["working.releasing"]),
    then,
  ];
  const declaration = hasOwnToken && `String inner = ${newToken(setting)};`;
  if (typeof take !== "string") return [declaration, take, held];
  if (!locking.mayGiveUp) return [declaration, line(`${take};`, ["working.taking"]), held];
  const test = line(`if (${take}${drawsFence(lock) ? " > 0" : ""}) {`, ["working.taking"]);
  return [declaration, test, indented(held), "}"];
}

/** What the lock is there to protect. */
function sale(setting: Setting, locking: Locking): Code {
  const { shape, lock, pick } = setting;
  const call = writeCall(setting);
  const finish = [
    shape.abortsOnLoss &&
      line(`if (watchdog.wasRefused(token)) throw new ${pick("IllegalStateException", "Error")}();`, [
        "checkingRenewal",
      ]),
    shape.commitsLate ? noted(`commit = () -> ${call};`, "commit") : write(setting, call),
  ];
  if (shape.atomic) return working(setting, locking, finish);
  const steps = [
    read(setting),
    line("if (stock > 0) {", ["read", "checkingStock"]),
    indented(working(setting, locking, finish)),
    line("}", shape.commitsLate ? [] : ["written"]),
  ];
  if (shape.releasesOnFailure || lock.fencing === "off") return steps;
  // Being fenced is an answer and not a failure, so the release follows even with no finally.
  return tryCatch(
    steps,
    "JedisDataException",
    `if (!e.${pick("getMessage()", "message")}.startsWith("FENCED")) throw e;`,
  );
}

/** The lines that take the lock, and the test of having it if the request goes on either way. */
function taking(setting: Setting, locking: Locking): { lines: Code; has: string | null } {
  const take = locking.take("token", "taking");
  if (typeof take !== "string") return { lines: take, has: null };
  const hasFence = drawsFence(setting.lock);
  const { onBusy } = setting.shape;
  const states = ["taking"];
  if (locking.mayGiveUp && onBusy !== "answer") {
    const note = onBusy === "proceed" ? ({ kind: "unchecked" } as const) : undefined;
    const lines = line(`${hasFence ? "long fence" : "boolean locked"} = ${take};`, states, note);
    return { lines, has: hasFence ? "fence > 0" : "locked" };
  }
  const lines = hasFence
    ? [line(`long fence = ${take};`, states), locking.mayGiveUp && noted("if (fence == 0) return;", "busy")]
    : locking.mayGiveUp
      ? line(`if (!${take}) return;`, states, { kind: "busy" })
      : line(`${take};`, states);
  return { lines, has: null };
}

function holding(setting: Setting, locking: Locking, body: Code): Code {
  if (locking.around) return locking.around(body, RELEASING);
  const { shape, lock } = setting;
  const { lines, has } = taking(setting, locking);
  const skips = has !== null && shape.onBusy === "release";
  const inside = skips ? block(`if (${has})`, body) : body;
  const until = `now() + ${lock.minHoldMs}`;
  const release = [
    shape.lingers && line("await sleep(msUntil(holdUntil));", within(RELEASING, "lingering")),
    locking.release("token", RELEASING),
  ];
  return [
    lines,
    startWatchdog(setting, locking, "token", has === null ? "" : `if (${has}) `),
    shape.lingers && `long holdUntil = ${skips ? `${has} ? ${until} : 0` : until};`,
    shape.releasesOnFailure ? ["try {", indented(inside), block("} finally", release)] : [inside, release],
  ];
}

/** The function `buy`: one request, from its start to its answer. */
export function request(setting: Setting, locking: Locking): Code {
  const { shape, shop, pick } = setting;
  const isLockless = shape.family === "none";
  const steps = sale(setting, locking);
  const body = linesOf([
    locking.setUp ?? false,
    shape.commitsLate && "let Runnable commit = null;",
    isLockless ? steps : holding(setting, locking, steps),
    shape.commitsLate && [
      line("if (commit != null) {", isLockless ? ["releasingEarly"] : []),
      indented(
        line(`await sleep(${shop.commitLateMs});`, ["committing"]),
        write(setting, pick("commit.run()", "commit()")),
      ),
      line("}", ["written"]),
    ],
  ]);
  const passed = [
    ...(isLockless ? ["releasing"] : []),
    ...(shape.atomic && !shape.commitsLate ? ["written"] : []),
  ];
  return [
    line(`void buy()${locking.isChecked ? " throws Exception" : ""} {`, isLockless ? ["taking"] : []),
    indented(body.some(({ text }) => text.includes("token")) && `String token = ${newToken(setting)};`, body),
    line("}", ["done", ...passed]),
  ];
}
