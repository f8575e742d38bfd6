import { SLOW_WORK, THREE_BUYERS, whenA } from "../faults";
import type { Lesson, Scene } from "../lesson";

const LATE_RELEASE: Scene["scenario"] = {
  ...THREE_BUYERS,
  faults: [{ type: "stall", target: "A", durationMs: 650, ...whenA("written") }],
};

export default {
  title: { en: "Whose lock is it?", zh: "这把锁是谁的？" },
  scenes: [
    {
      title: { en: "The work outlasts the TTL", zh: "业务比 TTL 还长" },
      scenario: { ...SLOW_WORK, lock: { preset: "set-nx-px" } },
      code: { lines: /redis\.set\(|work\(|prepareOrder/ },
      why: {
        en: "A slow query stretches {A}’s work to {{work}}, and the key expires after {{ttl}}. Nobody tells {A}, so it works on beside {B}, and both sell the item; a later lesson mends that. Here {A}’s late `DEL` finds no key, but what if it finds one?",
        zh: "一条慢查询把 {A} 的业务拖到了 {{work}}，而 key 在 {{ttl}} 后就过期了。没有人通知 {A}，它和 {B} 同时待在临界区，把商品卖了两次，这个问题后面再解决。这次 {A} 迟到的 `DEL` 扑了个空，可要是那时正好有 key 呢？",
      },
      tells: [
        { situation: "expired.working", client: "A", violates: ["lost-lock"] },
        { situation: "release.nothing", client: "A" },
      ],
      ends: { violations: ["lost-lock", "overlap", "oversell"], sold: 2 },
    },
    {
      title: { en: "A late DEL", zh: "迟到的 DEL" },
      scenario: { ...LATE_RELEASE, lock: { preset: "set-nx-px" } },
      code: { lines: /\.del\(/ },
      question: {
        setting: {
          en: "Three buyers want {{stock}} items. {A} writes its order in time, but then hangs for {{fault}} before its `DEL`. Meanwhile its key expires, {B} takes the lock, and {C} starts to wait.",
          zh: "三个买家，{{stock}} 件商品。{A} 按时写完了订单，却在 `DEL` 之前卡了 {{fault}}。这期间它的 key 过期，{B} 拿到了锁，{C} 也来排队了。",
        },
        ask: { en: "All three buy. What is the stock at the end?", zh: "三个人都买到了。最后库存是多少？" },
        choices: [
          { en: "Zero", zh: "零", means: { sold: 3, left: 0 } },
          { en: "One", zh: "还剩一件", means: { sold: 3, left: 1 } },
        ],
      },
      steps: [
        {
          at: { situation: "release.foreign", client: "A", other: "B", inside: ["B"] },
          en: "{A} wakes and sends its `DEL`. The key under that name is now {B}’s, and `DEL` does not ask whose it is.",
          zh: "{A} 缓过来，发出了 `DEL`。可这时 key 已经是 {B} 的了，而 `DEL` 不管 key 是谁的。",
        },
        {
          at: { situation: "read.same", client: "C", other: "B", inside: ["B", "C"] },
          en: "{C} finds the lock free and reads {{left}}, just as {B} did. {B} was never slow, and it has lost its lock all the same.",
          zh: "{C} 发现锁空着，进去后和 {B} 一样读到 {{left}}。{B} 一点也不慢，锁却照样丢了。",
        },
      ],
      why: {
        en: "That is a wrong release, and the shop now offers an item that it does not have. It spreads, too: {B} goes on to delete {C}’s key. Our code has always stored a token as the key’s value, and never checked it before deleting.",
        zh: "这就是误删：库存里多出了一件根本不存在的商品。而且它会传染，{B} 接着又删掉了 {C} 的 key。我们一直把 `token` 写进 key，却从没核对过；它就是唯一标识，删之前得先看是不是自己的。",
      },
      tells: [{ situation: "release.foreign", client: "B", other: "C" }],
      ends: { violations: ["lost-lock", "overlap", "oversell", "wrong-release"], sold: 3, left: 1 },
    },
    {
      title: { en: "A thread id as the token", zh: "用线程 ID 当标识" },
      scenario: { ...LATE_RELEASE, lock: { preset: "token-get-del", token: "thread-id" } },
      code: { lines: /"thread-|holder/ },
      why: {
        en: "Each request stores its thread’s id, and deletes the key only if `GET` returns that id. But each process numbers its own threads, and {A} and {B} have the same number. {A} takes {B}’s key for its own.",
        zh: "每个请求存入自己的线程 ID，只有 `GET` 到同一个 ID 才删除。可线程 ID 是各个进程自己编的，{A} 和 {B} 正好同号，于是 {A} 把 {B} 的 key 当成了自己的。",
      },
      tells: [
        { situation: "check.twin", client: "A", other: "B" },
        { situation: "release.foreign", client: "A", other: "B" },
      ],
      ends: { violations: ["lost-lock", "overlap", "oversell", "wrong-release"] },
    },
    {
      title: { en: "The fix: a random token", zh: "修复：随机的唯一标识" },
      scenario: { ...LATE_RELEASE, lock: { preset: "token-get-del" } },
      code: { lines: /UUID|holder/ },
      why: {
        en: "Keep the check, and go back to a random UUID for each request. {A} wakes, sees a token that is not its own, and leaves the key alone. {C} waits its turn.",
        zh: "保留这个判断，标识换回每个请求随机生成的 UUID。{A} 缓过来后发现标识不是自己的，就不去碰那个 key，{C} 也老老实实地排在后面。",
      },
      tells: [{ situation: "check.other", client: "A", other: "B" }],
      ends: { violations: [], sold: 3, left: 0, order: ["A", "B", "C"] },
    },
  ],
  takeaway: {
    en: "A lock with a TTL can stop being yours. Sign it with a token that nobody else has.",
    zh: "带 TTL 的锁随时可能不再属于你。给它写上一个别人不会有的唯一标识。",
  },
} satisfies Lesson;
