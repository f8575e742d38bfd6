import type { Text } from "./text";

export interface Term {
  readonly name: Text;
  readonly meaning: Text;
  /** The lesson that brings it in. */
  readonly lesson: string;
}

/** In the order of the course. */
export const GLOSSARY: readonly Term[] = [
  {
    name: { en: "Inside", zh: "在临界区内" },
    meaning: {
      en: "In the critical section: acting as the only one to touch the stock. It is the client’s belief, and may be false.",
      zh: "客户端认为只有自己在动库存，并照此行事。这只是它的认知，未必是事实。",
    },
    lesson: "check-then-act",
  },
  {
    name: { en: "Overlap", zh: "互斥失效" },
    meaning: { en: "Two clients are inside at once.", zh: "两个客户端同时在临界区内。" },
    lesson: "check-then-act",
  },
  {
    name: { en: "Oversell", zh: "超卖" },
    meaning: {
      en: "The orders and the stock left add up to more than was on sale.",
      zh: "订单数加上剩余库存，超过了原有的商品数。",
    },
    lesson: "check-then-act",
  },
  {
    name: { en: "Store", zh: "存储端" },
    meaning: {
      en: "The server that keeps the stock, apart from those that keep the lock.",
      zh: "保存库存的那台服务器，和保存锁的服务器是分开的。",
    },
    lesson: "check-then-act",
  },
  {
    name: { en: "Mutex", zh: "互斥锁" },
    meaning: {
      en: "A lock inside one process, which lets in one thread at a time.",
      zh: "进程内部的锁，一次只放一个线程进去。",
    },
    lesson: "check-then-act",
  },
  {
    name: { en: "Deadlock", zh: "死锁" },
    meaning: {
      en: "The lock stays taken, and nothing will ever release it.",
      zh: "锁一直被占着，再也不会有人释放。",
    },
    lesson: "finally",
  },
  {
    name: { en: "TTL", zh: "过期时间" },
    meaning: {
      en: "A key’s time to live, after which Redis drops it. A lock that has one is also called a lease.",
      zh: "key 还能存活多久，时间一到 Redis 就删掉它。带过期时间的锁也叫租约。",
    },
    lesson: "finally",
  },
  {
    name: { en: "Lost lock", zh: "锁丢失" },
    meaning: {
      en: "A client is still inside, and the lock is no longer its own.",
      zh: "客户端还在临界区内，锁却已经不是它的了。",
    },
    lesson: "tokens",
  },
  {
    name: { en: "Wrong release", zh: "误删" },
    meaning: { en: "A client removes a lock that another has set.", zh: "一个客户端删掉了别人加的锁。" },
    lesson: "tokens",
  },
  {
    name: { en: "Token", zh: "唯一标识" },
    meaning: {
      en: "The random value in the lock’s key, by which its holder knows it.",
      zh: "写在锁的 key 里的随机值，持有者靠它认出自己的锁。",
    },
    lesson: "tokens",
  },
  {
    name: { en: "Stall", zh: "卡顿" },
    meaning: {
      en: "One request hangs, as on a slow call. Its watchdog runs on.",
      zh: "一个请求卡住了，比如遇到慢调用。它的看门狗照常运行。",
    },
    lesson: "tokens",
  },
  {
    name: { en: "Pause", zh: "停顿" },
    meaning: {
      en: "A whole process freezes, as in a garbage collection. Its watchdog and heartbeats freeze too.",
      zh: "整个进程冻住了，比如发生 GC。它的看门狗和心跳也一起停下。",
    },
    lesson: "lua-release",
  },
  {
    name: { en: "Atomic", zh: "原子" },
    meaning: {
      en: "Done as one step, with nobody else’s command in the middle.",
      zh: "一步完成，中间插不进别人的命令。",
    },
    lesson: "lua-release",
  },
  {
    name: { en: "Watchdog", zh: "看门狗" },
    meaning: {
      en: "A timer in the holder’s process that keeps renewing the TTL.",
      zh: "持有者进程里的定时器，不断给锁续期。",
    },
    lesson: "watchdog",
  },
  {
    name: { en: "Re-entrant", zh: "可重入" },
    meaning: {
      en: "The holder can take the lock again, and must release it as many times.",
      zh: "持有者可以再次加锁，加了几次就要释放几次。",
    },
    lesson: "redisson",
  },
  {
    name: { en: "Fair lock", zh: "公平锁" },
    meaning: {
      en: "Waiters get the lock in the order in which they asked.",
      zh: "等待者按申请的先后顺序拿到锁。",
    },
    lesson: "redisson",
  },
  {
    name: { en: "Master, replica", zh: "主节点、从节点" },
    meaning: {
      en: "The master takes the writes, and copies them to its replicas after it has replied.",
      zh: "主节点负责写入，回复客户端之后，再把数据复制给从节点。",
    },
    lesson: "failover",
  },
  {
    name: { en: "Sentinel", zh: "哨兵" },
    meaning: {
      en: "The monitor that notices a failed master and chooses a replica to take its place.",
      zh: "负责监控的进程：发现主节点故障后，挑一个从节点接替它。",
    },
    lesson: "failover",
  },
  {
    name: { en: "Failover", zh: "主从切换" },
    meaning: {
      en: "Sentinel promotes a replica in place of a failed master. Writes that had not reached it are lost.",
      zh: "主节点故障后，Sentinel 把一个从节点提升为主节点。还没复制过去的写入会丢失。",
    },
    lesson: "failover",
  },
  {
    name: { en: "Redlock", zh: "Redlock" },
    meaning: {
      en: "A lock that is taken on a majority of independent Redis masters.",
      zh: "在过半的、互相独立的 Redis 主节点上加的锁。",
    },
    lesson: "redlock",
  },
  {
    name: { en: "Majority", zh: "多数派" },
    meaning: {
      en: "More than half of the servers. Any two majorities have a server in common.",
      zh: "超过一半的节点。任意两个多数派至少有一个共同的节点。",
    },
    lesson: "redlock",
  },
  {
    name: { en: "Validity time", zh: "有效期" },
    meaning: {
      en: "How long a Redlock can be relied on: the TTL, less the time taken to get it and a margin for clock drift.",
      zh: "Redlock 还能信多久：TTL 减去加锁用掉的时间，再减去时钟漂移的余量。",
    },
    lesson: "redlock",
  },
  {
    name: { en: "Clock drift", zh: "时钟漂移" },
    meaning: {
      en: "Clocks running at slightly different rates. A jump is a clock being set all at once.",
      zh: "各个时钟走得快慢不一。时钟被一下子拨到别的时间，则叫跳变。",
    },
    lesson: "redlock",
  },
  {
    name: { en: "Partition", zh: "网络分区" },
    meaning: {
      en: "Some machines cannot reach others, though all are running.",
      zh: "机器都还活着，但有一部分互相连不上。",
    },
    lesson: "redlock-debate",
  },
  {
    name: { en: "Fencing token", zh: "fencing 令牌" },
    meaning: {
      en: "A number that rises with each grant. The store refuses any lower than the highest that it has seen.",
      zh: "每次加锁都递增的号。比存储端见过的最大号更小的请求，一律被拒绝。",
    },
    lesson: "fencing",
  },
  {
    name: { en: "Session", zh: "会话" },
    meaning: {
      en: "A client’s standing with ZooKeeper. Heartbeats keep it open. Silence ends it, and so does Curator after as long without a connection.",
      zh: "客户端和 ZooKeeper 之间的连接状态，靠心跳维持，长时间没动静就过期；断连同样久，Curator 也会自行结束它。",
    },
    lesson: "zookeeper",
  },
  {
    name: { en: "Ephemeral node", zh: "临时节点" },
    meaning: {
      en: "A ZooKeeper entry that is deleted when its client’s session ends.",
      zh: "ZooKeeper 里的一种节点，客户端的会话一结束就被删除。",
    },
    lesson: "zookeeper",
  },
];
