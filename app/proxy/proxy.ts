import { REAL_LIMITS } from "../../sim/real/limits";
import type { UsersRedis } from "./attached";
import { addressOf } from "./endpoint";
import { Session } from "./session";

/** The runs that are going on, on servers of their own or on the user's Redis. */
export class RedisProxy {
  private readonly sessions = new Set<Session>();
  private stopped = false;

  constructor(private readonly usersRedis?: UsersRedis) {}

  get address(): string | null {
    return this.usersRedis ? addressOf(this.usersRedis.endpoint) : null;
  }

  openSession(): Session {
    const session = new Session(this.usersRedis);
    if (this.stopped) session.end({ code: "proxy-stopped" });
    else if (this.sessions.size >= REAL_LIMITS.runs) session.end({ code: "proxy-busy" });
    else {
      this.sessions.add(session);
      void session.ended.then(() => this.sessions.delete(session));
    }
    return session;
  }

  /** Ends every run, and resolves once nothing of them is left. */
  async stop(): Promise<void> {
    this.stopped = true;
    const sessions = [...this.sessions];
    for (const session of sessions) session.end({ code: "proxy-stopped" });
    await Promise.all(sessions.map(({ ended }) => ended));
  }
}
