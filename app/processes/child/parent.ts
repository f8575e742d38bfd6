import { readSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Order, Receipt, Report } from "../messages";
import { setSkew } from "./wall-clock";

const REPORTS_FD = 3;
const ORDERS_FD = 4;

const chunk = Buffer.alloc(256);

/** Blocks the whole process until the run has dealt with it. */
export function report(what: Report): Receipt {
  writeSync(REPORTS_FD, `${JSON.stringify(what)}\n`);
  let line = "";
  while (!line.endsWith("\n")) {
    const length = readSync(REPORTS_FD, chunk);
    if (length === 0) process.exit();
    line += chunk.toString("latin1", 0, length);
  }
  const receipt: Receipt = JSON.parse(line);
  setSkew(receipt.skewMs);
  return receipt;
}

export function onOrder(obey: (order: Order) => void): void {
  createInterface(new Socket({ fd: ORDERS_FD }))
    .on("line", (line) => obey(JSON.parse(line)))
    .on("close", () => process.exit());
}
