/** An ephemeral sequential node under /lock. */
export interface LockNode<Session> {
  readonly name: string;
  readonly client: string;
  readonly session: Session;
  /** The nodes whose clients want to hear when this one goes, and the session on which each asked. */
  readonly watchers: Map<LockNode<Session>, Session>;
  before: LockNode<Session> | null;
  after: LockNode<Session> | null;
}

const SEQUENCE_DIGITS = 10;

/** The parent is never recreated, so the suffix rises with the creation id and can stand for it. */
export const creationIdOf = (name: string): number => Number(name.slice(-SEQUENCE_DIGITS));

/** The children of /lock in sequence order, linked so that a crowd costs no more per node than a pair. */
export class NodeQueue<Session> {
  first: LockNode<Session> | null = null;
  private last: LockNode<Session> | null = null;
  private readonly byClient = new Map<string, LockNode<Session>>();
  private readonly byName = new Map<string, LockNode<Session>>();
  private sequence = 0;

  get size(): number {
    return this.byClient.size;
  }

  ofClient(client: string): LockNode<Session> | undefined {
    return this.byClient.get(client);
  }

  named(name: string): LockNode<Session> | undefined {
    return this.byName.get(name);
  }

  create(prefix: string, client: string, session: Session): LockNode<Session> {
    const name = prefix + String(++this.sequence).padStart(SEQUENCE_DIGITS, "0");
    const node: LockNode<Session> = {
      name,
      client,
      session,
      watchers: new Map(),
      before: this.last,
      after: null,
    };
    if (this.last === null) this.first = node;
    else this.last.after = node;
    this.last = node;
    this.byClient.set(client, node);
    this.byName.set(name, node);
    return node;
  }

  delete(node: LockNode<Session>): void {
    if (node.before === null) this.first = node.after;
    else node.before.after = node.after;
    if (node.after === null) this.last = node.before;
    else node.after.before = node.before;
    this.byClient.delete(node.client);
    this.byName.delete(node.name);
  }

  /** The first names, up to `count` of them. */
  names(count: number): string[] {
    const names: string[] = [];
    for (let node = this.first; node && names.length < count; node = node.after) names.push(node.name);
    return names;
  }

  /** The clients behind the first node, up to `count` of them. */
  waiters(count: number): string[] {
    const clients: string[] = [];
    for (let node = this.first?.after; node && clients.length < count; node = node.after)
      clients.push(node.client);
    return clients;
  }
}
