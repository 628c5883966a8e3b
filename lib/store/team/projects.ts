import { randomUUID } from 'node:crypto'
import { eq } from 'drizzle-orm'
import { members, projects } from '@/db/schema'
import { readForm } from '@/lib/domain/form'
import type { Membership } from '@/lib/domain/team/access'
import { namingForm } from '@/lib/domain/team/forms'
import { deriveId } from '@/lib/values/hash'
import type { Store } from '../store'

export const MEMBERSHIP = { id: projects.id, name: projects.name, role: members.role }
export const MEMBERSHIP_ORDER = [members.created_at, projects.id]

export function listMemberships({ db }: Store, userId: string): Promise<Membership[]> {
  return db
    .select(MEMBERSHIP)
    .from(members)
    .innerJoin(projects, eq(projects.id, members.project_id))
    .where(eq(members.user_id, userId))
    .orderBy(...MEMBERSHIP_ORDER)
}

export async function createProject({ db }: Store, ownerId: string, form: { name: string }): Promise<string> {
  const { name } = readForm(namingForm, form)
  const id = deriveId('prj', randomUUID())
  await db.transaction(async (tx) => {
    await tx.insert(projects).values({ id, name })
    await tx.insert(members).values({ project_id: id, user_id: ownerId, role: 'owner' })
  })
  return id
}

export async function renameProject({ db, projectId }: Store, form: { name: string }): Promise<void> {
  await db.update(projects).set(readForm(namingForm, form)).where(eq(projects.id, projectId))
}
