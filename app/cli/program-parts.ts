import type { Program } from "../../sim/scenario/schema";
import { describeEmbedding, describeParts } from "../words/program-parts";
import type { Line } from "./terminal";

export const programLines = (program: Program | undefined): Line[] =>
  describeParts(program).map((words) => [words]);

export const embeddingLines = (program: Program | undefined): Line[] =>
  describeEmbedding(program).map((words) => [words]);
