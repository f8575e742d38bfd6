import { majorityOf } from "../../../collections";
import { masterCountOf } from "../../../scenario/recipes";
import { block, line, noted } from "../../listing/code";
import { type Locking, quoted, renewFunction, type Setting, stopWatchdog } from "../../listing/locking";
import { polled, removeCall, renewed, setCall } from "../key/listing";
import { driftMs } from "./redlock";

export function redlockListing(setting: Setting): Locking {
  const { lock, pick, head, constant, wait, equals } = setting;
  const quorum = majorityOf(masterCountOf(lock));
  const onEach = (call: string): string => `masters, ${pick("redis ->", "async (redis) =>")} ${call}`;
  const vote = onEach(
    equals(quoted(lock.successReply), pick(setCall(setting), `(await ${setCall(setting)})`)),
  );
  const majority = pick(`majority(${vote})`, `await majority(${vote}).catch(ignore)`);
  const won = lock.waitForAll ? `votes >= ${quorum}` : "won";
  const attempt = [
    lock.checkValidity && constant("long", "start", "now()"),
    noted("", lock.waitForAll ? "allVotes" : "majority", quorum),
    line(
      lock.waitForAll
        ? constant("int", "votes", wait(`count(${vote})`))
        : constant("boolean", "won", majority),
      ["*.trying"],
    ),
    lock.checkValidity &&
      noted(
        constant("long", "validMs", `${lock.ttlMs} - (now() - start) - ${driftMs(lock.ttlMs)}`),
        "drift",
        driftMs(lock.ttlMs),
      ),
    line(`if (${won}${lock.checkValidity ? " && validMs > 0" : ""}) return true;`, [
      "*.counting",
      "*.validating",
    ]),
    line(`${wait("unlock(token)")};`, ["*.undoing"]),
    "return false;",
  ];
  const removal = wait(
    `settleAll(masters, ${pick("redis ->", "(redis) =>")} ${removeCall(setting, "token")})`,
  );
  return polled(
    setting,
    attempt,
    (token, at) => [stopWatchdog(setting, token), line(`${wait(`unlock(${token})`)};`, at)],
    block(head("void", "unlock", "token"), line(`${removal};`, ["*.undoing", "*.removing"])),
    renewFunction(setting, wait(`majority(${onEach(renewed(setting))})`)),
  );
}
