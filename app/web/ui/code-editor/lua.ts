import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import type { FailedScript } from "../../../../sim/checks/verdict";
import type { ScriptStop } from "../../../../sim/servers/lua/stop";
import { describeStop } from "../../../words/scripts";
import type { Complaint } from "./CodeEditor";

export const LUA = StreamLanguage.define(lua);

/** None for a stop that no one line is to blame for. */
export const stopComplaints = (stop: ScriptStop): Complaint[] =>
  "line" in stop && stop.line !== undefined ? [{ line: stop.line, message: describeStop(stop) }] : [];

export const failureComplaints = (failed: FailedScript | null | undefined): Complaint[] =>
  failed?.line ? [{ line: failed.line, message: failed.reply }] : [];
