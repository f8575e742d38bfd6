import { lockServerOf } from "../../../sim/story/lock-servers";
import type { Story } from "../../../sim/story/story";

const OF_KEYS = {
  promotion: "timeline.promoted",
  notice: "timeline.woken",
  sleep: "timeline.asleep",
  ttl: "timeline.ttl",
  expired: "timeline.ended.expired",
} as const;

const OF_SESSIONS = {
  promotion: "timeline.elected",
  notice: "timeline.watchFires",
  sleep: "timeline.watching",
  ttl: "timeline.session",
  expired: "timeline.ended.session",
} as const;

/** What the timeline calls the things that each kind of lock server has its own word for. */
export const termsOf = (story: Story): typeof OF_KEYS | typeof OF_SESSIONS =>
  lockServerOf(story).hasSessions ? OF_SESSIONS : OF_KEYS;
