import type { CommandLog, RanCommand } from "../../../sim/playback/command-log";
import type { Command } from "../../../sim/trace/protocol";
import { t } from "../../words";
import { spellCommand, spellReply } from "../../words/redis-cli";
import "../../words/share";
import { duration } from "../../words/time";

/** redis-cli has no comments, so remarks are ECHO commands. */
const remark = (text: string): Command => ["ECHO", text];

function linesOf({ atMs, client, server, command, reply, isReplayable }: RanCommand): Command[] {
  const slots = { time: duration(atMs), client, server, reply: spellReply(reply) };
  return isReplayable
    ? [remark(t("share.commands.ran", slots)), command]
    : [remark(t("share.commands.skipped", { ...slots, command: spellCommand(command) }))];
}

/** A run's commands, one a line. `name` says which run. */
export function commandsText(name: string, { opening, commands, omitted }: CommandLog): string {
  const lines = [
    remark(t("share.commands.heading", { name })),
    opening,
    ...commands.flatMap(linesOf),
    ...(omitted > 0 ? [remark(t("share.commands.omitted", { count: omitted }))] : []),
  ];
  return lines.map((command) => `${spellCommand(command)}\n`).join("");
}
