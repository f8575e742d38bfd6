import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/lab";
import { exported, lockstep } from "./support/sharing";

const SHAPES = "rect, line, circle, path";

/** For each text of an SVG, the share of its box that has the text's own colour in a rendering of the picture. */
const inkOfTexts = (page: Page, svg: string, rendering: Buffer, type: string) =>
  page.evaluate(
    async ({ svg, address }) => {
      const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      document.body.replaceChildren(picture);
      const frame = picture.getBoundingClientRect();
      const image = Object.assign(new Image(), { src: address });
      await image.decode();
      const context = new OffscreenCanvas(2 * frame.width, 2 * frame.height).getContext("2d");
      context.drawImage(image, 0, 0, 2 * frame.width, 2 * frame.height);
      return [...picture.querySelectorAll("text")].map((text) => {
        const ink = getComputedStyle(text).fill.match(/\d+/g).map(Number);
        const { x, y, width, height } = text.getBoundingClientRect();
        const { data } = context.getImageData(2 * (x - frame.x), 2 * (y - frame.y), 2 * width, 2 * height);
        let inked = 0;
        for (let at = 0; at < data.length; at += 4) {
          if (ink.every((level, channel) => Math.abs(data[at + channel] - level) < 40)) inked += 1;
        }
        return { words: text.textContent, share: (4 * inked) / data.length };
      });
    },
    { svg, address: `data:${type};base64,${rendering.toString("base64")}` },
  );

test("every label can be read in the SVG, the PNG and the command line's SVG", async ({ lab, page }) => {
  const svg = await exported(lab, "Timeline as SVG");
  const png = await exported(lab, "Timeline as PNG");
  const file = test.info().outputPath("drawn.svg");
  expect(lockstep("run", "gc-pause", "--svg", file).status).toBe(0);
  const drawn = readFileSync(file, "utf8");
  const renderings = [
    [svg.text, png.bytes, "image/png"],
    [svg.text, svg.bytes, "image/svg+xml"],
    [drawn, Buffer.from(drawn), "image/svg+xml"],
    // As in a program that knows only SVG 1.1.
    [drawn, Buffer.from(drawn.replaceAll("paint-order", "data-unknown")), "image/svg+xml"],
  ] as const;
  for (const [source, rendering, type] of renderings) {
    const texts = await inkOfTexts(page, source, rendering, type);
    expect(texts.map(({ words }) => words)).toContain("paused 3 s");
    expect(texts.filter(({ share }) => share < 0.04)).toEqual([]);
  }
});

test("a saved picture has the screen's paints, and the command line draws the same", async ({
  lab,
  page,
}) => {
  await lab.choose("Scenario", "redlock-empty-restart");
  const saved = (await exported(lab, "Timeline as SVG")).text;
  const file = test.info().outputPath("drawn.svg");
  expect(lockstep("run", "redlock-empty-restart", "--svg", file).status).toBe(0);

  const { onScreen, inFile, shapes } = await page.evaluate(
    ({ texts, selector }) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      // A canvas spells every colour one way.
      function pixelOf(paint) {
        if (!/^(rgb|color)\(/.test(paint)) return paint.replace(/\(.*/, "");
        context.fillStyle = paint;
        context.fillRect(0, 0, 1, 1);
        return context.getImageData(0, 0, 1, 1).data.join();
      }
      // Whatever can change how a shape is drawn, and not only what the page sets today.
      const painting =
        /^(fill|stroke|paint|opacity|filter|marker|mask-image|clip-path|mix-blend|vector|visib)/;
      const lettering =
        /^(font-(family|size|style|weight)$|letter-spacing|text-(anchor|decoration-line|shadow))/;
      const paintsIn = (root) =>
        [...root.querySelectorAll(`${selector}, text`)].map((shape) => {
          const style = getComputedStyle(shape);
          const values = [...style]
            .filter((name) => painting.test(name) || (shape.localName === "text" && lettering.test(name)))
            .map((name) => pixelOf(style.getPropertyValue(name)));
          return [shape.localName, ...values].join(" ");
        });
      const onScreen = paintsIn(document.querySelector(".timeline .plot"));
      const pictures = texts.map(
        (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement,
      );
      // Engines differ in the last digits of a sine.
      const rounded = (number) => Number(number).toFixed(3);
      const spell = (shape) =>
        [...shape.attributes]
          .map(({ name, value }) => `${name}=${value.replace(/^url.*/, "url").replace(/\d+\.\d+/g, rounded)}`)
          .sort()
          .join(" ");
      return {
        onScreen,
        inFile: paintsIn(document.body.appendChild(pictures[0])),
        // Only the text, and the ground that has to hold it, depend on the fonts.
        shapes: pictures.map((picture) =>
          [...picture.querySelectorAll(`svg svg :is(${selector})`)].map(spell),
        ),
      };
    },
    { texts: [saved, readFileSync(file, "utf8")], selector: SHAPES },
  );
  expect(onScreen.length).toBeGreaterThan(50);
  expect(inFile).toEqual(expect.arrayContaining([...new Set(onScreen)]));
  expect(shapes[0].length).toBeGreaterThan(50);
  expect(shapes[1]).toEqual(shapes[0]);
});
