import { EXCEPTION, GC_PAUSE, SLOW_WORK } from "../faults";
import type { Lesson } from "../lesson";

export default {
  title: { en: "The watchdog", zh: "看门狗" },
  scenes: [
    {
      title: { en: "Slow work again", zh: "再看慢业务" },
      scenario: { ...SLOW_WORK, lock: { preset: "token-lua" } },
      code: { lines: /redis\.set\(|work\(|prepareOrder/ },
      question: {
        setting: {
          en: "The lock has a TTL of {{ttl}}, a unique token and a Lua release. There is one item, {A}’s work takes {{work}}, and {B} is waiting.",
          zh: "这把锁有 {{ttl}} 的 TTL、唯一标识和 Lua 释放脚本。商品只有一件，{A} 的业务要跑 {{work}}，{B} 也在抢。",
        },
        ask: { en: "Does the token stop a second order?", zh: "唯一标识能拦住第二个订单吗？" },
        choices: [
          { en: "No", zh: "拦不住", means: { sold: 2 } },
          { en: "Yes", zh: "拦得住", means: { sold: 1 } },
        ],
      },
      otherwise: [
        {
          scenario: {
            lock: { preset: "token-lua", ttlMs: 5000 },
            faults: [{ type: "crash", target: "A", atMs: 500 }],
            horizonMs: 5000,
          },
          ends: { order: ["A"] },
        },
      ],
      why: {
        en: "The token guards the release, and does nothing for the work: the key expires under {A}, and {B} comes in. A longer TTL is only another guess, and makes everyone wait longer after a crash.",
        zh: "唯一标识只管释放，管不了业务：{A} 还没做完 key 就过期了，{B} 随即进来。把 TTL 调大只是换个数字去猜，持有者崩溃后，大家还得等更久。",
      },
      tells: [{ situation: "expired.working", client: "A" }],
      ends: { violations: ["lost-lock", "overlap", "oversell"] },
    },
    {
      title: { en: "Renew while you work", zh: "边干活，边续期" },
      scenario: { ...SLOW_WORK, lock: { preset: "watchdog" } },
      code: { lines: /watchdog\.|RENEW/ },
      steps: [
        {
          at: { situation: "renew.done", client: "A", atMs: 348, inside: ["A"] },
          code: { script: "renew", lines: /redis\.call/ },
          en: "A watchdog is a timer in the holder’s process. Every third of the TTL it runs this script: if the token is still mine, start the TTL again.",
          zh: "看门狗就是持有者进程里的一个定时器。每过三分之一个 TTL，它就执行这段脚本：只要标识还是我的，就重置 TTL，这就是续期。",
        },
      ],
      why: {
        en: "The wedge fills up again and again, and {A} keeps the lock for all {{work}}. If the process crashes, its watchdog dies with it, so the TTL can stay short.",
        zh: "TTL 一次次被续满，{A} 在整整 {{work}} 里都持有锁。万一进程崩溃，看门狗也跟着没了，所以 TTL 可以设得很短。",
      },
      ends: { violations: [], clients: { A: "bought", B: "sold-out" } },
      aside: {
        en: "A renewal that fails must be tried again. Before 3.44, Redisson’s watchdog stopped for good after one error.",
        zh: "续期失败了必须再试。3.44 之前，Redisson 的看门狗只要出错一次，就再也不续期了。",
      },
      otherwise: [
        {
          scenario: { faults: [{ type: "crash", target: "A", atMs: 500 }] },
          ends: { violations: [], clients: { A: "crashed", B: "bought" } },
        },
      ],
    },
    {
      title: { en: "What it cannot fix", zh: "看门狗管不了的" },
      scenario: { lock: { preset: "watchdog" }, faults: GC_PAUSE },
      code: { lines: /watchdog\./ },
      why: {
        en: "A long garbage collection freezes the whole process, watchdog and all. Nothing renews the key, so it expires and {B} gets in. Keep this run in mind: no lock that is still to come stops it alone.",
        zh: "一次长 GC 会让整个进程停顿，看门狗也不例外。没有人续期，key 就过期了，{B} 随即进来。记住这次运行：后面的锁没有哪把能单靠自己挡住它。",
      },
      tells: [
        { situation: "pause.renewing", other: "A" },
        { situation: "expired.paused", client: "A" },
      ],
      ends: { violations: ["lost-lock", "overlap", "oversell"] },
      otherwise: (["redisson", "fair", "redlock", "zookeeper"] as const).map((preset) => ({
        scenario: { lock: { preset } },
        ends: { oversold: 1 },
      })),
    },
    {
      title: { en: "A forgotten finally", zh: "忘了写 finally" },
      scenario: { lock: { preset: "watchdog", finally: false }, faults: EXCEPTION },
      code: { lines: /watchdog\./ },
      question: {
        setting: {
          en: "Someone leaves out the `finally`, since the key has a TTL anyway. {A} takes the lock and throws. Its process stays up.",
          zh: "有人觉得反正有 TTL，就没写 `finally`。{A} 拿到锁后抛了异常，它的进程还活着。",
        },
        ask: { en: "When does {B} get the lock?", zh: "{B} 什么时候能拿到锁？" },
        choices: [
          {
            en: "When the TTL of {{ttl}} is over",
            zh: "等 {{ttl}} 的 TTL 用完",
            means: { order: ["A", "B"] },
          },
          { en: "Never", zh: "永远拿不到", means: { violations: ["deadlock"], order: ["A"] } },
        ],
      },
      steps: [
        {
          at: { situation: "renew.done", client: "A", inside: [] },
          en: "{A}’s request has ended with an error, but nothing stopped its watchdog. It renews a lock that nobody is using.",
          zh: "{A} 的请求已经报错结束，却没有人停掉它的看门狗。看门狗还在给一把没人用的锁续期。",
        },
      ],
      why: {
        en: "A watchdog knows that the process is alive, not that the work is moving. It will hold this lock until the process ends.",
        zh: "看门狗只知道进程还活着，不知道业务是不是还在跑。只要进程不退出，它就会一直占着这把锁。",
      },
      ends: { violations: ["deadlock"], clients: { A: "error", B: "stuck" } },
    },
    {
      title: { en: "The fix: stop it in finally", zh: "修复：在 finally 里停掉它" },
      scenario: { lock: { preset: "watchdog" }, faults: EXCEPTION },
      code: { lines: /finally|watchdog\.stop/ },
      why: {
        en: "Stop the watchdog and release the lock in `finally`. With renewal, the TTL no longer covers for a release that you forgot.",
        zh: "在 `finally` 里停掉看门狗，再释放锁。有了续期，忘记释放锁时，TTL 就不再替你兜底了。",
      },
      ends: { violations: [], clients: { A: "error", B: "bought" } },
    },
  ],
  takeaway: {
    en: "A watchdog renews until you stop it. If it is frozen or cut off from Redis, the lock still expires.",
    zh: "你不停掉它，看门狗就一直续期。可它要是跟着停顿了，或者连不上 Redis，锁照样会过期。",
  },
} satisfies Lesson;
