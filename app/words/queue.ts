import type { Queue } from "../../sim/story/run-state";
import { list, type Phrase, phrase } from "./phrase";

/** "B, C, and 4 more" */
export function describeQueue({ front, length }: Queue): Phrase {
  const names = front.map((client) => ({ client }));
  const rest = length - front.length;
  return list(rest > 0 ? [...names, phrase("list.more", { count: rest })] : names);
}
