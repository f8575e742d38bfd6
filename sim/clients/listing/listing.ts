import { asApplied } from "../../scenario/presets";
import type { FamilyName } from "../../scenario/recipes";
import type { Scenario } from "../../scenario/schema";
import { shapeOf } from "../machines/shape";
import { type CodeLine, linesOf } from "./code";
import { DIALECTS, type Language } from "./dialects";
import { majority, polling } from "./key-locks";
import { queueing, subscribing } from "./library-locks";
import { mutex, nothing } from "./local-locks";
import type { Locking, Setting } from "./locking";
import { request } from "./request";

/** The request's function, and then those that it calls. */
export type Listing = readonly (readonly CodeLine[])[];

const PARTS: Record<FamilyName, (setting: Setting) => Locking> = {
  none: nothing,
  mutex,
  key: polling,
  redlock: majority,
  redisson: subscribing,
  zookeeper: queueing,
};

/** The code that a scenario's buyers stand for, composed of the same parts as their machine. */
export function listingOf(scenario: Scenario, language: Language): Listing {
  const applied = asApplied(scenario);
  const { clients, lock, shop, network } = applied;
  const setting: Setting = { ...DIALECTS[language], clients, lock, shop, network, shape: shapeOf(applied) };
  const locking = PARTS[setting.shape.family](setting);
  return [request(setting, locking), ...locking.functions]
    .map((code) => linesOf(code).map((line) => ({ ...line, text: setting.translate(line.text) })))
    .filter((lines) => lines.length > 0);
}
