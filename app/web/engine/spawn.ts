import type { Spawn } from "../../pool/thread";
import { FailedDownload } from "../ui/failed-download";

/** A sandbox can leave the page with no origin. It may then import a script, but not start it as a worker. */
function startable(url: string): string {
  if (origin !== "null") return url;
  const script = `import ${JSON.stringify(new URL(url, location.href))}`;
  return `data:text/javascript,${encodeURIComponent(script)}`;
}

/** Takes what Vite gives for an import that ends in `?worker&url`. */
export const spawnFrom =
  (url: string): Spawn =>
  (onFailure) => {
    const worker = new Worker(startable(url), { type: "module" });
    // A worker whose script did not arrive fires a plain event. One that threw fires an `ErrorEvent`.
    worker.addEventListener("error", (event) =>
      onFailure(event instanceof ErrorEvent ? new Error(event.message) : new FailedDownload()),
    );
    return { endpoint: worker, terminate: () => worker.terminate() };
  };
