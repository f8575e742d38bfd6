const OPTION = "--redis-url";
/** Up to the last `@`, from a scheme or from a `user:` that is not a Windows drive. */
const CREDENTIALS = /(:\/\/|^[\w.-]*:(?![\\/])).*@/s;
const IN_QUERY = /([?&]password=).*/s;

/** Errors quote arguments, so a Redis address in any place but its own loses its password before it is read. */
export function withoutStrayPasswords(given: readonly string[]): string[] {
  const args = given.flatMap((arg) =>
    arg.startsWith(`${OPTION}=`) ? [OPTION, arg.slice(OPTION.length + 1)] : arg,
  );
  const isInPlace = (at: number): boolean => args[at - 1] === OPTION && !args.slice(0, at).includes("--");
  return args.map((arg, at) =>
    isInPlace(at) ? arg : arg.replace(CREDENTIALS, "$1***@").replace(IN_QUERY, "$1***"),
  );
}
