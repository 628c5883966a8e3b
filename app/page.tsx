import { redirect } from 'next/navigation'
import { holdsRole } from '@/lib/domain/team/access'
import { inProject } from '@/lib/viewing/project-address'
import { load } from './_lib/load'

export default async function HomePage(): Promise<never> {
  const { person, project } = await load(async (_, access) => access, 'reviewer')
  redirect(inProject(holdsRole(project.role, 'member') ? '/jobs' : '/reviews', person && project.id))
}
