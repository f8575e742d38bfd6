import { OK, type Reply } from "../../../trace/protocol";
import { unmodelled } from "../../lua/stop";
import { keyword, type Words } from "../../redis/commands/definition";
import { DATABASES } from "../../redis/databases";
import type { Host } from "../host";
import type { Session } from "../session";
import type { SessionCommands } from "./definition";

/** The first with CLIENT SETINFO, and whose WAIT heeds only its own connection's writes. */
export const REDIS_VERSION = "7.2.0";
const PORT = 6379;
const DAY_MS = 86_400_000;

type Fields = Readonly<Record<string, string | number>>;

function replicationFields({ master, followers }: Host): Fields {
  const role: Fields =
    master === null ? { role: "master" } : { role: "slave", master_host: master.name, master_port: PORT };
  const replicas = followers.map(({ name, offset }, at) => [
    `slave${at}`,
    `ip=${name},port=${PORT},state=online,offset=${offset},lag=0`,
  ]);
  return { ...role, connected_slaves: followers.length, ...Object.fromEntries(replicas) };
}

/** What clients and locks read: whether the server is ready, how long it has been up, and who replicates it. */
const sectionsOf = (host: Host): Readonly<Record<string, Fields>> => ({
  Server: {
    redis_version: REDIS_VERSION,
    redis_mode: "standalone",
    tcp_port: PORT,
    uptime_in_seconds: Math.floor(host.uptimeMs / 1000),
    uptime_in_days: Math.floor(host.uptimeMs / DAY_MS),
  },
  Persistence: { loading: 0 },
  Replication: replicationFields(host),
  Cluster: { cluster_enabled: 0 },
});

function info({ host }: Session, words: Words): Reply {
  const sections = Object.entries(sectionsOf(host));
  const asked = words.slice(1).map(keyword);
  const named = asked.filter((word) => !["DEFAULT", "ALL", "EVERYTHING"].includes(word));
  const lacking = named.find((word) => !sections.some(([title]) => keyword(title) === word));
  if (lacking !== undefined) throw unmodelled(`INFO ${lacking}`);
  const wantsAll = asked.length === 0 || named.length < asked.length;
  return sections
    .filter(([title]) => wantsAll || named.includes(keyword(title)))
    .map(([title, fields]) => [`# ${title}`, ...Object.entries(fields).map((field) => field.join(":")), ""])
    .map((lines) => lines.join("\r\n"))
    .join("\r\n");
}

function role({ host: { master, followers, offset } }: Session): Reply {
  if (master !== null) return ["slave", master.name, PORT, "connected", offset];
  return ["master", offset, followers.map((replica) => [replica.name, String(PORT), String(replica.offset)])];
}

function flushAll({ host }: Session, words: Words): Reply {
  let reply: Reply = OK;
  for (let db = 0; db < DATABASES; db++) reply = host.run(words.with(0, "FLUSHDB"), db);
  return reply;
}

export const SERVER_COMMANDS: SessionCommands = {
  INFO: { arity: -1, run: info },
  ROLE: { arity: 1, run: role },
  FLUSHALL: { arity: -1, run: flushAll },
};
