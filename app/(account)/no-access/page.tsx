import { Lock } from 'lucide-react'
import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { currentViewer } from '@/app/_lib/authorize'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export const metadata: Metadata = { title: 'No access' }

export default async function NoAccessPage(): Promise<ReactNode> {
  const { person, project } = await currentViewer()
  if (!person || (project && project.role !== 'reviewer')) redirect('/')
  return project ? (
    <EmptyState icon={Lock} title="Reviewers see only the queue" level={1}>
      <p>That keeps your grades blind. An owner of {project.name} can make you a member.</p>
      <ButtonLink href="/reviews">Go to the queue</ButtonLink>
    </EmptyState>
  ) : (
    <EmptyState icon={Lock} title="You are in no project" level={1}>
      <p>Ask an owner for an invitation link, and open it in this browser.</p>
    </EmptyState>
  )
}
