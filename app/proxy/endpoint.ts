/** Where a Redis is, and how to log in to it. */
export interface Endpoint {
  readonly host: string;
  readonly port: number;
  readonly db?: number;
  readonly username?: string;
  readonly password?: string;
  /** Which version of IP to look the host up in. */
  readonly family?: number;
  readonly isTls?: boolean;
}

const DEFAULT_PORT = 6379;
/**
 * A password with a bare `/`, `?` or `#` would end the host early, and part of it would be shown as the host's
 * name. That always leaves an `@` after the host, so none is taken there.
 */
const SHAPE = /^rediss?:\/\/[^/?#]+(\/\d*)?(\?[^@#]*)?$/;
/** To pass over any other, such as `ssl=true`, could send the password in the clear. */
const PARAMETER = /^((db|family)=\d+|(username|password)=.*)$/s;

/** Undefined if the text is not a Redis URL. */
export function endpointOf(text: string): Endpoint | undefined {
  try {
    const { protocol, hostname, port, pathname, username, password, searchParams: query } = new URL(text);
    if (!SHAPE.test(text) || ![...query].every((pair) => PARAMETER.test(pair.join("=")))) return undefined;
    return {
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port || DEFAULT_PORT),
      db: Number(pathname.slice(1) || query.get("db")),
      username: decodeURIComponent(username) || query.get("username") || undefined,
      password: decodeURIComponent(password) || query.get("password") || undefined,
      family: Number(query.get("family")),
      isTls: protocol === "rediss:",
    };
  } catch {
    return undefined;
  }
}

/** What may be shown. Even the user's name is left out, since some tools take a lone one as the password. */
export const addressOf = ({ host, port, db }: Endpoint): string =>
  `${host.includes(":") ? `[${host}]` : host}:${port}${db ? `/${db}` : ""}`;

/** For repeating what a server said. One that does not know AUTH quotes the start of its arguments. */
export function withoutSecrets(said: string, { password }: Endpoint): string {
  const unquoted = said.replace(/, with args beginning with.*/s, "");
  return password ? unquoted.replaceAll(password, "***") : unquoted;
}
