import { policyOf, waitsForReplicas } from "../../scenario/policy";
import { replicaWaitMs } from "../locks/redis-lock";
import { block, type Code, indented, noted } from "./code";
import type { Setting } from "./locking";

/** The client that a take is sent on. */
export const takerOf = (setting: Setting): string => (waitsForReplicas(setting) ? "connection" : "redis");

/**
 * WAIT vouches only for the writes of its own connection. A pool may send it on another, and ioredis sends it
 * again after it reconnects, so the take and its WAIT get a connection that is neither shared nor reopened.
 */
export function onOwnConnection(setting: Setting, ...body: Code[]): Code {
  if (!waitsForReplicas(setting)) return body;
  const { pick } = setting;
  return [
    noted("", "ownConnection"),
    pick(block("try (var connection = pool.getResource())", body), [
      "const connection = pool.borrow();",
      "try {",
      indented(body),
      block("} finally", "pool.giveBack(connection);"),
    ]),
  ];
}

/** The call that sends WAIT, and the test of `copies`, its reply. */
export function waiting(setting: Setting): { call: string; isEnough: string } {
  const { lock, pick, is, quietly } = setting;
  const { waitReplicas } = policyOf(lock);
  const isConnected = waitReplicas === "connected";
  const call = `connection.${pick("waitReplicas", "wait")}(${isConnected ? "replicas" : waitReplicas}, ${replicaWaitMs(setting)})`;
  const enough = `${pick("copies != null && ", "")}copies >= ${isConnected ? 1 : waitReplicas}`;
  return {
    call: quietly(call),
    isEnough: isConnected ? `${is("replicas", 0)} || ${pick(`(${enough})`, enough)}` : enough,
  };
}
