import type { Reply } from "../../../trace/protocol";
import { unmodelled } from "../../lua/stop";
import type { Words } from "../../redis/commands/definition";
import type { Session, SubscriptionKind } from "../session";
import type { SessionCommand, SessionCommands } from "./definition";

/** Such a subscriber counts on a server that is set to send them, and would wait in vain. */
const KEYSPACE_NOTIFICATIONS = /__key(space|event|\*)/;

/** Each name is confirmed on its own. The first confirmation stands as the command's reply. */
function confirmEach(
  session: Session,
  words: Words,
  names: readonly string[],
  act: (name: string) => void,
): Reply {
  const verb = words[0].toLowerCase();
  const [first, ...rest] = names.map((name) => {
    act(name);
    return [verb, name, session.subscriptionCount];
  });
  session.pushesAfterReply.push(...rest);
  return first ?? [verb, null, session.subscriptionCount];
}

const subscribing = (kind: SubscriptionKind): SessionCommand => ({
  arity: -2,
  inTransaction: "unmodelled",
  isForSubscribers: true,
  run: (session, words) =>
    confirmEach(session, words, words.slice(1), (name) => {
      if (KEYSPACE_NOTIFICATIONS.test(name)) throw unmodelled("keyspace notifications");
      session.subscribe(kind, name);
    }),
});

const unsubscribing = (kind: SubscriptionKind): SessionCommand => ({
  arity: -1,
  inTransaction: "unmodelled",
  isForSubscribers: true,
  run(session, words) {
    const names = words.length > 1 ? words.slice(1) : [...session.subscriptions[kind]];
    return confirmEach(session, words, names, (name) => session.unsubscribe(kind, name));
  },
});

export const PUBSUB_COMMANDS: SessionCommands = {
  SUBSCRIBE: subscribing("channels"),
  PSUBSCRIBE: subscribing("patterns"),
  UNSUBSCRIBE: unsubscribing("channels"),
  PUNSUBSCRIBE: unsubscribing("patterns"),
  "PUBSUB|NUMSUB": {
    arity: -2,
    run: ({ hub }, words) => words.slice(2).flatMap((channel) => [channel, hub.channels.of(channel).size]),
  },
  "PUBSUB|NUMPAT": { arity: 2, run: ({ hub }) => [...hub.patterns.names].length },
};
