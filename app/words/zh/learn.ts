import type { learn as en } from "../en/learn";
import type { Translation } from "../translation";

export const learn: Translation<typeof en> = {
  headline: "明明加了 Redis 锁，最后一件商品还是卖了两次。",
  lead: "会 GET 和 SET 就能看懂为什么。我们一行一行把锁写出来，每写一步，就攻破它一次。",
  start: "开始学习",
  resume: "继续第 {{number}} 课",
  review: "看看该选哪种锁",
  length_other: "共 {{count}} 课，约 40 分钟",
  live: "模拟器的一次运行",
  lessons: "课程",
  finished: "已学完",
  more: "更进一步",
  challenges: { name: "挑战", about: "亲手放置故障攻破一把锁，或者把它修好。已通关 {{won}} / {{total}}。" },
  guide: { name: "该选哪种锁？", about: "回答几个问题，得到推荐方案和它的故障测试结果。" },
  glossary: { name: "术语表", about: "课程和时间线里用到的词。" },
  incidents: { name: "真实事故", about: "公开报告过的故障，都可以一步步重放。" },
};
