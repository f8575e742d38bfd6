import { type Outcome, YES } from "../../machines/signals";
import { Lock } from "../lock";

export class NoLock extends Lock {
  release(): Outcome {
    return YES;
  }
}
