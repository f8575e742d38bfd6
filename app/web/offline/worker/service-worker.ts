import { cacheNames, clientsClaim, type RouteHandlerCallbackOptions } from "workbox-core";
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";
import { HASHED_FOLDER, KEEP_PROGRAMS, PROGRAM_PREFIX } from "../names";
import {
  dropOldProgramFiles,
  keepProgramFiles,
  keptOrFetched,
  PROGRAM_CACHE,
  renewProgramFiles,
} from "./program-files";

declare const self: ServiceWorkerGlobalScope;

/** A network that takes longer than this counts as none. */
const PATIENCE_SECONDS = 4;

const { scope } = self.registration;
const network = new NetworkOnly({ networkTimeoutSeconds: PATIENCE_SECONDS });
/** Its cache is named after the scope, so each copy of the site on an origin has its own. */
const copy = new PrecacheController();

const isHostDown = ({ status }: Response): boolean => status >= 500;

/** The host's answer comes first, so the copy hides neither a new version nor another program. */
async function freshOrKept(options: RouteHandlerCallbackOptions): Promise<Response> {
  const request = new Request(options.request, { cache: "no-cache" });
  const fresh = await network.handle({ ...options, request }).catch(() => null);
  const isPage = options.request.mode === "navigate";
  // An old tab may well ask for a scenario that the new version has dropped.
  return fresh && (isPage ? !isHostDown(fresh) : fresh.ok) ? fresh : copy.strategy.handle(options);
}

/** Browsers keep a worker whose script is gone, and it would stand in whenever its successor is down. */
async function retireIfReplaced(): Promise<void> {
  const script = await fetch(self.location.href, { cache: "no-cache" }).catch(() => null);
  if (script === null || isHostDown(script)) return;
  if (script.ok && script.headers.get("Content-Type")?.includes("javascript")) return;
  await self.registration.unregister();
  await Promise.all([cacheNames.precache, PROGRAM_CACHE].map((name) => caches.delete(name)));
}

/** Taking over deletes the older versions' files, so it waits while a tab could still need them. */
async function takeOverIfAlone(pageScript: string): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(scope)).length === 1;
  if (isAlone && copy.getCacheKeyForURL(pageScript) !== undefined) await self.skipWaiting();
}

copy.precache(self.__WB_MANIFEST);
clientsClaim();

self.addEventListener("install", (event) => event.waitUntil(renewProgramFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldProgramFiles()));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === KEEP_PROGRAMS ? keepProgramFiles() : takeOverIfAlone(event.data)),
);
self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.waitUntil(retireIfReplaced());
});

registerRoute(({ url }) => url.href.startsWith(scope + PROGRAM_PREFIX), keptOrFetched);
// Versions share the cache, so this also finds the files of a newer one that is waiting to take over.
registerRoute(({ url }) => url.href.startsWith(scope + HASHED_FOLDER), copy.strategy);
// Chat apps add parameters to a link. What the build did not write, such as the proxy's offer, has no route.
registerRoute(new PrecacheRoute(copy, { ignoreURLParametersMatching: [/./] }).match, freshOrKept);
