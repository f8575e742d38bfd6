import { pauseOfA, whenA } from "../faults";
import type { Lesson, Scene } from "../lesson";

const OLD_GRANTS: Scene["scenario"] = { shop: { workMs: 700 }, faults: pauseOfA("granted", 1300) };

export default {
  title: { en: "Redlock", zh: "Redlock" },
  scenes: [
    {
      title: { en: "Two masters down", zh: "两个主节点宕机" },
      scenario: {
        lock: { preset: "redlock" },
        shop: { stock: 2, workMs: 500 },
        faults: ["m1", "m2"].map((target) => ({ type: "crash", target, ...whenA("acquired") })),
      },
      code: { lines: /majority/ },
      question: {
        setting: {
          en: "Redlock sends the same `SET NX PX` to {{masters}} masters, which know nothing of each other. There are {{stock}} items. While {A} holds the lock, two masters crash for good.",
          zh: "Redlock 向 {{masters}} 个互相独立的主节点发送同一条 `SET NX PX`。商品有 {{stock}} 件。{A} 持有锁期间，两个主节点彻底宕机了。",
        },
        ask: { en: "What happens to {B}?", zh: "{B} 会怎样？" },
        choices: [
          { en: "It gets inside beside {A}", zh: "和 {A} 同时进入临界区", means: { oversold: 1 } },
          {
            en: "It buys after {A}",
            zh: "排在 {A} 之后买到",
            means: { violations: [], clients: { B: "bought" } },
          },
          { en: "It can never get the lock", zh: "再也拿不到锁", means: { order: ["A"] } },
        ],
      },
      steps: [
        {
          at: { situation: "setback.minority", client: "B", count: 3, inside: ["A"] },
          en: "{B} needs {{count}} of the {{masters}}, and the three that are left all have {A}’s key. Any two majorities share a master, and that master refuses everyone else while it has the key.",
          zh: "{B} 需要 {{masters}} 个里的 {{count}} 个，而剩下的三个上都有 {A} 的 key。任意两个多数派必有交集，交集里的节点只要还存着 key，就不会再答应别人。",
        },
        {
          at: { situation: "read.fresh", client: "B", inside: ["B"] },
          en: "{A} sends its release to every master. The three survivors are still a majority, and now they grant {B}.",
          zh: "{A} 向所有主节点发送释放脚本。活着的三个仍然过半，这回它们把锁给了 {B}。",
        },
      ],
      why: {
        en: "There is no replica to lag and no failover to wait for. With a third master down, nobody would get the lock at all: Redlock stops rather than guess.",
        zh: "没有会落后的从节点，也不用等主从切换。要是再挂一个，就谁也拿不到锁了：Redlock 宁可不可用，也不冒险发锁。",
      },
      tells: [
        { situation: "lost.down", client: "A", group: ["m1", "m2"] },
        { situation: "release.own", client: "A", group: ["m3", "m4", "m5"] },
        { situation: "grant.majority", client: "B", group: ["m3", "m4", "m5"] },
      ],
      ends: { violations: [], sold: 2, left: 0 },
      otherwise: [
        {
          scenario: { faults: ["m1", "m2", "m3"].map((target) => ({ type: "crash", target, atMs: 0 })) },
          ends: { order: [] },
        },
      ],
    },
    {
      title: { en: "Counting votes", zh: "只数票" },
      scenario: { ...OLD_GRANTS, lock: { preset: "redlock", checkValidity: false } },
      code: { lines: /won/ },
      question: {
        setting: {
          en: "This client only counts the votes. Every master grants {A} the lock for {{ttl}}, but {A} freezes for {{fault}} before it reads the replies. Meanwhile {B} takes the lock and reads the stock.",
          zh: "这个客户端只看是否过半，不管加锁花了多久。所有主节点都把锁给了 {A}，有效 {{ttl}}；可 {A} 还没读到回复，就停顿了 {{fault}}。这期间 {B} 拿到了锁，读了库存。",
        },
        ask: { en: "What does {A} do when it wakes?", zh: "{A} 醒来后会怎么做？" },
        choices: [
          { en: "It goes inside, and oversells", zh: "进入临界区，造成超卖", means: { oversold: 1 } },
          { en: "It asks again, and waits for {B}", zh: "重新加锁，等 {B} 做完", means: { violations: [] } },
        ],
      },
      why: {
        en: "The replies say yes, and they are out of date. The keys have expired, and {B} holds the lock when {A} walks in.",
        zh: "回复写的都是“成功”，但早已过时。key 全都过期了，{A} 进去的时候，锁在 {B} 手里。",
      },
      tells: [
        { situation: "expired.paused", client: "A" },
        { situation: "enter.stale", client: "A", inside: ["A", "B"] },
      ],
      ends: { violations: ["lost-lock", "overlap", "oversell"] },
    },
    {
      title: { en: "The fix: the validity time", zh: "修复：计算有效期" },
      scenario: { ...OLD_GRANTS, lock: { preset: "redlock" } },
      code: { lines: /start|validMs/ },
      why: {
        en: "Redlock reads the clock before it asks and after it has counted. The validity time is the TTL, less the time spent and a margin for clock drift. {A} finds none left, so it releases and asks again.",
        zh: "Redlock 在发请求前和数完票后各看一次时钟。有效期等于 TTL 减去已用的时间，再减去给时钟漂移留的余量。{A} 发现有效期已经没了，于是释放锁，重新申请。",
      },
      tells: [
        { situation: "setback.stale", client: "A" },
        { situation: "setback.minority", client: "A" },
      ],
      ends: { violations: [], order: ["B", "A"], sold: 1 },
      aside: {
        en: "Redisson deprecated its own `RedissonRedLock` in 3.12.5. It now points to `RLock` and `RFencedLock` instead.",
        zh: "Redisson 从 3.12.5 起弃用了自己的 `RedissonRedLock`，现在建议改用 `RLock` 和 `RFencedLock`。",
      },
    },
  ],
  takeaway: {
    en: "A Redlock is yours only while a majority has your key and validity time is left.",
    zh: "在过半的主节点上加锁成功，并且有效期还没用完，这把 Redlock 才算你的。",
  },
} satisfies Lesson;
