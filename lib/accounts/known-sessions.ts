import { and, eq, gt, sql } from 'drizzle-orm'
import { members, projects, sessions, users } from '@/db/schema'
import type { Caller } from '@/lib/domain/team/access'
import type { Store } from '@/lib/store/store'
import { MEMBERSHIP, MEMBERSHIP_ORDER } from '@/lib/store/team/projects'
import { digestOfBytes } from '@/lib/values/hash'

const MAX_KNOWN = 10_000

/**
 * Which session a cookie stands for never changes, so better-auth is asked only once. Whether the session is in force,
 * and what its person may do, is read anew for each request, in one query where better-auth's way takes three.
 */
export class KnownSessions {
  /** By the digest of a request's cookies. */
  private readonly sessionIds = new Map<string, string>()
  private readonly query

  constructor({ db }: Store) {
    this.query = db
      .select({ person: { id: users.id, name: users.name, email: users.email }, project: MEMBERSHIP })
      .from(sessions)
      .innerJoin(users, eq(users.id, sessions.userId))
      .innerJoin(members, eq(members.user_id, users.id))
      .innerJoin(projects, eq(projects.id, members.project_id))
      .where(and(eq(sessions.id, sql.placeholder('id')), gt(sessions.expiresAt, sql.placeholder('now'))))
      .orderBy(...MEMBERSHIP_ORDER)
      .prepare('')
  }

  remember(headers: Headers, sessionId: string): void {
    if (this.sessionIds.size === MAX_KNOWN) this.sessionIds.clear()
    this.sessionIds.set(keyOf(headers), sessionId)
  }

  /** Null leaves the question to better-auth. */
  async findCaller(headers: Headers): Promise<Caller | null> {
    const id = this.sessionIds.get(keyOf(headers))
    const rows = id === undefined ? [] : await this.query.execute({ id, now: new Date().toISOString() })
    return rows[0] ? { person: rows[0].person, projects: rows.map(({ project }) => project) } : null
  }
}

function keyOf(headers: Headers): string {
  return digestOfBytes(headers.get('cookie') ?? '')
}
