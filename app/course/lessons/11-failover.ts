import { FAILOVER, whenA } from "../faults";
import type { Lesson } from "../lesson";

const WAITING = { preset: "redisson" } as const;
const code = { lines: /wait(Replicas)?\(|copies/ };

export default {
  title: { en: "Failover and WAIT", zh: "主从切换与 WAIT" },
  scenes: [
    {
      title: { en: "The master dies", zh: "主节点宕机" },
      scenario: { ...FAILOVER, lock: { preset: "redisson", redissonVersion: "3.6.5" } },
      question: {
        setting: {
          en: "The master, `m1`, now copies its data to a replica, {{lag}} behind. If the master fails, a monitor called Sentinel promotes the replica: a failover. The lock is an old Redisson, `3.6.5`. The master crashes just as {A} gets it, {B} arrives a moment later, and {A}’s work outlasts the failover.",
          zh: "为了高可用，主节点 `m1` 配了一个从节点，复制延迟 {{lag}}；主节点一旦挂了，哨兵（Sentinel）就把从节点提升为主节点。锁用的是旧版 Redisson `3.6.5`。{A} 刚得知自己拿到锁，主节点就宕机了。{B} 随后赶到，而切换完成时 {A} 的业务还没做完。",
        },
        ask: { en: "How many orders for the one item?", zh: "一件商品，会有几个订单？" },
        choices: [
          { en: "None", zh: "没有", means: { sold: 0 } },
          { en: "One", zh: "一个", means: { sold: 1 } },
          { en: "Two", zh: "两个", means: { sold: 2 } },
        ],
      },
      steps: [
        {
          at: { situation: "lost.copy", inside: ["A"] },
          en: "Redis replies first and copies to its replicas afterwards. The master has died in between, so {A}’s key never arrives.",
          zh: "Redis 是先回复客户端，再异步复制给从节点的。主节点恰好死在这中间，{A} 的 key 没能传过去。",
        },
        {
          at: { situation: "read.same", client: "B", other: "A", inside: ["A", "B"] },
          en: "The replica becomes the master, and has never heard of {A}. It grants the lock to {B}, while {A} is still at work.",
          zh: "从节点升为主节点，可它上面没有 {A} 的 key，于是又把锁给了 {B}，而 {A} 还在处理业务。",
        },
      ],
      why: {
        en: "Both clients did everything right. {A}’s watchdog even finds the key gone, but nothing stops the request.",
        zh: "两个客户端都没做错任何事。{A} 的看门狗甚至发现 key 不见了，但它不会让业务停下来。",
      },
      tells: [
        { situation: "failover.withoutKey", violates: ["lost-lock"] },
        { situation: "renew.refused", client: "A" },
      ],
      ends: { violations: ["lost-lock", "overlap", "oversell"], sold: 2 },
      aside: {
        en: "The window is small: a healthy replica is usually under a millisecond behind, and the work must outlast the failover, for which Sentinel waits 30 s by default. Redisson 4.7.0 also sends `WAIT` by default, as the next run shows.",
        zh: "这个窗口很小：健康的从节点通常落后不到一毫秒，而且业务得比主从切换还久，Sentinel 默认要等 30 秒才切换。Redisson 4.7.0 默认还会发送 `WAIT`，下一次运行就能看到。",
      },
    },
    {
      title: { en: "The same crash, with WAIT", zh: "同样的宕机，加上 WAIT" },
      scenario: { ...FAILOVER, lock: WAITING },
      code,
      question: {
        setting: {
          en: "The shop moves to Redisson `4.7.0`. After taking the key, {A} now sends `WAIT`, and goes inside only if a replica confirms the key in time. The master crashes at the same point as before.",
          zh: "商店升级到了 Redisson `4.7.0`。写入 key 之后，{A} 再发一条 `WAIT`，只有从节点及时确认收到，它才进入临界区。主节点在同样的时机宕机。",
        },
        ask: { en: "How many orders now?", zh: "这次会有几个订单？" },
        choices: [
          { en: "One", zh: "一个", means: { sold: 1 } },
          { en: "Two", zh: "两个", means: { sold: 2 } },
        ],
      },
      steps: [
        {
          at: { situation: "confirm", client: "A", count: 1 },
          code: { lines: /connection/ },
          en: "`WAIT` vouches only for the writes of its own connection. A pool may send it on another, and ioredis resends it after reconnecting, perhaps to a new master. Either can confirm a key that was never copied. So this code keeps one connection for both commands, and fails if it breaks.",
          zh: "`WAIT` 只对本连接上的写入负责。连接池可能换一条连接来发它；ioredis 重连后还会重发，对面也许已是新的主节点。两种情况下，key 明明没复制过去，也可能得到确认。所以这段代码让两条命令独占一条连接，连接一断就算失败。",
        },
        {
          at: { situation: "enter.held", client: "A" },
          en: "{A} gets inside only at {{now}}, once the key has been copied. That is the cost: every lock now waits for replication.",
          zh: "key 复制过去之后，{A} 直到 {{now}} 才进入临界区。这就是代价：每次加锁都要多等一次主从复制。",
        },
      ],
      aside: {
        en: "Redisson sends the script and `WAIT` in one batch. If no replica confirms within 1 s, it unlocks and tries again, and after 4 retries it throws.",
        zh: "Redisson 把脚本和 `WAIT` 放在同一批里发送。1 秒内没有从节点确认，它就解锁再试，重试 4 次后抛异常。",
      },
      why: {
        en: "The promoted replica has {A}’s key, so {B} waits its turn. Redisson waits only for the replicas that are connected. The new master has none, so {B}’s lock is unconfirmed. A client that insisted on a copy would never get in.",
        zh: "被提升的从节点上有 {A} 的 key，{B} 只能等着。Redisson 只等还连着的从节点，而新的主节点一个也没有，所以 {B} 的锁未经确认。要是客户端坚持要有一份副本，它就永远进不去了。",
      },
      tells: [{ situation: "failover.withKey", other: "A" }],
      ends: { violations: [], clients: { A: "bought", B: "sold-out" } },
      otherwise: [
        { scenario: { lock: { preset: "watchdog", waitReplicas: 1 } }, ends: { clients: { B: "stuck" } } },
      ],
    },
    {
      title: { en: "A quick restart", zh: "主节点很快重启" },
      scenario: {
        ...FAILOVER,
        lock: WAITING,
        faults: [{ type: "crash", target: "m1", restartMs: 100, ...whenA("acquired") }],
      },
      code,
      question: {
        setting: {
          en: "Still on Redisson `4.7.0`, `WAIT` has confirmed {A}’s key. Then the master crashes and is back in {{fault}}, before Sentinel acts. The master has saved nothing to disk.",
          zh: "还是 Redisson `4.7.0`，`WAIT` 已经确认从节点收到了 {A} 的 key。接着主节点宕机，{{fault}} 后就重启了，Sentinel 还没来得及切换。主节点没开持久化，重启后数据全丢了。",
        },
        ask: { en: "Does the replica’s copy keep {B} out?", zh: "从节点上的副本能挡住 {B} 吗？" },
        choices: [
          { en: "No", zh: "挡不住", means: { violations: ["lost-lock", "overlap", "oversell"] } },
          { en: "Yes", zh: "挡得住", means: { violations: [] } },
        ],
      },
      aside: {
        en: "A `WAIT` that times out undoes nothing, and Sentinel may promote a replica that never confirmed.",
        zh: "`WAIT` 超时不会撤销已经写入的 key；Sentinel 也可能正好提升那个没确认过的从节点。",
      },
      why: {
        en: "The empty server is still the master, so it grants the lock to {B}, and the replica follows it. `WAIT` narrows the window and does not close it.",
        zh: "重启后数据全空的 `m1` 仍然是主节点，它把锁给了 {B}，从节点也跟着同步过去。`WAIT` 只能降低丢锁的概率，不能杜绝。",
      },
      tells: [
        { situation: "confirm", client: "A", count: 1 },
        { situation: "restart.empty", other: "A" },
        { situation: "replicated", client: "B" },
      ],
      ends: { sold: 2 },
    },
    {
      title: { en: "The fix: do not trust one master", zh: "修复：别只信一个主节点" },
      scenario: {
        shop: FAILOVER.shop,
        lock: { preset: "redlock" },
        faults: [{ type: "crash", target: "m1", restartMs: 100, ...whenA("acquired") }],
      },
      code: { lines: /majority/ },
      why: {
        en: "Take the key on {{masters}} independent masters, and require a majority. `m1` restarts empty as before, but the others still refuse {B}. This is Redlock.",
        zh: "在 {{masters}} 个互相独立的主节点上加锁，过半才算成功。`m1` 重启后照样丢了数据，但其余节点仍然拒绝 {B}。这就是 Redlock。",
      },
      tells: [
        { situation: "restart.empty", server: "m1" },
        { situation: "release.own", client: "A" },
        { situation: "grant.majority", client: "B" },
      ],
      ends: { violations: [], clients: { A: "bought", B: "sold-out" } },
    },
  ],
  takeaway: {
    en: "Replication is asynchronous, so a failover can forget a lock that was granted.",
    zh: "主从复制是异步的，所以主从切换可能丢掉一把已经发出去的锁。",
  },
} satisfies Lesson;
