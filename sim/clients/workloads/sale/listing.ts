import { KEYS } from "../../../scenario/keys";
import { recipeOf } from "../../../scenario/recipes";
import { type Code, commentedOut, indented, line, linesOf, noted, tryCatch } from "../../listing/code";
import { evalCall, type Locking, quoted, type Setting } from "../../listing/locking";
import { checkRenewal, holding, requestFunction, workCall, working } from "../../listing/request";
import { workNote } from "../../listing/work-note";
import { saleShapeOf } from ".";

const STOCK = quoted(KEYS.stock);
const COMMITTING = ["committing", "writing", "saving", "written"];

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
  const { lock, constant, cast, wait } = setting;
  const reply =
    lock.fencing === "off" || lock.fencing === "write"
      ? wait(`store.get(${STOCK})`)
      : cast("String", wait(guarded(setting, '"GET"')));
  return line(constant("int", "stock", `parseInt(${reply})`), ["acquired", "proceeding", "reading"]);
}

const write = ({ lock, wait }: Setting, call: string): Code =>
  line(`${wait(call)};`, ["writing", "saving"], lock.fencing === "off" ? undefined : { kind: "fenced" });

/** The write of a transaction that commits after the unlock. */
function putOff({ runs, shop, pick }: Setting, call: string): Code {
  const later = `() ${pick("->", "=>")} ${call}`;
  return runs
    ? line(`setTimeout(${later}, ${shop.commitLateMs});`, COMMITTING, { kind: "commit" })
    : noted(`commit = ${later};`, "commit");
}

/** What the lock is there to protect. */
function purchase(setting: Setting, locking: Locking): Code {
  const { shape, lock, pick, wait, catches } = setting;
  const { isAtomic, commitsLate } = saleShapeOf(setting);
  const call = writeCall(setting);
  const order = line(
    `${wait("prepareOrder()")};`,
    ["working", ...(isAtomic ? ["acquired", "read"] : [])],
    workNote(setting),
  );
  const work = working(setting, locking, order, [
    checkRenewal(setting),
    commitsLate ? putOff(setting, call) : write(setting, call),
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
    catches("JedisDataException"),
    `if (!e.${pick("getMessage()", "message")}.startsWith("FENCED")) throw e;`,
  );
}

/** A program is given the purchase as `work`, so its listing has that only as a comment. */
function aroundWork(setting: Setting, locking: Locking): Code[] {
  const steps = linesOf(purchase(setting, locking));
  const afterwards = saleShapeOf(setting).commitsLate ? COMMITTING : [];
  const during = steps.flatMap(({ states }) => states).filter((state) => !afterwards.includes(state));
  return [
    requestFunction(
      setting,
      locking,
      "buy",
      holding(setting, locking, workCall(setting, during)),
      afterwards,
    ),
    [noted("", "sale"), commentedOut(steps)],
  ];
}

/** The function `buy`, which is one request from its start to its answer, and what explains it. */
export function saleListing(setting: Setting, locking: Locking): Code[] {
  if (setting.runs) return aroundWork(setting, locking);
  const { shop, pick, variable, wait } = setting;
  const { isAtomic, commitsLate } = saleShapeOf(setting);
  const body = [
    commitsLate && variable("Runnable", "commit", "null"),
    holding(setting, locking, purchase(setting, locking)),
    commitsLate && [
      line("if (commit != null) {", locking.isLockless ? ["releasingEarly"] : []),
      indented(
        line(`${wait(`sleep(${shop.commitLateMs})`)};`, ["committing"]),
        write(setting, pick("commit.run()", "commit()")),
      ),
      line("}", ["written"]),
    ],
  ];
  return [requestFunction(setting, locking, "buy", body, isAtomic && !commitsLate ? ["written"] : [])];
}
