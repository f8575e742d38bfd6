import { afterEach, expect, test, vi } from "vitest";
import { createDrafts, isText } from "./drafts";

function stubStorage(name, room = Infinity) {
  const items = new Map();
  vi.stubGlobal(name, {
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value) {
      if (value.length > room) throw new DOMException("Full", "QuotaExceededError");
      items.set(key, value);
    },
  });
  return items;
}

/** Each call is a new load of the page. */
const opened = (lifetime?) => createDrafts("note", { isSound: isText, lifetime });

afterEach(() => vi.unstubAllGlobals());

test("a draft outlasts a reload, for its owner alone, until it is dropped", () => {
  stubStorage("sessionStorage");
  opened().set("one", "half a wo");
  expect([opened().get("one"), opened().get("other")]).toEqual(["half a wo", undefined]);
  opened().set("one", undefined);
  expect(opened().get("one")).toBeUndefined();
});

test("two tabs keep each other's drafts", () => {
  stubStorage("localStorage");
  const [left, right] = [opened("browser"), opened("browser")];
  left.set("one", "left");
  right.set("other", "right");
  expect(["one", "other"].map(opened("browser").get)).toEqual(["left", "right"]);
});

test("the draft that was changed longest ago goes first", () => {
  stubStorage("sessionStorage");
  const drafts = opened();
  for (let owner = 0; owner < 200; owner++) drafts.set(String(owner), "text");
  drafts.set("0", "changed");
  drafts.set("200", "text");
  for (const { get } of [drafts, opened()])
    expect(["0", "1", "2", "200"].map(get)).toEqual(["changed", undefined, "text", "text"]);
});

test("in a full storage old drafts give way, but not to one that can never fit", () => {
  stubStorage("sessionStorage", 100);
  const drafts = opened();
  for (const owner of ["a", "b", "c"]) drafts.set(owner, owner.repeat(30));
  drafts.set("huge", "x".repeat(200));
  expect(["a", "b", "c", "huge"].map((owner) => opened().get(owner)?.[0])).toEqual([
    undefined,
    "b",
    "c",
    undefined,
  ]);
  expect(drafts.get("huge")).toHaveLength(200);
});

test.each(["{", "7", '[null, ["one", 7], [3, "text"]]'])("storage that holds %s is passed over", (junk) => {
  stubStorage("sessionStorage").set("lockstep.drafts.note", junk);
  expect(opened().get("one")).toBeUndefined();
});

test("with no storage a draft lasts as long as the page", () => {
  vi.stubGlobal("sessionStorage", undefined);
  const drafts = opened();
  drafts.set("one", "text");
  expect(drafts.get("one")).toBe("text");
});
