import type { Problem } from "../view/results/types";

export const EXIT = { ran: 0, unmet: 1, badInput: 2 } as const;

/** One reason for refusing, as `--json` shows it. */
export interface Reason extends Partial<Problem> {
  readonly message: string;
  readonly file?: string;
}

/** Ends a command because of its input, in words that are ready for the user. */
export class Refusal extends Error {
  constructor(readonly reasons: readonly Reason[]) {
    super(reasons[0]?.message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;
