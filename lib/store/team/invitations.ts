import { and, eq, gt, isNull, type SQL, sql } from 'drizzle-orm'
import { invitations, members, projects, users } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { readForm } from '@/lib/domain/form'
import { FIRST_PROJECT, FIRST_PROJECT_NAME, type Role } from '@/lib/domain/team/access'
import { invitationForm } from '@/lib/domain/team/forms'
import { INVITATION_DAYS } from '@/lib/domain/team/rules'
import type { Store } from '../store'
import { idOfSecret, newSecret } from './secrets'

export interface InvitationRequest {
  role: Role
  note: string
}

export interface Invitation extends InvitationRequest {
  id: string
  expires_at: string
}

/** What the holder of a link is told. */
interface Offer {
  project: { id: string; name: string }
  role: Role
  isFirstOwner: boolean
}

const isInForce = gt(invitations.expires_at, sql`now()`)

function hasCode(code: string): SQL | undefined {
  return and(eq(invitations.id, idOfSecret(code)), isInForce)
}

/** Gives the code for its link, which is not stored. */
export async function createInvitation(
  { db, projectId }: Store,
  createdBy: string | null,
  request: InvitationRequest,
): Promise<string> {
  const code = newSecret()
  await db.insert(invitations).values({
    ...readForm(invitationForm, request),
    id: idOfSecret(code),
    project_id: projectId,
    created_by: createdBy,
    expires_at: sql`now() + make_interval(days => ${INVITATION_DAYS})`,
  })
  return code
}

export async function hasAccounts({ db }: Store): Promise<boolean> {
  return (await db.$count(users)) > 0
}

/** Null once there is an account. */
export async function inviteFirstOwner(store: Store): Promise<string | null> {
  if (await hasAccounts(store)) return null
  await store.db
    .insert(projects)
    .values({ id: FIRST_PROJECT, name: FIRST_PROJECT_NAME })
    .onConflictDoNothing()
  return createInvitation({ ...store, projectId: FIRST_PROJECT }, null, { role: 'owner', note: '' })
}

export function listInvitations({ db, projectId }: Store): Promise<Invitation[]> {
  const { id, role, note, expires_at } = invitations
  return db
    .select({ id, role, note, expires_at })
    .from(invitations)
    .where(and(eq(invitations.project_id, projectId), isInForce))
    .orderBy(expires_at)
}

export async function revokeInvitation({ db, projectId }: Store, id: string): Promise<void> {
  const revoked = await db
    .delete(invitations)
    .where(and(eq(invitations.project_id, projectId), eq(invitations.id, id)))
    .returning()
  if (revoked.length === 0) throw new TrialbookError('not_found', 'That invitation was used or revoked.')
}

export async function findOffer({ db }: Store, code: string): Promise<Offer | null> {
  const [row] = await db
    .select({
      project: { id: projects.id, name: projects.name },
      role: invitations.role,
      by: invitations.created_by,
    })
    .from(invitations)
    .innerJoin(projects, eq(projects.id, invitations.project_id))
    .where(hasCode(code))
  return row ? { project: row.project, role: row.role, isFirstOwner: row.by === null } : null
}

/**
 * Uses the invitation up, and gives its project's id. `identify` may make the account: it runs in the same
 * transaction, so that a refused form leaves the link good and a used link makes no account.
 */
export function acceptInvitation(
  store: Store,
  code: string,
  identify: (store: Store) => Promise<string>,
): Promise<string> {
  return store.db.transaction(async (tx) => {
    const [invitation] = await tx.delete(invitations).where(hasCode(code)).returning()
    if (!invitation) {
      throw new TrialbookError('not_found', 'This link was used, revoked or has expired. Ask for a new one.')
    }
    const { project_id, role, created_by } = invitation
    const user_id = await identify({ ...store, db: tx })
    const added = await tx
      .insert(members)
      .values({ project_id, user_id, role })
      .onConflictDoNothing()
      .returning()
    if (added.length === 0) throw new TrialbookError('conflict', 'You are in this project already.')
    // Each start of a server printed a link of its own.
    if (created_by === null) await tx.delete(invitations).where(isNull(invitations.created_by))
    return project_id
  })
}
