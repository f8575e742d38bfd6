import { readdirSync, readFileSync } from "node:fs";
import { simulate } from "../run";
import { loadProgram } from "../sandbox/load";
import { scenarioSchema } from "../scenario/schema";
import { scenario } from "./scenarios";

const FOLDER = new URL("programs/", import.meta.url);

export const sourceOf = (name) => readFileSync(new URL(name, FOLDER), "utf8");

/** Each with the values that it gave in Node on real Redis. */
export const programCases = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".json"))
  .map((name) => {
    const file = JSON.parse(sourceOf(name));
    const program = { source: sourceOf(file.program.file) };
    return { name: name.replace(".json", ""), scenario: scenarioSchema.parse({ ...file, program }) };
  });

export async function simulateProgram(one) {
  await loadProgram(one);
  return simulate(one);
}

export const runProgram = (source, fields = {}) =>
  simulateProgram(scenario({ ...fields, program: { source }, lock: { preset: "program", ...fields.lock } }));

/** A program on ioredis, from the body of its request's function. */
export const withRedis = (body, setup = "") => `
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Redis from "ioredis";
export default async ({ urls }) => {
  const redis = new Redis(urls[0]).on("error", () => {});
  ${setup}
  return async (work) => { ${body} };
};`;
