import { Lock } from 'lucide-react'
import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { currentViewer } from '@/app/_lib/authorize'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { inProject } from '@/lib/viewing/project-address'

export const metadata: Metadata = { title: 'No access' }

export default async function NoAccessPage(): Promise<ReactNode> {
  const { person, project, projects } = await currentViewer()
  if (!person || (project && project.role !== 'reviewer'))
    redirect(inProject('/', person && project && project.id))
  if (project) {
    return (
      <EmptyState icon={Lock} title="Reviewers see only the queue" level={1}>
        <p>That keeps your grades blind. An owner of {project.name} can make you a member.</p>
        <ButtonLink href="/reviews">Go to the queue</ButtonLink>
      </EmptyState>
    )
  }
  const title = projects.length > 0 ? 'You are not in this project' : 'You are in no project'
  return (
    <EmptyState icon={Lock} title={title} level={1}>
      <p>An owner may have removed you. Ask one for an invitation link, and open it in this browser.</p>
      {projects.map(({ id, name }) => (
        <a key={id} href={inProject('/', id)} className="link">
          Go to {name}
        </a>
      ))}
    </EmptyState>
  )
}
