import type { FaultKind } from "../../../sim/faults";

/** What an editor shows for each field of a scenario file, by the object that has the field. */
export const schema = {
  title: "Lockstep scenario",
  summary: "Who buys, under which lock, and what goes wrong. Times are whole milliseconds.",
  choice: "{{name}}: {{meaning}}",
  onlyFor: "Only for {{presets}}.",
  notFor: "Ignored by {{presets}}.",

  scenario: {
    $schema: "Where an editor finds this schema. Lockstep keeps it and does not read it.",
    version:
      "The version of the file format: 2. In version 1, redisson and fair have none of Redisson's own defaults.",
    title: "The scenario's name, as plain text.",
    story: "What goes wrong, as plain text.",
    source: "The public report that an incident is taken from.",
    seed: "Decides jitter, retry waits and drawn work times. The same seed gives the same run.",
    horizonMs: "When the run ends. Without it, the run ends once nothing more is getting done.",
    clients: "The buyers: a list of them, or a crowd with a count.",
    shop: "The stock, and what a buyer does with it.",
    network: "How long messages take.",
    redis: "Replicas, failover and persistence of the lock servers.",
    lock: "The lock and its options. An option that the preset lacks is ignored, and the result says so.",
    faults: "What goes wrong. Each fault fires once, and has either atMs or when.",
    scripts:
      "Your own Lua in place of bundled scripts, by the script's name. It runs only in the simulation.",
    expect: "What a run must give under each preset that is named. lockstep check runs them all.",
    fix: "A second run of the same buyers and faults, with some settings changed.",
    program: 'Your own lock code, which runs when lock.preset is "program".',
  },
  program: {
    file: "The path of a JavaScript or TypeScript module, from this file's folder.",
    source: "The module's text. It can import Node's modules and the packages that Lockstep ships.",
  },
  source: {
    label: "The text of the link.",
    url: "The report's address, which must start with https://.",
  },
  clients: {
    id: "The buyer's name, by which faults and expectations refer to it.",
    startMs: "When its request arrives.",
    service: "The process that serves it. By default it has one of its own.",
    workMs: "Its own work time, in place of the shop's.",
    token: "Its token, in place of the one that lock.token gives it.",
    count: "How many buyers there are. They are named c1, c2 and so on.",
    services: "How many processes, s1, s2 and so on, serve them in turn. By default each has its own.",
    overMs: "The buyers arrive evenly over this time.",
  },
  workMs: {
    minMs: "The shortest work time that a buyer can draw.",
    maxMs: "The longest work time that a buyer can draw.",
  },
  shop: {
    stock: "Items on sale.",
    workMs: "The time from the read to the write: a number, or a range that each buyer draws from.",
    write: "set writes the stock that was read, less one. decr sends DECR.",
    nested: "Does the work inside a second hold of the same lock.",
    commitLateMs: "Above 0, the lock is released first, and the write goes this much later.",
  },
  network: {
    latencyMs: "The time that a message takes, one way.",
    jitterMs: "Up to this much is added to each message. A link never reorders.",
  },
  redis: {
    replicas: "Replicas of m1. With any, there is a Sentinel too.",
    replicationMs: "How long a write takes to reach a replica.",
    failoverMs: "How long the master, or ZooKeeper's leader, is out of reach before it is replaced.",
    persistence: "What a crash keeps: nothing, the writes before the last whole second (everysec), or all.",
  },
  lock: {
    preset: "How the lock is taken and released.",
    ttlMs: "The key's life, or ZooKeeper's session timeout.",
    retryMs: "After a failed try, a client waits one to two times this.",
    maxTries: "After this many tries the buyer is told busy. A wake-up counts as a try.",
    maxWaitMs: "After waiting this long the buyer is told busy.",
    timeoutMs: "How long a client waits for any one reply. The command may still run.",
    token: "The lock's value: unique, the same for all, or the same for each service's nth request.",
    finally: "If false, there is no release after an exception or a failed store command.",
    expireAlways: "Sends EXPIRE after a failed SETNX too.",
    renew: "Renews the key every third of the TTL. On by default for watchdog, redisson and fair.",
    nodes: "How many independent masters there are. The default is 5 for Redlock, and 1 for a program.",
    checkValidity: "Fails the try if the time spent and the clock drift leave nothing of the TTL.",
    waitReplicas:
      'Sends WAIT for this many replicas. Without them, the client releases and the try fails. The default is 0, but for Redisson 4.7.0 "connected": it waits for the connected replicas, and needs one if there are any.',
    fencing:
      "What the store refuses: a write with an old number (write), such a read too (read-write), or a write after another token has read (stamp). The numbers need one master or ZooKeeper.",
    successReply: "What the client compares SET's reply with. Redis says OK, so ok never matches.",
    release: "Releases with a compare-and-delete script, or with DELEX key IFEQ token (Redis 8.4).",
    delayedRestart: "A crashed master stays down for at least the TTL and the drift.",
    redissonVersion:
      "Which Redisson to follow. 3.6.5 has no WAIT and, like all before 3.44, stops renewing after one failure.",
    onBusy: "What a request does on giving up: answer busy, release first, or proceed without the lock.",
    retryOnError:
      "If false, a timeout or an error reply while taking the lock fails the request. The default is true, but Redisson takes a number of retries: 4 in 4.7.0, and 3 in 3.6.5.",
    retryOnSubscribe: "If false, a waiter sleeps right after subscribing, without trying again.",
    renewRetakes: "A renewal that finds no key sets it again.",
    abortOnLoss: "If a renewal was refused, the request fails after its work instead of writing.",
    waitForAll: "Counts the votes only when all are in or have timed out.",
    minHoldMs: "The client does not release until this long after it got inside.",
    waiterGraceMs:
      "A waiter that is this overdue is dropped from the queue. The default is maxWaitMs or else 300000 in Redisson 4.7.0, and 5000 in 3.6.5.",
  },
  faults: {
    target: "A client's id, a service, or a server: m1, m2…, m1r1…, sentinel or store.",
    restartMs: "A crashed server comes back after this long. A service never does.",
    durationMs: "How long it lasts. A partition without it lasts to the end.",
    between: "Two lists of names. Nothing passes from one to the other.",
    from: "The sender: a client, a service or a server.",
    to: "The receiver: a client, a service or a server.",
    byMs: "How late the message is, or how far the clock moves. A clock goes back if it is negative.",
    atMs: "Fires at this time. Give this or when.",
    when: "Fires when a client reaches a milestone. Give this or atMs.",
  },
  faultType: {
    crash: "A server or a whole service dies.",
    pause: "A server or a whole service stops, watchdogs included, and then catches up.",
    stall: "One request stops. Its watchdog does not.",
    throw: "The request throws after its next acquired, read, writing or written.",
    partition: "The network is cut between two groups.",
    delay: "A link's next message is late, and holds up those behind it.",
    drop: "A link's next message is lost.",
    "clock-jump": "A server's wall clock moves.",
    evict: "A Redis server drops the lock's key.",
  } satisfies Record<FaultKind, string>,
  when: {
    client: "The id of the client to wait for.",
    reaches:
      "In order: granted (a server has stored the lock), acquired (the client is inside), read, writing (the work is over), written, deleting (the release is about to go), done.",
    afterMs: "Fires this long after the milestone.",
  },
  expect: {
    violations: "The exact set of kinds. An empty list is not met by an inconclusive run.",
    sold: "Writes that the store applied.",
    left: "The stock at the end.",
    oversold: "By how much the orders and the stock left exceed what was on sale.",
    clients: "The results of any of the buyers, by id.",
    order: "The buyers' ids, in the order in which they got inside.",
    inconclusive: "Whether the run ends without proving anything, as when a client is stuck.",
    unfired:
      "The faults whose moment never comes, by their places in the list, from 0. Any other such fault fails the check.",
    failedScripts: "The exact set of scripts that raise an error as they run.",
  },
  fix: {
    summary: "The fix in a sentence.",
    change: "Settings to lay over the scenario's own.",
    expect: "What the run with the fix must give.",
  },
} as const;
