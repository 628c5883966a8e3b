import { and, eq, type SQL, sql } from 'drizzle-orm'
import { projects, tokens, users } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { readForm } from '@/lib/domain/form'
import type { Caller } from '@/lib/domain/team/access'
import { namingForm } from '@/lib/domain/team/forms'
import type { Store } from '../store'
import type { Member } from './members'
import { idOfSecret, newSecret } from './secrets'

const TOKEN_PREFIX = 'tbk_'
const ENDING_LENGTH = 4

export interface Token {
  id: string
  name: string
  ending: string
  creator: string
  created_at: string
  used_at: string | null
}

type Keeper = Pick<Member, 'id' | 'role'>

/** An owner looks after all of a project's tokens, and a member after their own. */
function keptBy({ projectId }: Store, { id, role }: Keeper): SQL | undefined {
  return and(eq(tokens.project_id, projectId), role === 'owner' ? undefined : eq(tokens.created_by, id))
}

/** Gives the token, which is not stored. */
export async function createToken(store: Store, createdBy: string, form: { name: string }): Promise<string> {
  const token = TOKEN_PREFIX + newSecret()
  await store.db.insert(tokens).values({
    ...readForm(namingForm, form),
    id: idOfSecret(token),
    project_id: store.projectId,
    ending: token.slice(-ENDING_LENGTH),
    created_by: createdBy,
  })
  return token
}

export function listTokens(store: Store, keeper: Keeper): Promise<Token[]> {
  const { id, name, ending, created_at, used_at } = tokens
  return store.db
    .select({ id, name, ending, creator: users.name, created_at, used_at })
    .from(tokens)
    .innerJoin(users, eq(users.id, tokens.created_by))
    .where(keptBy(store, keeper))
    .orderBy(created_at)
}

export async function revokeToken(store: Store, keeper: Keeper, id: string): Promise<void> {
  const revoked = await store.db
    .delete(tokens)
    .where(and(keptBy(store, keeper), eq(tokens.id, id)))
    .returning()
  if (revoked.length === 0) throw new TrialbookError('not_found', 'You have no such token in this project.')
}

/** A token acts as a member of its project. */
export async function findTokenCaller({ db }: Store, token: string): Promise<Caller | null> {
  const isThisToken = eq(tokens.id, idOfSecret(token))
  const isStale = sql<boolean>`coalesce(${tokens.used_at} < now() - interval '1 minute', true)`
  const [row] = await db
    .select({ id: projects.id, name: projects.name, maker: users.name, isStale })
    .from(tokens)
    .innerJoin(projects, eq(projects.id, tokens.project_id))
    .innerJoin(users, eq(users.id, tokens.created_by))
    .where(isThisToken)
  if (!row) return null
  // A write for every request would slow a publish down.
  if (row.isStale)
    await db
      .update(tokens)
      .set({ used_at: sql`now()` })
      .where(isThisToken)
  return { person: null, tokenMaker: row.maker, projects: [{ id: row.id, name: row.name, role: 'member' }] }
}
