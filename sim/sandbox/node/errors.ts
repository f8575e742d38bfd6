export const withCode = <Failure extends Error>(error: Failure, code: string): Failure =>
  Object.assign(error, { code });

export function checkCallback(callback: unknown): void {
  if (typeof callback !== "function")
    throw withCode(
      new TypeError('The "callback" argument must be of type function.'),
      "ERR_INVALID_ARG_TYPE",
    );
}

export class AbortError extends Error {
  override name = "AbortError";
  readonly code = "ABORT_ERR";

  constructor(signal: { readonly reason?: unknown }) {
    super("The operation was aborted", { cause: signal.reason });
  }
}
