import { lastAtMost } from "../../collections";
import { bytesOf } from "./text";

export interface Scored {
  readonly member: string;
  readonly score: number;
}

const follows = (one: Scored, other: Scored): boolean =>
  one.score === other.score ? bytesOf(one.member) > bytesOf(other.member) : one.score > other.score;

/** Members in order of score, and of their bytes where scores are equal. */
export class SortedSet {
  private readonly order: Scored[];
  private readonly scores: Map<string, number>;

  /** `ranked` must be in order. */
  constructor(ranked: readonly Scored[] = []) {
    this.order = [...ranked];
    this.scores = new Map(ranked.map(({ member, score }) => [member, score]));
  }

  get ranked(): readonly Scored[] {
    return this.order;
  }

  get size(): number {
    return this.order.length;
  }

  *keys(): Iterable<string> {
    for (const { member } of this.order) yield member;
  }

  scoreOf(member: string): number | undefined {
    return this.scores.get(member);
  }

  rankOf(member: string): number | undefined {
    const score = this.scores.get(member);
    return score === undefined ? undefined : this.countUntil((item) => follows(item, { member, score })) - 1;
  }

  /** How many members come before the first that `isPast`, which all later ones must be too. */
  countUntil(isPast: (item: Scored) => boolean): number {
    return lastAtMost(this.size, (rank) => Number(isPast(this.order[rank] as Scored)), 0) + 1;
  }

  set(member: string, score: number): void {
    this.delete(member);
    // Adding zero drops the sign of -0, as Redis does.
    const added = { member, score: score + 0 };
    const rank = this.countUntil((item) => follows(item, added));
    this.order.splice(rank, 0, added);
    this.scores.set(member, added.score);
  }

  delete(member: string): boolean {
    const rank = this.rankOf(member);
    if (rank !== undefined) this.cut(rank, rank + 1);
    return rank !== undefined;
  }

  /** Removes the ranks from `start` up to `end`, and returns them. */
  cut(start: number, end: number): Scored[] {
    const removed = this.order.splice(start, end - start);
    for (const { member } of removed) this.scores.delete(member);
    return removed;
  }
}
