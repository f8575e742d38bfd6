import { expect, test } from "vitest";
import { clearSpot, clearSpotOn } from "./clear-spot";

const CURSOR = { x: 200, y: 50 };
const label = (left, right, y = 50) => ({ left, right, top: y - 7.5, bottom: y + 7.5 });

test("a button stands just after the cursor, unless it would cover something there or leave the picture", () => {
  expect(clearSpot(CURSOR, [label(190, 260, 30)], 400).x).toBe(218);
  expect(clearSpot(CURSOR, [label(206, 260)], 400).x).toBe(182);
  expect(clearSpot(CURSOR, [label(100, 240)], 400).x).toBe(254);
  expect(clearSpot(CURSOR, [], 220).x).toBe(182);
});

test("a message's button moves along its arrow", () => {
  const spot = (obstacles) => clearSpotOn({ x: 0, y: 0 }, { x: 0, y: 200 }, obstacles).y;
  expect([spot([]), spot([label(-20, 20, 100)])]).toEqual([100, 80]);
});

test("with no clear place, there is still a button", () => {
  expect(clearSpot(CURSOR, [label(0, 400)], 400)).toEqual({ x: 218, y: 50 });
});
