import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./support/files";
import { expect, test } from "./support/lab";

const TWO = { version: 1, clients: [{ id: "A" }, { id: "B", startMs: 60 }] };
/** Pollers by the thousand: millions of events. */
const LONG = { version: 1, title: "Long", clients: { count: 10_000 }, shop: { stock: 10_000 } };

test("the lock, TTL, work time and fencing each change the run", async ({ lab, page }) => {
  await lab.choose("Lock", "atomic");
  await expect(lab.verdict).toContainText("No violation");
  await lab.choose("Lock", "token-lua");
  await expect(lab.verdict).toContainText("2 orders for 1 item");
  await page.getByRole("spinbutton", { name: "TTL" }).fill("5000");
  await expect(lab.verdict).toContainText("No violation");
  await page.getByRole("spinbutton", { name: "Work" }).fill("4000");
  await expect(lab.verdict).toContainText("2 orders for 1 item");
  await lab.choose("Fencing", "read-write");
  await expect(page.getByTestId("oversold")).toHaveText("0");

  await page.getByRole("spinbutton", { name: "TTL" }).fill("0");
  await page.getByRole("spinbutton", { name: "TTL" }).blur();
  await expect(page.getByRole("spinbutton", { name: "TTL" })).toHaveAccessibleDescription(/at least 1 ms/);
  await page.getByRole("spinbutton", { name: "TTL" }).press("Escape");
  await expect(page.getByRole("spinbutton", { name: "TTL" })).toHaveValue("5000");
});

test("two locks share one axis and one cursor", async ({ lab, page }) => {
  await lab.choose("Scenario", "failover");
  await lab.choose("Compare with", "redlock");
  await expect(lab.verdict).toHaveText([/^Watchdog.*2 orders for 1 item/, /^Redlock.*No violation/]);
  await lab.button("Next violation").click();
  await expect(page.getByTestId("moment").getByRole("heading", { level: 2 })).toHaveText([
    "Watchdog, at 310 ms",
    "Redlock, at 310 ms",
  ]);
  await expect(page.getByTestId("moment")).toContainText(["has just lost it", "holds it"]);
  await lab.choose("Compare with", "");
  await expect(lab.verdict).toHaveCount(1);
});

test("says which options were ignored and which faults never fired, and links to the model's limits", async ({
  lab,
  page,
}) => {
  await lab.choose("Scenario", "failover");
  await expect(page.getByTestId("outcome")).toContainText("This failover is sped up");
  await lab.choose("Lock", "none");
  await expect(lab.verdict).toContainText(/redis\.replicas.* ignored.*never fired: Crash m1/);
  const [docs] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "What is modelled" }).click(),
  ]);
  await expect(docs.getByRole("heading", { level: 1 })).toContainText(/model/i);
});

test("an invalid file gets its field and reason, and the run on screen stays", async ({ lab, page }) => {
  await lab.button("Step").click();
  for (const [content, message] of [
    [{ ...TWO, lock: { ttlMs: -1 } }, /mine\.json is not a valid scenario.*lock\.ttlMs.*at least 1/],
    ['{"version": 1,', /ends too soon/],
    [Buffer.from(JSON.stringify({ ...TWO, title: "\xc3\xeb\xc9\xb1" }), "latin1"), /not UTF-8/],
    [" ".repeat(9_000_000), /larger than the limit/],
  ] as const) {
    await lab.open(content);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(lab.verdict).toContainText("2 orders for 1 item");
    await expect(lab.place).toHaveText(/^step 1 /);
  }
  await lab.button("Dismiss").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a user's names stay text", async ({ lab, page }) => {
  const clients = [
    { id: "<img src=x>" },
    { id: "{{left}} 买家", startMs: 30 },
    { id: "__proto__", startMs: 40 },
  ];
  const chooser = page.waitForEvent("filechooser");
  await lab.button("Open file").click();
  const buffer = Buffer.from(
    JSON.stringify({ version: 1, title: "<i>Mine</i>", clients, lock: { preset: "none" } }),
  );
  await (await chooser).setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<i>Mine</i>");
  expect((await lab.stepToEnd()).join()).toContain(
    "{{left}} 买家 gets inside while <img src=x> is still there",
  );
  await expect(page.locator("main img, main i")).toHaveCount(0);
});

test("a long run shows progress, leaves the page working, and can be cancelled or superseded", async ({
  lab,
  page,
}) => {
  const ended = page.workers()[0]?.waitForEvent("close");
  await lab.offer(LONG);
  await expect(page.getByRole("status")).toContainText("events so far");
  await lab.button("Cancel").dispatchEvent("click");
  await ended;
  await expect(lab.select("Scenario")).toHaveValue("gc-pause");

  await lab.offer(LONG);
  await expect(page.getByRole("status")).toContainText("events so far");
  await page.keyboard.press("PageDown");
  await expect(lab.place).toHaveText(/^step 1 /);
  await lab.choose("Lock", "atomic");
  await expect(page.getByTestId("sold")).toHaveText("10,000");
  await expect(lab.timeline).toContainText("9,998 others");
  expect(await lab.timeline.locator("*").count()).toBeLessThan(300);
});

test("the browser computes the same trace as the command line", async ({ lab, page }) => {
  for (const [id, lock] of [
    ["gc-pause", "watchdog"],
    ["failover", "zookeeper"],
    ["redlock-clock-jump", "redlock"],
    ["two-services", "fair"],
  ] as const) {
    const words = [
      join(ROOT, "dist/cli/lockstep.js"),
      "run",
      join(ROOT, `public/scenarios/${id}.json`),
      "--lock",
      lock,
      "--json",
    ];
    const { traceHash } = JSON.parse(execFileSync(process.execPath, words, { encoding: "utf8" }));
    await lab.choose("Scenario", id);
    await lab.choose("Lock", lock);
    await lab.showBuyers();
    await expect(page.getByTestId("hash")).toHaveText(traceHash);
  }
});
