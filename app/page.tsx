import { redirect } from 'next/navigation'
import { holdsRole } from '@/lib/domain/team/access'
import { load } from './_lib/load'

export default async function HomePage(): Promise<never> {
  const role = await load(async (_, { project }) => project.role, 'reviewer')
  redirect(holdsRole(role, 'member') ? '/jobs' : '/reviews')
}
