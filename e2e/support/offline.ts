import { test as base, expect, type Page } from "@playwright/test";
import { WORKER_FILE } from "../../app/web/offline/names";
import { Host } from "./host";
import { Lab } from "./lab";

export const test = base.extend<{ host: Host }>({
  serviceWorkers: "allow",
  host: async ({ context }, use) => {
    const host = new Host();
    await host.start();
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    await use(host);
    host.stop();
    expect(errors).toEqual([]);
  },
});

export const workers = (page: Page) =>
  page.evaluate(async () => ({
    controller: navigator.serviceWorker.controller?.scriptURL,
    isWaiting: Boolean((await navigator.serviceWorker.getRegistration())?.waiting),
    count: (await navigator.serviceWorker.getRegistrations()).length,
  }));

/** The addresses in all of the origin's caches. */
export const kept = (page: Page) =>
  page.evaluate(async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().map(({ url }) => url.replace(/\?.*/, ""));
  });

export const PATIENTLY = { timeout: 60_000, intervals: [200] };

export async function visitOnce(page: Page, site: string, route = "") {
  await page.goto(site + route);
  await expect.poll(() => workers(page), PATIENTLY).toMatchObject({ controller: site + WORKER_FILE });
  return new Lab(page);
}
