import { majorityOf } from "../../../collections";
import { masterCountOf } from "../../../scenario/recipes";
import { block, line, noted } from "../../listing/code";
import { type Locking, quoted, renewFunction, type Setting, stopWatchdog } from "../../listing/locking";
import { polled, removeCall, renewed, setCall } from "../key/listing";
import { driftMs } from "./redlock";

export function redlockListing(setting: Setting): Locking {
  const { lock, pick, equals } = setting;
  const quorum = majorityOf(masterCountOf(lock));
  const onEach = (call: string): string => `masters, ${pick("redis", "async (redis)")} -> ${call}`;
  const vote = onEach(equals(quoted(lock.successReply), `await ${setCall(setting)}`));
  const won = lock.waitForAll ? `votes >= ${quorum}` : "won";
  const attempt = [
    lock.checkValidity && "long start = now();",
    noted("", lock.waitForAll ? "allVotes" : "majority", quorum),
    line(lock.waitForAll ? `int votes = await count(${vote});` : `boolean won = await majority(${vote});`, [
      "*.trying",
    ]),
    lock.checkValidity &&
      noted(
        `long validMs = ${lock.ttlMs} - (now() - start) - ${driftMs(lock.ttlMs)};`,
        "drift",
        driftMs(lock.ttlMs),
      ),
    line(`if (${won}${lock.checkValidity ? " && validMs > 0" : ""}) return true;`, [
      "*.counting",
      "*.validating",
    ]),
    line("await unlock(token);", ["*.undoing"]),
    "return false;",
  ];
  const removal = `await settleAll(masters, ${pick("redis", "(redis)")} -> ${removeCall(setting, "token")});`;
  return polled(
    setting,
    attempt,
    (token, at) => [stopWatchdog(setting, token), line(`await unlock(${token});`, at)],
    block("void unlock(String token)", line(removal, ["*.undoing", "*.removing"])),
    renewFunction(setting, `await majority(${onEach(renewed(setting))})`),
  );
}
