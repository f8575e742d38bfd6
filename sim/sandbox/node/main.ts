// A small Node, which runs inside QuickJS. It is built apart, by app/package/sandbox-assets.ts.

import type { Guest } from "../bridge";
import type { Input } from "../protocol";
import { jobCount, NO_CONTEXT } from "./context";
import { installGlobals } from "./globals";
import { outputs, parse, stringify } from "./host";
import { runCallback, runUntilIdle, trackRejection } from "./loop";
import { describeProcess } from "./process";
import { checkSignal, settleWork, setUp, startRequest } from "./program";
import { nameService, seedDraws, service } from "./service";
import { Socket } from "./socket";
import { stack } from "./stack";
import { Timeout } from "./timers";
import { tellWaits } from "./waits";

function take(input: Input): void {
  switch (input.kind) {
    case "data":
    case "connected":
    case "closed":
      Socket.hear(input);
      break;
    case "timer":
      Timeout.fire(input.timer);
      break;
    case "request":
      startRequest(input.request);
      break;
    case "check-signal":
      runCallback(NO_CONTEXT, checkSignal, [input.request]);
      break;
    case "worked":
      settleWork(input.request, input.failure);
      break;
    case "begin":
      seedDraws(input.seed);
      service.findsPlaces = input.findsPlaces;
      break;
    case "setup":
      nameService(input.service);
      describeProcess(input.urls);
      runCallback(NO_CONTEXT, setUp, [input.urls]);
  }
}

function receive(json: string): string {
  const told: [Input, number] = parse(json);
  service.steadyMs = told[1];
  take(told[0]);
  runUntilIdle();
  tellWaits();
  return stringify(outputs.splice(0));
}

installGlobals();

export const guest: Guest = { receive, rejected: trackRejection, stack, jobCount: jobCount.buffer };
