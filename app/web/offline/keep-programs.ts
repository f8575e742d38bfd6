import { KEEP_PROGRAMS } from "./names";

/** Has the browser keep the editor, the sandbox and the packages too, now that this user has a use for them. */
export function keepProgramsOffline(): void {
  void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(KEEP_PROGRAMS));
}
