// What only a user's own code needs is large, so it is kept only for those who have used it.

declare const self: ServiceWorkerGlobalScope;
declare const PROGRAM_FILES: readonly { readonly url: string; readonly integrity: string }[];

const { scope } = self.registration;
export const PROGRAM_CACHE = `lockstep-programs-${scope}`;

const requests = PROGRAM_FILES.map(({ url, integrity }) => new Request(new URL(url, scope), { integrity }));

export async function keepProgramFiles(): Promise<void> {
  const cache = await caches.open(PROGRAM_CACHE);
  await Promise.all(requests.map(async (request) => (await cache.match(request)) ?? cache.add(request)));
}

/** A new version takes over only with all that the last one kept. */
export async function renewProgramFiles(): Promise<void> {
  if (await caches.has(PROGRAM_CACHE)) await keepProgramFiles();
}

export async function dropOldProgramFiles(): Promise<void> {
  if (!(await caches.has(PROGRAM_CACHE))) return;
  const cache = await caches.open(PROGRAM_CACHE);
  const old = (await cache.keys()).filter(({ url }) => !requests.some((request) => request.url === url));
  await Promise.all(old.map((request) => cache.delete(request)));
}

export const keptOrFetched = async ({ request }: { readonly request: Request }): Promise<Response> =>
  (await caches.match(request, { cacheName: PROGRAM_CACHE, ignoreVary: true })) ?? fetch(request);
