import { storedJson, tryToStore } from "../ui/storage";

const STORAGE_KEY = "lockstep.scroll";
/** More than a browser's history holds. */
const MOST_ENTRIES = 200;

/**
 * Keeps the window at `top` while the page grows to its height, until the reader takes over or `hold` is aborted.
 */
function holdAt(top: number, hold: AbortController): void {
  const { documentElement: root, body } = document;
  const { signal } = hold;
  let placed = { top: scrollY, height: root.scrollHeight };
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    placed = { top: scrollY, height: root.scrollHeight };
  });
  observer.observe(body);
  signal.addEventListener("abort", () => observer.disconnect());

  const release = (): void => hold.abort();
  addEventListener("pointerdown", release, { signal });
  addEventListener("keydown", release, { signal });
  // A change of height scrolls the window too.
  const isReaders = (): boolean => scrollY !== placed.top && root.scrollHeight === placed.height;
  addEventListener("scroll", () => isReaders() && release(), { signal });
}

/**
 * Returns each entry of the history to where it was scrolled. The browser would do that at once, before the page
 * has been drawn or its code and its run have come, and stop short.
 *
 * Call the result on each arrival, with what shows the page.
 */
export function rememberScroll(): (show: () => Promise<void>) => Promise<void> {
  history.scrollRestoration = "manual";
  const tops = new Map(Object.entries(storedJson(STORAGE_KEY, "tab") ?? {}));
  let current: { readonly entry: string; readonly hold: AbortController } | undefined;

  function leave(): void {
    // While it is still held, the place to return to is the one on record.
    if (current?.hold.signal.aborted) tops.set(current.entry, scrollY);
    current?.hold.abort();
  }
  addEventListener("pagehide", () => {
    leave();
    tryToStore(STORAGE_KEY, JSON.stringify(Object.fromEntries([...tops].slice(-MOST_ENTRIES))), "tab");
  });

  return async (show) => {
    leave();
    const entry: string = history.state?.entry ?? String(Math.random());
    const hold = new AbortController();
    current = { entry, hold };
    await show();
    if (hold.signal.aborted) return;
    // Not sooner, since it is by having no state that a new entry is known.
    history.replaceState({ ...history.state, entry }, "");
    const top = Number(tops.get(entry) ?? 0);
    if (top > 0) return holdAt(top, hold);
    scrollTo(0, 0);
    hold.abort();
  };
}
