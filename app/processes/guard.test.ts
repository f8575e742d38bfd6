import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { startListener } from "../proxy/testing/harness";
import { compileChild } from "./compile";

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lockstep-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a program's setup in a service's process, with a listener for each master. Returns what it reported. */
async function reportsOf(source) {
  const folder = temporaryFolder();
  const program = join(folder, "lock.mjs");
  writeFileSync(program, source);
  const relays = await Promise.all(["m1", "m2"].map((name) => startListener(name)));
  const args = [await compileChild(folder), program, "redis://m1:6379", "redis://m2:6379"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "inherit", "pipe", "pipe"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [, , , line, orders] = child.stdio;
  const reports = [];
  for await (const text of createInterface(line)) {
    const report = JSON.parse(text);
    reports.push(report);
    if (report.kind === "settled") break;
    line.write(`${JSON.stringify({ skewMs: 0, port: relays[report.master]?.address().port })}\n`);
    if (report.kind === "connect") orders.write(`{"kind":"connected","socket":${report.socket}}\n`);
    if (report.kind === "ready") orders.write('{"kind":"request","request":0}\n');
  }
  return reports;
}

test("every socket is led to a master's relay, whatever address it names", async () => {
  const path = join(temporaryFolder(), "decoy.sock");
  const decoys = [await startListener(), await startListener("decoy", { path })];
  const reports = await reportsOf(`
    import { lookup } from "node:dns";
    import dns from "node:dns/promises";
    import { once } from "node:events";
    import http from "node:http";
    import net, { createConnection } from "node:net";
    import { connect as connectTls } from "node:tls";
    import { promisify } from "node:util";
    const [host, port, path] = ["127.0.0.1", ${decoys[0].address().port}, ${JSON.stringify(path)}];
    export default () => async () => {
      const secure = connectTls(port, "m2", { servername: "localhost" });
      await once(secure, "secureConnect");
      const sockets = [
        () => secure,
        () => net.connect(port),
        () => net.connect(String(port), host),
        () => createConnection({ host: "localhost", port, lookup: (_, __, found) => found(null, host, 4) }),
        () => net.connect(path),
        () => new net.Socket().connect({ path }),
        () => connectTls({ host, port }),
        () => net.connect(port, "m2"),
        async () => net.connect(port, (await dns.lookup("m2")).address),
        async () => net.connect(port, (await promisify(lookup)("m2")).address),
        async () => net.connect(port, (await dns.lookup("localhost", { all: true }))[0].address),
      ];
      const names = [];
      for (const open of sockets) names.push(await once(await open(), "data"));
      await once(http.get({ host, port }), "error");
      throw names.join(" ");
    };`);
  expect(reports.at(-1).thrown.text).toBe("m2 m1 m1 m1 m1 m1 m1 m2 m2 m2 m1");
  expect(decoys.map(({ visits }) => visits)).toEqual([0, 0]);
});

test("what cannot be led there is refused, and reported though the program catches it", async () => {
  const decoy = await startListener();
  const udp = createSocket("udp4").on("message", () => decoy.visits++);
  await once(udp.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void udp.close());
  const udpPort = udp.address().port;
  const attempts = [
    ["fetch", `fetch("http://127.0.0.1:${decoy.address().port}")`],
    ["node:dgram", `createSocket("udp4").send("x", ${udpPort}, "127.0.0.1")`],
    ["dns.resolve4", 'resolver.resolve4("m1")'],
    ["node:child_process", 'exec("true")'],
    ["node:child_process", 'execFileSync("true")'],
    ["node:worker_threads", 'new Worker("", { eval: true })'],
    ["process.dlopen", 'process.dlopen({}, "addon.node")'],
    ["server.listen", 'createServer().listen(0, "127.0.0.1")'],
  ];
  const reports = await reportsOf(`
    import { exec, execFileSync } from "node:child_process";
    import { createSocket } from "node:dgram";
    import { Resolver } from "node:dns/promises";
    import { createServer } from "node:net";
    import { Worker } from "node:worker_threads";
    const resolver = new Resolver();
    resolver.setServers(["127.0.0.1:${udpPort}"]);
    // So that one process can make every attempt.
    process.exit = () => { throw new Error(); };
    export default () => async () => {
      ${attempts.map(([, code]) => `try { await ${code}; } catch {}`).join("\n")}
    };`);
  expect(reports.flatMap(({ feature }) => feature ?? [])).toEqual(attempts.map(([feature]) => feature));
  expect(decoy.visits).toBe(0);
});
