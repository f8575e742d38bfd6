export interface Interval {
  readonly fromMs: number;
  readonly toMs: number;
}

export type Span<State> = Interval & State;

/** A lane stops recording at this many spans, which is more than a screen can show. */
export const MAX_SPANS = 300;

/** Records how long each state of one lane lasts. */
export class SpanLog<State extends object> {
  private readonly spans: Span<State>[] = [];
  private open: { readonly fromMs: number; readonly state: State } | null = null;

  /** The open span's state, which may still be added to. */
  get current(): State | null {
    return this.open?.state ?? null;
  }

  /** Ends the open span and, unless `state` is null, starts the next. */
  turn(atMs: number, state: State | null): void {
    if (this.open !== null && this.spans.length < MAX_SPANS) {
      this.spans.push({ ...this.open.state, fromMs: this.open.fromMs, toMs: atMs });
    }
    this.open = state === null ? null : { fromMs: atMs, state };
  }

  /** Turns only if a field of the state differs. */
  set(atMs: number, state: State | null): void {
    const { current } = this;
    const isSame =
      current === null || state === null
        ? current === state
        : (Object.keys(state) as (keyof State)[]).every((field) => current[field] === state[field]);
    if (!isSame) this.turn(atMs, state);
  }

  /** Every span that starts by `endMs`, cut off there. */
  until(endMs: number): Span<State>[] {
    this.turn(endMs, null);
    return this.spans
      .filter(({ fromMs }) => fromMs <= endMs)
      .map((span) => ({ ...span, toMs: Math.min(span.toMs, endMs) }));
  }
}

export interface Sample {
  readonly atMs: number;
}

export const MAX_SAMPLES = 400;

/** Records a changing value, and halves its resolution whenever it gets too long. The last change is always kept. */
export class SampleLog<Point extends Sample> {
  private points: Point[] = [];
  private stride = 1;
  private skipped = 0;

  add(point: Point): void {
    this.skipped += 1;
    const isFirst = this.points.length < 2;
    if (!isFirst && this.skipped < this.stride) {
      this.points[this.points.length - 1] = point;
      return;
    }
    this.skipped = 0;
    this.points.push(point);
    if (this.points.length <= MAX_SAMPLES) return;
    // The length is now odd, so the first and the last both stay.
    this.points = this.points.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }

  until(endMs: number): Point[] {
    return this.points.filter(({ atMs }) => atMs <= endMs);
  }
}
