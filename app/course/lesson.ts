// What a lesson file holds. Beside each text stand its claims about the run, which lessons.test.ts checks.

import type { ScriptName, ViolationKind } from "../../sim/names";
import type { Expectation, ScenarioFile } from "../../sim/scenario/schema";
import type { Narration } from "../../sim/story/situations";
import type { Text } from "./text";

export interface Lesson {
  readonly title: Text;
  readonly scenes: readonly Scene[];
  /** What to remember. It closes the lesson. */
  readonly takeaway: Text;
}

/** The code to show: a Lua script or else the client's listing, and the lines to look at. */
export interface Spotlight {
  readonly script?: ScriptName;
  readonly lines?: RegExp;
}

/** One run, and what is said about it. */
export interface Scene {
  /** Shown before the question, so it must not tell the ending. Predictions are kept under it. */
  readonly title: Text;
  /** The buyers are A and then B, unless it has its own. */
  readonly scenario: Partial<Omit<ScenarioFile, "version">>;
  readonly code?: Spotlight;
  readonly question?: Question;
  readonly steps?: readonly Step[];
  /** Said over the whole run and its verdict. */
  readonly why: Text;
  readonly ends: Expectation;
  /** The moments that `why` speaks of, in order. */
  readonly tells?: readonly Moment[];
  /** What `why` says of runs that are not shown: this scenario with some fields replaced. */
  readonly otherwise?: readonly Pick<Scene, "scenario" | "ends">[];
  /** About the world outside the run, and so the only place for a figure that no slot fills. */
  readonly aside?: Text;
}

export interface Question {
  readonly setting: Text;
  readonly ask: Text;
  /** None is marked as right: the run decides. */
  readonly choices: readonly Choice[];
}

export interface Choice extends Text {
  readonly means: Expectation;
}

/** The next step of the run that has this situation and these facts, and what is true there. */
export interface Moment extends Narration {
  readonly atMs?: number;
  readonly inside?: readonly string[];
  /** The violations that happen in this very step. */
  readonly violates?: readonly ViolationKind[];
  /** Some of the keys that a server has. */
  readonly keys?: { readonly server: string; readonly values: Readonly<Record<string, string>> };
}

export interface Step extends Text {
  readonly at: Moment;
  readonly code?: Spotlight;
}
