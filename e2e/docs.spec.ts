import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const DOCS = new URL("../dist/web/docs/", import.meta.url);

function leadsNowhere(link: URL) {
  if (!existsSync(link)) return true;
  return link.hash !== "" && !readFileSync(link, "utf8").includes(`id="${link.hash.slice(1)}"`);
}

test("every link and picture within the built docs leads somewhere", () => {
  const pages = readdirSync(DOCS).filter((name) => name.endsWith(".html"));
  const links = pages.flatMap((name) => {
    const page = new URL(name, DOCS);
    return [...readFileSync(page, "utf8").matchAll(/<(?:a href|img src)="([^"]+)"/g)].map(
      ([, href]) => new URL(href, page),
    );
  });
  const local = links.filter(({ protocol }) => protocol === "file:");
  expect(local.length).toBeGreaterThan(30);
  expect(local.filter(leadsNowhere).map(String)).toEqual([]);
});
