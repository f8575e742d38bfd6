import type { Input, Output } from "../../../sandbox/protocol";
import type { Place } from "../../../trace/events";
import { NO, type Outcome, YES } from "../../machines/signals";
import type { Thread } from "../../thread";
import { Lock } from "../lock";

/** What a request needs of its service's process, in the sandbox or real. */
export interface RequestHost {
  readonly requests: Request[];
  tellNext(input: Extract<Input, { kind: "request" | "worked" }>): undefined;
  /** Undefined if it has to ask, and will call `onSignal`. */
  isAborted(request: number): boolean | undefined;
}

/** One call of a program's function. It passes between that and the machine which does the work. */
export class Request extends Lock {
  readonly number: number;
  hasWorked = false;
  isSettled = false;
  /** Some master has stored its lock. */
  isGranted = false;
  private readonly grantedBy = new Set<string>();
  private hasSignal = false;
  private isReleasing = false;
  private awaitsSettling = false;
  private place: Place | undefined;

  constructor(
    thread: Thread,
    token: string,
    private readonly runtime: RequestHost,
  ) {
    super(thread, token);
    this.number = runtime.requests.push(this) - 1;
  }

  get client(): string {
    return this.thread.client;
  }

  call(): Outcome {
    return this.runtime.tellNext({ kind: "request", request: this.number });
  }

  checkSignal(): Outcome {
    const isAborted = this.hasSignal && this.runtime.isAborted(this.number);
    return isAborted === undefined ? undefined : isAborted ? NO : YES;
  }

  release(): Outcome {
    return this.handBack(null);
  }

  reject(): Outcome {
    return this.handBack("The work failed.");
  }

  onWork({ fence = 0, hasSignal }: Extract<Output, { kind: "work" }>): void {
    this.hasWorked = true;
    this.fence = fence;
    this.hasSignal = hasSignal;
    // It may have the lock from another request of its process, or under a name that no trial saw.
    if (!this.isGranted) this.loseTrack();
    this.whenRunning(() => this.thread.run(YES));
  }

  onSignal(isAborted: boolean): void {
    this.whenRunning(() => this.thread.run(isAborted ? NO : YES));
  }

  onSettled(): void {
    this.isSettled = true;
    this.whenRunning(() => {
      if (!this.hasWorked) this.thread.run(NO);
      else if (this.awaitsSettling) this.thread.run(YES);
    });
  }

  onGrant(server: string, majority: number): void {
    this.isGranted = true;
    if (this.grantedBy.add(server).size === majority) this.thread.onGranted();
  }

  /** It is about to send a command that releases the lock. One that undoes a failed try is no milestone. */
  onReleasing(): void {
    if (!this.hasWorked || this.isReleasing) return;
    this.isReleasing = true;
    this.thread.onDeleting();
  }

  moveTo(place: Place | undefined): void {
    if (place === undefined || (place.line === this.place?.line && place.file === this.place.file)) return;
    this.place = place;
    this.world.recorder.recordAside({ kind: "line", client: this.client, place });
  }

  loseTrack(): void {
    const { recorder, profile } = this.world;
    if (profile?.keys.length) recorder.recordAside({ kind: "lost-track", client: this.client });
  }

  private handBack(failure: string | null): Outcome {
    this.runtime.tellNext({ kind: "worked", request: this.number, failure });
    this.awaitsSettling = !this.isSettled;
    return this.isSettled ? YES : undefined;
  }

  /** A stall holds up the work, and not the program. */
  private whenRunning(action: () => void): void {
    this.world.scheduler.whenOpen(this.thread.gate, action);
  }
}
