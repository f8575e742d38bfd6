import { block, indented, line, noted } from "../../listing/code";
import { type Locking, libraryWaitMs, type Setting } from "../../listing/locking";

export function mutexListing(setting: Setting): Locking {
  const { lock, shape, pick, wait } = setting;
  // The mutex is handed to the waiter that it wakes, so a second try never fails.
  const waitMs = libraryWaitMs(setting) ?? lock.maxWaitMs ?? Infinity;
  const mayGiveUp = waitMs < Infinity;
  const explicit: Locking = {
    setUp: noted("", "mutex"),
    mayGiveUp,
    isChecked: mayGiveUp,
    take: () => (mayGiveUp ? `mutex.tryLock(${waitMs}${pick(", MILLISECONDS", "")})` : "mutex.lock()"),
    release: (_token, at) => line("mutex.unlock();", at),
    reenter: (work) => [`${wait("mutex.lock()")};`, work, "mutex.unlock();"],
    functions: [],
  };
  if (mayGiveUp || shape.lingers) return explicit;
  const keyword: Locking = {
    ...explicit,
    around: (body, at) => [line("synchronized (mutex) {", ["taking"]), indented(body), line("}", at)],
    reenter: (work) => block("synchronized (mutex)", work),
  };
  return pick(keyword, explicit);
}
