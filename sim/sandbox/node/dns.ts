// Each name gets an address of its own, and a connection to that address goes to the name.

import { nextTick } from "./loop";

const names: string[] = [];
const PREFIX = "10.254.0.";

export const isIPv4 = (text: string): boolean =>
  /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(text);
export const isIPv6 = (text: string): boolean => /^(?=(.*:){2})[\da-f:.]+(%\w+)?$/i.test(text);
export const isIP = (text: string): number => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

export function addressOf(name: string): string {
  if (isIP(name)) return name;
  if (!names.includes(name)) names.push(name);
  return PREFIX + (names.indexOf(name) + 1);
}

export const nameOf = (host: string): string =>
  (host.startsWith(PREFIX) ? names[Number(host.slice(PREFIX.length)) - 1] : undefined) ?? host;

function find(name: string, options?: { all?: boolean }) {
  const address = addressOf(name);
  const found = { address, family: isIP(address) };
  return options?.all ? [found] : found;
}

export const dnsPromises = {
  lookup: async (name: string, options?: { all?: boolean }) => find(name, options),
};

export const dns = {
  lookup(name: string, ...rest: unknown[]): void {
    const callback = rest.pop() as () => void;
    const found = find(name, rest[0] as object);
    nextTick(callback, null, ...(Array.isArray(found) ? [found] : [found.address, found.family]));
  },
  setDefaultResultOrder(): void {},
};
