// Browsers throw when storage is blocked or full. What was to be kept then lasts until the page is left.

/** How long a value is kept. Both outlast a reload, and only `browser` is shared between tabs. */
export type Lifetime = "tab" | "browser";

const storageFor = (lifetime: Lifetime): Storage => (lifetime === "tab" ? sessionStorage : localStorage);

export function stored(key: string, lifetime: Lifetime = "browser"): string | null {
  try {
    return storageFor(lifetime).getItem(key);
  } catch {
    return null;
  }
}

/** Null unless the key holds JSON. */
export function storedJson(key: string, lifetime?: Lifetime): unknown {
  try {
    return JSON.parse(stored(key, lifetime) ?? "null");
  } catch {
    return null;
  }
}

/** Tells whether there was room for it. */
export function tryToStore(key: string, value: string, lifetime: Lifetime = "browser"): boolean {
  try {
    storageFor(lifetime).setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
