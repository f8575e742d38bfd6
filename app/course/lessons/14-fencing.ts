import { FAILOVER, GC_PAUSE, pauseOfA } from "../faults";
import type { Lesson, Moment, Scene } from "../lesson";

/** A wakes after B's read and before B's write. */
const EARLY_WAKING: Scene["scenario"] = {
  clients: [{ id: "A" }, { id: "B", startMs: 60, workMs: 700 }],
  faults: pauseOfA("read", 1400),
};

const highest = (number: string): Moment["keys"] => ({ server: "store", values: { "stock:guard": number } });

export default {
  title: { en: "Fencing", zh: "Fencing 令牌" },
  scenes: [
    {
      title: { en: "A number with every grant", zh: "每次加锁，发一个号" },
      scenario: { lock: { preset: "token-lua", fencing: "write" }, faults: GC_PAUSE },
      code: { script: "store-fenced", lines: /tonumber|FENCED/ },
      steps: [
        {
          at: { situation: "write.set", client: "B", keys: highest("2") },
          code: { script: "take-fenced", lines: /INCR/ },
          en: "Each grant comes with a rising number, the fencing token. {A} drew the first, and froze. {B} drew the second and sends it with its write, and the store remembers it.",
          zh: "每次加锁成功都会领到一个递增的号，这就是 fencing 令牌。{A} 领了一号，随即停顿；{B} 领到二号，写入时一起带上，存储端把它记了下来。",
        },
      ],
      why: {
        en: "{A} wakes and writes with the lower number, and the store refuses. Fencing does not prevent the lost lock or the overlap. It stops the late write.",
        zh: "{A} 醒来后带着更小的号去写，被存储端拒绝了。fencing 防不了丢锁，也防不了两人同时进临界区，它拦的是迟到的写入。",
      },
      tells: [{ situation: "write.fenced", client: "A" }],
      ends: { violations: ["lost-lock", "overlap"], sold: 1 },
      aside: {
        en: "Redisson has offered this since 3.19.0, as `RFencedLock`. It draws the number with the grant; checking it is up to your store.",
        zh: "Redisson 从 3.19.0 起提供了这种锁：`RFencedLock`。它在加锁时发令牌，校验则要你的存储端自己来做。",
      },
    },
    {
      title: { en: "A shorter pause", zh: "停顿短一点" },
      scenario: { ...EARLY_WAKING, lock: { preset: "token-lua", fencing: "write" } },
      code: { lines: /work\(|store\./ },
      question: {
        setting: {
          en: "The store checks the number on every write. This time {A} wakes after {{fault}}, when {B} has read the stock and is still at work, so {A} writes first.",
          zh: "存储端对每次写入都校验令牌。这次 {A} 只停顿了 {{fault}}，醒来时 {B} 已经读了库存，还在处理业务，所以 {A} 先写。",
        },
        ask: { en: "Whose write is refused?", zh: "谁的写入会被拒绝？" },
        choices: [
          { en: "{A}’s", zh: "{A} 的", means: { clients: { A: "fenced" } } },
          { en: "{B}’s", zh: "{B} 的", means: { clients: { B: "fenced" } } },
          { en: "Neither", zh: "都不会", means: { sold: 2 } },
        ],
      },
      steps: [
        {
          at: { situation: "write.set", client: "A", keys: highest("1") },
          en: "The store has not seen {B}’s number, since a plain read carries none. {A}’s is the highest so far, and its write passes.",
          zh: "普通的读不带令牌，所以存储端还没见过 {B} 的号。{A} 的号是目前最大的，写入通过了。",
        },
      ],
      why: {
        en: "{B}’s number is higher still, so its write passes too, though it rests on a stale read. The writes came in the right order, and the item was sold twice.",
        zh: "{B} 的号更大，写入当然也能通过，尽管它依据的是过时的库存。两次写入的顺序完全正确，商品还是卖了两次。",
      },
      tells: [{ situation: "write.stale", client: "B", keys: highest("2") }],
      ends: { violations: ["lost-lock", "overlap", "oversell"] },
    },
    {
      title: { en: "The fix: fence the read too", zh: "修复：读也要带令牌" },
      scenario: { ...EARLY_WAKING, lock: { preset: "token-lua", fencing: "read-write" } },
      code: { lines: /work\(|store\./ },
      why: {
        en: "Send the number with the read as well. From the moment that {B} reads, the store refuses anything older, and that stops {A}.",
        zh: "读库存时也带上令牌。从 {B} 读的那一刻起，存储端就拒绝一切更旧的号，{A} 被拦了下来。",
      },
      tells: [
        { situation: "read.same", client: "B", keys: highest("2") },
        { situation: "write.fenced", client: "A" },
      ],
      ends: { violations: ["lost-lock", "overlap"], sold: 1, clients: { A: "fenced", B: "bought" } },
    },
    {
      title: { en: "Who hands out the numbers?", zh: "号是谁发的？" },
      scenario: { ...FAILOVER, lock: { preset: "token-lua", fencing: "read-write" } },
      code: { script: "take-fenced", lines: /INCR/ },
      question: {
        setting: {
          en: "Reads and writes are both fenced, and the numbers come from `INCR` on the lock’s master. That master crashes just after its grant to {A}, and a replica that lags takes over.",
          zh: "读和写都校验令牌，令牌由锁所在的主节点用 `INCR` 生成。主节点刚把锁给了 {A} 就宕机了，落后的从节点接了班。",
        },
        ask: { en: "How many orders for the one item?", zh: "一件商品，会有几个订单？" },
        choices: [
          { en: "One", zh: "一个", means: { sold: 1 } },
          { en: "Two", zh: "两个", means: { sold: 2 } },
        ],
      },
      why: {
        en: "The failover loses the `INCR` along with the key, so {B} draws the same number as {A}. The store cannot tell them apart. The numbers must come from something that never forgets one.",
        zh: "主从切换把那次 `INCR` 和 key 一起弄丢了，{B} 领到了和 {A} 一样的号，存储端分不出谁新谁旧。发号的必须是一个绝不会丢数据的系统。",
      },
      tells: [
        { situation: "read.fresh", client: "A", keys: highest("1") },
        { situation: "failover.withoutKey" },
        { situation: "write.stale", client: "B", keys: highest("1") },
      ],
      ends: { violations: ["lost-lock", "overlap", "oversell"] },
    },
  ],
  takeaway: {
    en: "Fencing works if the store checks reads as well as writes, and if the numbers only ever rise.",
    zh: "fencing 要管用，存储端得对读和写都校验，而且令牌只能递增，不能重复。",
  },
} satisfies Lesson;
