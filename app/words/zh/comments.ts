import type { ByEnglish } from "../translation";

/** Each comment of the bundled Lua scripts. No two may be the same, since the editor translates them back. */
export const comments: ByEnglish = {
  "KEYS: lock. ARGV: token.": "KEYS：锁。ARGV：唯一标识。",
  "Nothing can come between the GET and the DEL: Redis runs a script as one command.":
    "Redis 把整个脚本当作一条命令执行，GET 和 DEL 之间插不进任何操作。",
  "KEYS: lock. ARGV: token, TTL in ms.": "KEYS：锁。ARGV：唯一标识、TTL（毫秒）。",
  "A missing key passes for the caller's own, although others may have held it in between.":
    "key 不存在也当成是自己的，尽管这期间别人可能持有过这把锁。",
  "KEYS: lock, counter. ARGV: token, then any options for SET.":
    "KEYS：锁、计数器。ARGV：唯一标识，其后是 SET 的选项。",
  "Returns the fencing number, or nil if the lock is taken.": "返回 fencing 令牌；锁已被占用则返回 nil。",
  "KEYS: lock, and a counter when fencing. ARGV: owner, TTL in ms.":
    "KEYS：锁；启用 fencing 时还有计数器。ARGV：持有者、TTL（毫秒）。",
  "Refused: how long to sleep. Granted: nil, or {fencing number}.":
    "加锁失败，返回要等待多久；成功则返回 nil 或 {fencing 令牌}。",
  "KEYS: lock. ARGV: owner, TTL in ms.": "KEYS：锁。ARGV：持有者、TTL（毫秒）。",
  'KEYS: lock. ARGV: owner, TTL in ms, channel, and "lenient" for Redisson 3.6.5.':
    'KEYS：锁。ARGV：持有者、TTL（毫秒）、频道；Redisson 3.6.5 还会传 "lenient"。',
  "Returns nil to a non-owner, 0 while holds remain, 1 once the lock is free.":
    "不是持有者返回 nil，重入次数还没减到零返回 0，锁已释放返回 1。",
  "KEYS: lock, queue, deadlines. ARGV: owner, TTL in ms, the client's clock, and more below.":
    "KEYS：锁、队列、截止时间。ARGV：持有者、TTL（毫秒）、客户端的当前时间，其余见下文。",
  "A waiter that has missed its deadline is taken for dead.": "过了截止时间还没来的等待者，视为已经死亡。",
  "KEYS[4]: a counter when fencing. ARGV[4]: how late a waiter may be.":
    "KEYS[4]：启用 fencing 时的计数器。ARGV[4]：允许等待者迟到多久。",
  "ARGV[4]: the prefix of each waiter's channel.": "ARGV[4]：各等待者频道名的前缀。",
  "The wake-up that was meant for this waiter passes to the next.":
    "本该发给这个等待者的唤醒通知，转给下一个。",
  "KEYS: mark, highest number seen. ARGV: fencing number, command, its value if it has one.":
    "KEYS：完成标记、见过的最大令牌。ARGV：fencing 令牌、命令、要写的值（如果有）。",
  "KEYS: mark, stamp. ARGV: token, command, its value if it has one.":
    "KEYS：完成标记、最后一个读取者的标识。ARGV：唯一标识、命令、要写的值（如果有）。",
  "KEYS: stock, highest number seen. ARGV: fencing number, command, its value if it has one.":
    "KEYS：库存、见过的最大令牌。ARGV：fencing 令牌、命令、要写的值（如果有）。",
  "KEYS: stock, stamp. ARGV: token, command, its value if it has one.":
    "KEYS：库存、最后一个读取者的标识。ARGV：唯一标识、命令、要写的值（如果有）。",
  "KEYS: stock. Returns what is left after the sale, or nil if there was nothing to sell.":
    "KEYS：库存。返回卖出后的剩余库存；无货可卖则返回 nil。",
};
