/** It speaks to Redis over a bare socket, which starts far sooner than a client library. */
export const LOCK = `import { connect } from "node:net";
import type { Setup } from "lockstep";
import { withLock } from "./helper";

export default (() => {
  const socket = connect(6379);
  const send = (command: string) =>
    new Promise<string>((resolve) => socket.once("data", (reply) => resolve(String(reply))).write(command + "\\r\\n"));
  return (work) => withLock(send, work);
}) satisfies Setup;
`;

/** What `LOCK` imports. If the work throws, one releases the lock and the other forgets to. */
export const helperThat = (
  habit,
) => `export async function withLock(send: (command: string) => Promise<string>, work: () => Promise<void>) {
  while ((await send("SET lock mine NX")) !== "+OK\\r\\n") await new Promise((wake) => setTimeout(wake, 500));
  await work().${habit === "releases" ? "finally" : "then"}(() => send("DEL lock"));
}
`;
