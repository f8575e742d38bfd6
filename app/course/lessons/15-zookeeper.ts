import { GC_PAUSE, whenA } from "../faults";
import type { Lesson } from "../lesson";

export default {
  title: { en: "ZooKeeper", zh: "ZooKeeper" },
  scenes: [
    {
      title: { en: "The leader dies", zh: "Leader 宕机" },
      scenario: {
        lock: { preset: "zookeeper" },
        clients: [{ id: "A" }, { id: "B", startMs: 60 }, { id: "C", startMs: 120 }],
        shop: { stock: 2, workMs: 800 },
        faults: [{ type: "crash", target: "m1", ...whenA("acquired") }],
      },
      code: { lines: /zk\.(create|getChildren)|place ===? 0/ },
      question: {
        setting: {
          en: "ZooKeeper is a group of servers with one leader, and a write counts only once a majority has it. Each client creates a numbered entry, called a node, and the lowest number holds the lock. The leader crashes just as {A} gets the lock, as the Redis master did.",
          zh: "ZooKeeper 是由 Leader 带领的集群，每次写入都要过半的服务器确认。每个客户端创建一个带序号的节点（znode，指一条数据，不是服务器），序号最小的持有锁。{A} 刚拿到锁，Leader 就宕机了，时机和 Redis 丢锁的那次一样。",
        },
        ask: { en: "Does {A} keep the lock?", zh: "{A} 的锁还在吗？" },
        choices: [
          {
            en: "No: another buyer joins it",
            zh: "不在了，别的买家也进来了",
            means: { violations: ["lost-lock", "overlap", "oversell"] },
          },
          { en: "Yes: the others wait", zh: "还在，其他人继续等", means: { violations: [] } },
        ],
      },
      steps: [
        {
          at: { situation: "enter.held", client: "A" },
          en: "{A} waits for a majority to store its node, and then lists the nodes. That is the price: here it takes {{now}}, three times as long as one `SET`.",
          zh: "{A} 先等过半的服务器存下它的节点，再查一次节点列表。这就是代价：这里花了 {{now}}，是一条 `SET` 的三倍。",
        },
        {
          at: { situation: "setback.queued", client: "C", other: "A", inside: ["A"] },
          en: "In {{failover}} the other servers elect a new leader, which has {A}’s node. {B} and {C} line up behind it.",
          zh: "剩下的服务器用 {{failover}} 选出了新的 Leader，它上面有 {A} 的节点。{B} 和 {C} 只能排在后面。",
        },
        {
          at: { situation: "notify.zookeeper", group: ["B"] },
          code: { lines: /zk\.exists|fired|zk\.(delete|remove)/ },
          en: "Each waiter watches only the node just before its own. {A} deletes its node, and only {B} is woken.",
          zh: "每个等待者只监听排在自己前面的那个节点。{A} 删除自己的节点，被唤醒的只有 {B}。",
        },
      ],
      why: {
        en: "The buyers go in one at a time, in the order of their nodes. You pay with slower locking and another cluster to run, which stops granting if it loses its majority.",
        zh: "买家按节点的顺序一个一个进入。代价是加锁更慢，还要多维护一个集群；它一旦凑不齐多数派，就不再发锁。",
      },
      tells: [{ situation: "failover.leader" }],
      ends: { violations: [], order: ["A", "B", "C"], sold: 2 },
      otherwise: [
        {
          scenario: { faults: ["m2", "m3"].map((target) => ({ type: "crash", target, atMs: 0 })) },
          ends: { order: [] },
        },
        { scenario: { faults: [], horizonMs: 29 }, ends: { order: [] } },
        { scenario: { faults: [], horizonMs: 31 }, ends: { order: ["A"] } },
        { scenario: { faults: [], horizonMs: 9, lock: { preset: "set-nx-px" } }, ends: { order: [] } },
        { scenario: { faults: [], horizonMs: 11, lock: { preset: "set-nx-px" } }, ends: { order: ["A"] } },
      ],
    },
    {
      title: { en: "A slow election", zh: "选举迟迟没有结果" },
      scenario: {
        lock: { preset: "zookeeper" },
        shop: { workMs: 4000 },
        redis: { failoverMs: 2000 },
        faults: [{ type: "crash", target: "m1", ...whenA("acquired") }],
      },
      code: { lines: /zk\.create/ },
      question: {
        setting: {
          en: "The node is ephemeral: it has no TTL, and lasts as long as its client’s session. Heartbeats keep the session open, and {{ttl}} of silence ends it. The leader crashes again, but the election takes {{failover}}. {A} uses Curator, the usual Java library, and works for {{work}}.",
          zh: "这种节点是临时节点：没有 TTL，和客户端的会话同生共死。会话靠心跳维持，{{ttl}} 没有动静就会过期。Leader 再次宕机，但这回选举花了 {{failover}}。{A} 用的是 Java 常用的 Curator，业务要做 {{work}}。",
        },
        ask: { en: "Does {A} keep the lock this time?", zh: "这一次，{A} 的锁还在吗？" },
        choices: [
          {
            en: "Yes: the new leader has its node",
            zh: "还在，新的 Leader 上有它的节点",
            means: { violations: [] },
          },
          {
            en: "No: {B} joins it",
            zh: "不在了，{B} 也进来了",
            means: { violations: ["lost-lock", "overlap", "oversell"] },
          },
        ],
      },
      steps: [
        {
          at: { situation: "sessionEnded.holder", client: "A", inside: ["A"] },
          en: "No server has answered for {{ttl}}. Curator takes the session for lost, and ends it by itself. It would tell a listener, but {A}’s code has none and works on.",
          zh: "已经 {{ttl}} 没有服务器响应了。Curator 认定会话已经丢失，自行把它结束。它会通知监听器，可 {A} 的代码没有注册监听器，业务照做不误。",
        },
        {
          at: { situation: "expired.session", client: "A", violates: ["lost-lock"] },
          en: "The new leader has {A}’s node, and gives its session a fresh {{ttl}}. But {A}’s heartbeats now belong to a new session, so the old one expires and the node goes.",
          zh: "新的 Leader 上有 {A} 的节点，还给它的会话重新计时 {{ttl}}。可 {A} 的心跳已经属于新会话了，旧会话到点过期，节点随之删除。",
        },
      ],
      why: {
        en: "{B} gets in while {A} is still at work, and no client was paused. The lock survives an election only if that is over within the session timeout.",
        zh: "{A} 还在处理业务，{B} 就进来了，而且没有哪个客户端停顿过。只有选举在会话超时之内结束，锁才保得住。",
      },
      tells: [{ situation: "read.same", client: "B", inside: ["A", "B"] }],
      ends: { violations: ["lost-lock", "overlap", "oversell"], sold: 2 },
      otherwise: [{ scenario: { redis: { failoverMs: 500 } }, ends: { violations: [] } }],
      aside: {
        en: "Curator asks for a session of 60 s by default. A longer session rides out a longer outage, and keeps a dead holder’s lock for longer.",
        zh: "Curator 默认申请 60 秒的会话超时。会话越长，能扛住的中断越久，但持有者真死了，锁也要更久才释放。",
      },
    },
    {
      title: { en: "The pause, once more", zh: "又是那次停顿" },
      scenario: { lock: { preset: "zookeeper" }, faults: GC_PAUSE },
      code: { lines: /zk\.create/ },
      question: {
        setting: {
          en: "Now every server is well, and the session timeout is still {{ttl}}. {A} reads the stock and freezes for {{fault}}.",
          zh: "这次服务器全都正常，会话超时仍是 {{ttl}}。{A} 读完库存，停顿了 {{fault}}。",
        },
        ask: { en: "Does ZooKeeper prevent the oversell?", zh: "ZooKeeper 能防住超卖吗？" },
        choices: [
          { en: "Yes", zh: "能", means: { oversold: 0 } },
          { en: "No", zh: "不能", means: { oversold: 1 } },
        ],
      },
      steps: [
        {
          at: { situation: "read.same", client: "B", inside: ["A", "B"] },
          en: "A frozen process sends no heartbeats. ZooKeeper cannot tell it from a dead one, so it ends the session and deletes the node. {B} is next in the queue.",
          zh: "停顿的进程发不出心跳。ZooKeeper 分不清它是停顿还是死了，只好让会话过期，删掉它的节点，排在后面的 {B} 随即拿到锁。",
        },
      ],
      why: {
        en: "{B} buys, and then {A} wakes and writes. A session is a TTL with a watchdog, under another name. The servers agree perfectly on who holds the lock, and {A} is not listening.",
        zh: "{B} 买走了商品，随后 {A} 醒来，照样写入。会话其实就是换了个名字的 TTL 加看门狗。服务器之间对锁归谁毫无分歧，只是 {A} 不知道。",
      },
      tells: [{ situation: "expired.session", client: "A", violates: ["lost-lock"] }],
      ends: { violations: ["lost-lock", "overlap", "oversell"] },
    },
    {
      title: { en: "The fix: fence with the node’s id", zh: "修复：拿节点的 ID 当令牌" },
      scenario: { lock: { preset: "zookeeper", fencing: "read-write" }, faults: GC_PAUSE },
      code: { lines: /store\./ },
      otherwise: [
        {
          scenario: { faults: [{ type: "crash", target: "m1", ...whenA("acquired") }, ...GC_PAUSE] },
          ends: { clients: { A: "fenced", B: "bought" } },
        },
      ],
      aside: {
        en: "That id is the node’s `czxid`. With ZooKeeper’s sample settings, a session times out after 4 to 40 s.",
        zh: "这个 ID 就是节点的 `czxid`。按 ZooKeeper 的示例配置，会话超时在 4 到 40 秒之间。",
      },
      why: {
        en: "Each node’s creation id is higher than the last, and no failover repeats one. With it as the fencing token, the store refuses {A}’s late write.",
        zh: "每个节点创建时的事务 ID 都比前一个大，换了 Leader 也不会重复。拿它当 fencing 令牌，存储端就拒绝了 {A} 迟到的写入。",
      },
      tells: [{ situation: "write.fenced", client: "A" }],
      ends: { violations: ["lost-lock", "overlap"], sold: 1 },
    },
  ],
  takeaway: {
    en: "ZooKeeper keeps a lock through an election that is shorter than the session. Against a longer outage or a paused holder, it needs fencing like any other.",
    zh: "只要选举比会话超时短，ZooKeeper 就不会丢锁。但要对付更久的中断或停顿的持有者，它同样离不开 fencing。",
  },
} satisfies Lesson;
