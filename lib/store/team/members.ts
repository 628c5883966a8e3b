import { and, eq } from 'drizzle-orm'
import { invitations, members, projects, tokens, users } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { readForm } from '@/lib/domain/form'
import { holdsRole, type Person, type Role } from '@/lib/domain/team/access'
import { roleForm } from '@/lib/domain/team/forms'
import type { Store } from '../store'

export interface Member extends Person {
  role: Role
}

export function listMembers({ db, projectId }: Store): Promise<Member[]> {
  return db
    .select({ id: users.id, name: users.name, email: users.email, role: members.role })
    .from(members)
    .innerJoin(users, eq(users.id, members.user_id))
    .where(eq(members.project_id, projectId))
    .orderBy(members.created_at, users.id)
}

/** Null removes the person. Tokens and invitations that they could no longer make go with the role. */
function setRole(store: Store, userId: string, role: Role | null): Promise<void> {
  const { projectId } = store
  return store.db.transaction(async (tx) => {
    // Two owners who step down at once must not both count on the other.
    await tx.select().from(projects).where(eq(projects.id, projectId)).for('no key update')
    const team = await listMembers({ ...store, db: tx })
    if (!team.some(({ id }) => id === userId)) {
      throw new TrialbookError('not_found', 'That person is not in this project.')
    }
    if (role !== 'owner' && !team.some((other) => other.role === 'owner' && other.id !== userId)) {
      throw new TrialbookError('conflict', 'A project needs an owner. Make someone else one first.')
    }
    const member = and(eq(members.project_id, projectId), eq(members.user_id, userId))
    if (role) await tx.update(members).set({ role }).where(member)
    else await tx.delete(members).where(member)

    for (const [table, least] of [
      [tokens, 'member'],
      [invitations, 'owner'],
    ] as const) {
      if (role && holdsRole(role, least)) continue
      await tx.delete(table).where(and(eq(table.project_id, projectId), eq(table.created_by, userId)))
    }
  })
}

export async function changeRole(store: Store, userId: string, role: Role): Promise<void> {
  await setRole(store, userId, readForm(roleForm, { role }).role)
}

export function removeMember(store: Store, userId: string): Promise<void> {
  return setRole(store, userId, null)
}
