import { KEYS } from "../../../scenario/keys";
import { recipeOf } from "../../../scenario/recipes";
import { type Code, indented, line, noted, tryCatch } from "../../listing/code";
import { evalCall, type Locking, quoted, type Setting } from "../../listing/locking";
import { checkRenewal, holding, requestFunction, working } from "../../listing/request";
import { workNote } from "../../listing/work-note";
import { saleShapeOf } from ".";

const STOCK = quoted(KEYS.stock);

/** A command to the store, inside the script that checks the caller's number or stamp. */
function guarded({ lock, word }: Setting, ...command: string[]): string {
  const keys = [KEYS.stock, KEYS.stockGuard];
  return lock.fencing === "stamp"
    ? evalCall("store", "store-stamped", keys, "token", ...command)
    : evalCall("store", "store-fenced", keys, word("fence"), ...command);
}

function writeCall(setting: Setting): string {
  const { lock, shop, word } = setting;
  const isDecr = shop.write === "decr";
  if (recipeOf(lock).isAtomic) return evalCall("store", "buy", [KEYS.stock]);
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

/** What the lock is there to protect. */
function purchase(setting: Setting, locking: Locking): Code {
  const { shape, lock, pick } = setting;
  const { isAtomic, commitsLate } = saleShapeOf(setting);
  const call = writeCall(setting);
  const order = line(
    "await prepareOrder();",
    ["working", ...(isAtomic ? ["acquired", "read"] : [])],
    workNote(setting),
  );
  const work = working(setting, locking, order, [
    checkRenewal(setting),
    commitsLate ? noted(`commit = () -> ${call};`, "commit") : write(setting, call),
  ]);
  if (isAtomic) return work;
  const steps = [
    read(setting),
    line("if (stock > 0) {", ["read", "checkingStock"]),
    indented(work),
    line("}", commitsLate ? [] : ["written"]),
  ];
  if (shape.releasesOnFailure || lock.fencing === "off") return steps;
  // Being fenced is an answer and not a failure, so the release follows even with no finally.
  return tryCatch(
    steps,
    "JedisDataException",
    `if (!e.${pick("getMessage()", "message")}.startsWith("FENCED")) throw e;`,
  );
}

/** The function `buy`: one request, from its start to its answer. */
export function saleListing(setting: Setting, locking: Locking): Code {
  const { shop, pick } = setting;
  const { isAtomic, commitsLate } = saleShapeOf(setting);
  const body = [
    commitsLate && "let Runnable commit = null;",
    holding(setting, locking, purchase(setting, locking)),
    commitsLate && [
      line("if (commit != null) {", locking.isLockless ? ["releasingEarly"] : []),
      indented(
        line(`await sleep(${shop.commitLateMs});`, ["committing"]),
        write(setting, pick("commit.run()", "commit()")),
      ),
      line("}", ["written"]),
    ],
  ];
  return requestFunction(setting, locking, "buy", body, isAtomic && !commitsLate ? ["written"] : []);
}
