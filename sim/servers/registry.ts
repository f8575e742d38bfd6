import { getOrAdd } from "../collections";

const NOBODY: ReadonlySet<never> = new Set();

/** Who has signed up for each name, such as a channel or a key, in the order in which they did. */
export class Registry<Member> {
  private readonly members = new Map<string, Set<Member>>();

  /** The names that somebody has signed up for. */
  get names(): Iterable<string> {
    return this.members.keys();
  }

  of(name: string): ReadonlySet<Member> {
    return this.members.get(name) ?? NOBODY;
  }

  add(name: string, member: Member): void {
    getOrAdd(this.members, name, () => new Set()).add(member);
  }

  delete(name: string, member: Member): void {
    const members = this.members.get(name);
    if (members?.delete(member) && members.size === 0) this.members.delete(name);
  }
}
