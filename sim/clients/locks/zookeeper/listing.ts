import { drawsFence } from "../../../scenario/presets";
import { LOCK_PATH } from "../../../servers/zookeeper/tree";
import { block, type Code, line, noted, tryCatch } from "../../listing/code";
import {
  backOff,
  checkRetries,
  direct,
  inOutline,
  type Locking,
  libraryWaitMs,
  lockFunction,
  outcomeOf,
  type Setting,
  spendRetry,
} from "../../listing/locking";

function zooKeeperLock(setting: Setting): Code {
  const { lock, pick } = setting;
  const mode = pick("new byte[0], OPEN_ACL_UNSAFE, EPHEMERAL_SEQUENTIAL", "EPHEMERAL_SEQUENTIAL");
  const pathAt = (place: string): string =>
    `"${LOCK_PATH}/" + ${pick(`queue.get(${place})`, `queue[${place}]`)}`;
  const attempt = [
    block(
      "if (!queued)",
      "queued = true;",
      line(`await zk.create("${LOCK_PATH}/" + token + "-", ${mode});`, ["*.creating"]),
    ),
    line(`var queue = bySequence(await zk.getChildren("${LOCK_PATH}"${pick(", false", "")}));`, [
      "*.listing",
    ]),
    "int place = placeOf(token, queue);",
    `if (place == 0) return ${drawsFence(lock) ? `creationId(${pathAt("0")})` : outcomeOf(setting).won};`,
    "queued = place > 0;",
    noted("if (!queued) continue;", "noNode"),
    checkRetries(setting),
    "var watch = new Watch();",
    line(`if (await zk.exists(${pathAt("place - 1")}, watch) == null) continue;`, ["*.watching"]),
    spendRetry(setting),
    line(`await watch.fired(${lock.maxWaitMs === undefined ? "" : "msUntil(deadline)"});`, ["*.waiting"]),
  ];
  return lockFunction(setting, {
    isChecked: true,
    before: "let boolean queued = false;",
    body: tryCatch(attempt, "KeeperException", backOff(setting)),
    leave: line(`${setting.quietly("unlock(token)")};`, ["*.leaving"]),
  });
}

export function zookeeperListing(setting: Setting): Locking {
  const { lock, pick, quietly } = setting;
  const removal = line(
    `await zk.delete(nodeOf(token)${pick(", -1", "")});`,
    ["*.leaving", "*.deleting", "*.removing"],
    {
      kind: "retried",
    },
  );
  const functions = [zooKeeperLock(setting), block("void unlock(String token) throws Exception", removal)];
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
