import type { programRun as en } from "../en/program-run";
import type { Translation } from "../translation";

export const programRun: Translation<typeof en> = {
  where: "{{file}} 第 {{line}} 行",
  somewhere: "程序里",
  program: {
    arrive: "{{client}} 到达，程序开始处理它的请求。",
    enter: "{{client}} 的代码调用了 work()，{{client}} 进入临界区。",
    untracked: "从这里开始，Lockstep 看不出锁在谁手里。",
    command: "{{client}} 在 {{where}} 发送 {{command}}，{{group}} 返回 {{reply}}。",
    rejected: "{{client}} 在 {{where}} 发出的 {{command}} 在 {{group}} 上出错：{{text}}",
    notified: "{{group}} 收到了频道“{{text}}”上的消息。",
    expired: "{{group}} 上的 key“{{text}}”过期。",
    overwrite: "{{client}} 在 {{where}} 发出的 {{command}} 覆盖了 {{group}} 上 {{other}} 的 key。",
    update: "{{client}} 在 {{where}} 发出的 {{command}} 修改了 {{group}} 上 {{other}} 的 key。",
    wait: {
      answered: "{{group}} 对 {{client}} 在 {{where}} 发出的 WAIT 返回 {{reply}}。",
      keyless:
        "{{group}} 对 {{client}} 在 {{where}} 发出的 WAIT 返回 {{reply}}，可它上面并没有 {{client}} 的 key。",
    },
    read: {
      own: "{{client}} 在 {{where}} 读取 key，{{group}} 上的 key 是它自己的。",
      foreign: "{{client}} 在 {{where}} 读取 key，{{group}} 上的 key 是 {{other}} 的。",
      none: "{{client}} 在 {{where}} 读取 key，{{group}} 上没有这个 key。",
    },
    unchanged: {
      own: "{{client}} 在 {{where}} 发出 {{command}}，它在 {{group}} 上的 key 没有变化。",
      foreign: "{{client}} 在 {{where}} 发出 {{command}}，{{group}} 上的 key 是 {{other}} 的，没有被改动。",
      none: "{{client}} 在 {{where}} 发出 {{command}}，{{group}} 上却没有这把锁。",
    },
    expire: {
      own: "{{client}} 在 {{where}} 发出 {{command}}，让它在 {{group}} 上的 key 在 {{span}} 后过期。",
      foreign:
        "{{client}} 在 {{where}} 发出 {{command}}，让 {{group}} 上 {{other}} 的 key 在 {{span}} 后过期。",
      timer: "{{client}} 在 {{where}} 设置的定时器给 {{group}} 上的 key 续期，{{span}} 后过期。",
      leftover: "{{client}} 的请求已经结束，可它在 {{where}} 设置的定时器还在给 {{group}} 上的 key 续期。",
    },
    delete: {
      own: "{{client}} 在 {{where}} 发出 {{command}}，从 {{group}} 上删除了自己的 key。",
      early:
        "{{client}} 的业务还没做完，它在 {{where}} 发出的 {{command}} 就从 {{group}} 上删除了自己的 key。",
      foreign: "{{client}} 在 {{where}} 发出 {{command}}，从 {{group}} 上删除了 {{other}} 的 key。",
    },
    logged: "{{client}} 在 {{where}} 输出日志：{{text}}",
    logged_unplaced: "{{client}} 输出日志：{{text}}",
    thrown: "{{client}} 的请求在 {{where}} 抛出异常：{{text}}",
    thrown_unplaced: "{{client}} 的请求抛出异常：{{text}}",
    uncaught: "{{client}} 的进程在 {{where}} 退出：{{text}}",
    uncaught_unplaced: "{{client}} 的进程退出：{{text}}",
    reset: "{{other}} 的进程与 {{group}} 的连接断开。",
    opened: "{{other}} 的进程连上了 {{group}}。",
    resend: "{{client}} 在 {{where}} 发出的 {{command}} 没有收到响应，于是被重发给 {{group}}。",
  },
  cause: {
    "not-awaited": "{{who}} 没有 await work()",
    "releases-early": "业务还没做完，{{who}} 就在 {{where}} 释放了锁",
    overwrites: "{{who}} 在 {{where}} 用 {{command}} 覆盖了 key",
    "deadline-passes": "{{who}} 写在 key 里的截止时间已过",
    "deletes-foreign": "{{who}} 在 {{where}} 用 {{command}} 误删别人的锁",
    "deletes-after-check": "{{who}} 在 {{where}} 凭过时的 GET 执行 {{command}}",
    resends: "{{who}} 在 {{where}} 发出的 {{command}} 被重发给 {{server}}",
    "refused-by-own-key": "{{who}} 被自己的 key 挡住",
    undelivered: "{{who}} 在 {{where}} 发出的 {{command}} 没有送达",
    unanswered: "{{who}} 在 {{where}} 发出的 {{command}} 没有收到响应",
    "does-not-renew": "{{who}} 在 {{where}} 发出的 {{command}} 没有给 key 续期",
    "does-not-release": "{{who}} 在 {{where}} 发出的 {{command}} 没有删掉 key",
    "sets-expiry": "{{who}} 在 {{where}} 用 {{command}} 把过期时间设为 {{span}}",
    "sets-no-expiry": "{{who}} 在 {{where}} 执行 {{command}} 后，key 没有过期时间",
    "renewal-goes-on": "{{where}} 设置的续期一直没有停止",
    "keeps-extending": "{{who}} 在 {{where}} 用 {{command}} 不断延长 key 的过期时间",
    uncaught: "{{who}} 的进程在 {{where}} 退出",
    "enters-refused": "{{who}} 在 {{where}} 发出的 {{command}} 被拒，却照样进入",
    "enters-unanswered": "{{who}} 没等 {{where}} 的 {{command}} 返回就进入",
  },
  label: {
    logged: "日志",
    thrown: "抛异常",
    uncaught: "进程退出",
    reset: "连接断开",
    opened: "连上",
    resend: "重发",
    withText: "{{label}}：{{text}}",
  },
  report: {
    remarks: "程序的输出与连接",
    waits: "方括号里是各个请求正在等待的行，只在有变化时列出。",
  },
};
