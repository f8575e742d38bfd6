import { drawsFence } from "../../../scenario/presets";
import { LOCK_PATH } from "../../../servers/zookeeper/tree";
import { block, type Code, line, noted, tryCatch } from "../../listing/code";
import {
  backOff,
  checkPatience,
  direct,
  inOutline,
  type Locking,
  libraryWaitMs,
  lockFunction,
  outcomeOf,
  type Setting,
  spendRetry,
  waitForTry,
} from "../../listing/locking";

function zooKeeperLock(setting: Setting): Code {
  const { lock, pick, constant, variable, wait, is, catches } = setting;
  const mode = pick("new byte[0], OPEN_ACL_UNSAFE, EPHEMERAL_SEQUENTIAL", "EPHEMERAL_SEQUENTIAL");
  const pathAt = (place: string): string =>
    `"${LOCK_PATH}/" + ${pick(`queue.get(${place})`, `queue[${place}]`)}`;
  const children = `zk.getChildren("${LOCK_PATH}"${pick(", false", "")})`;
  const before = wait(`zk.exists(${pathAt("place - 1")}, watch)`);
  const attempt = [
    block(
      "if (!queued)",
      "queued = true;",
      line(`${wait(`zk.create("${LOCK_PATH}/" + token + "-", ${mode})`)};`, ["*.creating"]),
    ),
    line(constant("var", "queue", `bySequence(${wait(children)})`), ["*.listing"]),
    constant("int", "place", "placeOf(token, queue)"),
    `if (${is("place", 0)}) return ${drawsFence(lock) ? `creationId(${pathAt("0")})` : outcomeOf(setting).won};`,
    "queued = place > 0;",
    noted("if (!queued) continue;", "noNode"),
    checkPatience(setting),
    constant("var", "watch", "new Watch()"),
    line(`if (${is(before, "null")}) continue;`, ["*.watching"]),
    spendRetry(setting),
    waitForTry(setting, "watch.fired", [], "*.waiting"),
  ];
  return lockFunction(setting, {
    isChecked: true,
    before: variable("boolean", "queued", "false"),
    body: tryCatch(attempt, catches("KeeperException"), backOff(setting)),
    leave: line(`${setting.quietly("unlock(token)")};`, ["*.leaving"]),
  });
}

export function zookeeperListing(setting: Setting): Locking {
  const { lock, pick, head, wait, quietly } = setting;
  const removal = line(
    `${wait(`zk.delete(nodeOf(token)${pick(", -1", "")})`)};`,
    ["*.leaving", "*.deleting", "*.removing"],
    {
      kind: "retried",
    },
  );
  const functions = [zooKeeperLock(setting), block(head("void", "unlock", "token", true), removal)];
  const own: Locking = { ...direct(setting, functions), isChecked: true };
  const waitMs = libraryWaitMs(setting);
  if (lock.fencing !== "off" || waitMs === null) return own;
  const library: Locking = {
    ...own,
    setUp: `var lock = new InterProcessMutex(curator, "${LOCK_PATH}");`,
    take: () => `lock.acquire(${own.mayGiveUp ? `${waitMs}, MILLISECONDS` : ""})`,
    release: (_token, at) => line(`${quietly("lock.release()")};`, at),
    reenter: (work) => ["lock.acquire();", work, "lock.release();"],
    functions: inOutline(functions),
  };
  return pick(library, own);
}
