// For lessons, in which the learner predicts before seeing. Like cursor.ts, it loads none of the engine.

import type { Frame } from "./frames";
import type { Hop, Message } from "./messages";
import type { Interval } from "./spans";
import type { Story } from "./story";
import type { Stop, TracePlayback, TraceView } from "./trace-view";

/** The playback with no violation in it. What happens is all still there. */
export const withoutVerdict = <Shown extends TracePlayback>(playback: Shown): Shown => ({
  ...playback,
  runs: playback.runs.map((run) => ({
    ...run,
    verdict: { ...run.verdict, violations: [], oversold: 0 },
    findings: [],
    violationEvents: [],
    story: { ...run.story, steps: run.story.steps.map((step) => ({ ...step, violations: [] })) },
  })),
});

/** The playback as far as this stop, with nothing of what comes after. */
export function upTo<Shown extends TracePlayback>(playback: Shown, cursor: number): Shown {
  if (cursor >= playback.stops.length - 1) return playback;
  const { atMs, steps } = playback.stops[cursor] as Stop;
  // Tracks know only times, so an instant is shown once its last step has been taken.
  const knownMs = playback.stops[cursor + 1]?.atMs === atMs ? atMs - 1 : atMs;
  const runs = playback.runs.map((run, side): TraceView => {
    const { event } = run.frames[cursor] as Frame;
    const story = storyUpTo(run.story, (steps[side]?.index ?? 0) + 1, atMs, knownMs);
    const violations = run.verdict.violations.filter((violation) => violation.event <= event);
    const oversold = violations.some(({ kind }) => kind === "oversell") ? run.verdict.oversold : 0;
    return { ...run, story, verdict: { ...run.verdict, violations, oversold }, findings: [] };
  });
  return { ...playback, runs, stops: playback.stops.slice(0, cursor + 1) };
}

function storyUpTo(story: Story, stepCount: number, endMs: number, knownMs: number): Story {
  const isPast = (atMs = Infinity): boolean => atMs <= knownMs;
  const samples = <Point extends { readonly atMs: number }>(all: readonly Point[]): Point[] =>
    all.filter(({ atMs }) => isPast(atMs));
  /** A span that is still open loses the counts that sum it up. */
  const spans = <Span extends Interval>(all: readonly Span[], whileOpen: Partial<Span> = {}): Span[] =>
    all
      .filter(({ fromMs }) => isPast(fromMs))
      .map((span) => (isPast(span.toMs) ? span : { ...span, ...whileOpen, toMs: endMs }));
  const lastEvent = story.steps[stepCount - 1]?.event ?? -1;
  const landed = (hop?: Hop): Hop | undefined => (isPast(hop?.toMs) ? hop : undefined);
  const messages = (all: readonly Message[]): Message[] =>
    all
      .filter(({ request }) => landed(request))
      .map((message) => ({
        ...message,
        response: landed(message.response),
        timedOutAtMs: isPast(message.timedOutAtMs) ? message.timedOutAtMs : undefined,
      }));

  return {
    lockServer: story.lockServer,
    ttlMs: story.ttlMs,
    usualDelayMs: story.usualDelayMs,
    waitersSleep: story.waitersSleep,
    serviceCount: story.serviceCount,
    endMs,
    isUnfinished: true,
    steps: story.steps.slice(0, stepCount),
    clients: story.clients.map((track) => ({
      ...track,
      spans: spans(track.spans, { setbacks: 0 }),
      notices: track.notices.filter(({ event }) => event <= lastEvent),
      finish: isPast(track.finish?.atMs) ? track.finish : null,
    })),
    crowd: story.crowd && { ...story.crowd, samples: samples(story.crowd.samples) },
    servers: story.servers.map((track) => ({
      ...track,
      keys: spans(track.keys, { turns: 0, endedBy: null }).map((key) => {
        const leases = samples(key.leases);
        const last = leases.at(-1);
        return { ...key, leases, expires: last?.expiresAtMs !== null, renewals: last?.renewals ?? 0 };
      }),
      promotedAtMs: track.promotedAtMs.filter((atMs) => isPast(atMs)),
    })),
    queues: story.queues.map((track) => ({ ...track, samples: samples(track.samples) })),
    quorum: spans(story.quorum),
    stock: [...story.stock.slice(0, 1), ...samples(story.stock.slice(1))],
    ...(story.effect && { effect: { ...story.effect, samples: samples(story.effect.samples) } }),
    messages: messages(story.messages),
    foldedMessages: messages(story.foldedMessages),
    copies: story.copies.filter((copy) => landed(copy)),
    milestones: samples(story.milestones),
    bands: spans(story.bands),
  };
}
