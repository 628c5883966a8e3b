import { Users } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { Command } from '@/components/ui/copyable'
import { EmptyState } from '@/components/ui/empty-state'
import { listInvitations } from '@/lib/store/team/invitations'
import { listMembers } from '@/lib/store/team/members'
import { listTokens } from '@/lib/store/team/tokens'
import { SettingsClient } from './client'

export const metadata: Metadata = { title: 'Project settings' }

export default async function SettingsPage(): Promise<ReactNode> {
  const settings = await load(
    async (store, { person, project }) =>
      person && {
        project,
        members: await listMembers(store),
        invitations: project.role === 'owner' ? await listInvitations(store) : [],
        tokens: await listTokens(store, { id: person.id, role: project.role }),
      },
  )
  if (settings) return <SettingsClient {...settings} />
  return (
    <EmptyState icon={Users} title="This server has no sign-in" level={1}>
      <p>Only this machine can reach it. To share it with a team, listen beyond loopback:</p>
      <Command>npx trialbook serve --host 0.0.0.0</Command>
    </EmptyState>
  )
}
