'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import type { ActionResult } from '@/app/_lib/act'
import { projectAddress } from '@/app/_lib/addresses'
import { unwrapAction } from '@/app/_lib/unwrap-action'
import { InviteDialog, NameDialog, type Secret, SecretDialog } from '@/components/settings/dialogs'
import { People } from '@/components/settings/people'
import { ROLE_LABELS, ROLE_POWERS } from '@/components/settings/roles'
import { Tokens } from '@/components/settings/tokens'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { PageHeader } from '@/components/ui/page-header'
import type { Membership } from '@/lib/domain/team/access'
import { INVITATION_DAYS } from '@/lib/domain/team/rules'
import type { Invitation, InvitationRequest } from '@/lib/store/team/invitations'
import type { Member } from '@/lib/store/team/members'
import type { Token } from '@/lib/store/team/tokens'
import * as actions from './actions'

interface SettingsProps {
  project: Membership
  members: Member[]
  invitations: Invitation[]
  tokens: Token[]
}

interface Question {
  title: string
  consequence: string
  submit: { label: string; variant: 'primary' | 'danger' }
  action: () => Promise<ActionResult<void>>
}

const danger = (label: string): Question['submit'] => ({ label, variant: 'danger' })

export function SettingsClient({ project, members, invitations, tokens }: SettingsProps): ReactNode {
  const router = useRouter()
  const [dialog, setDialog] = useState<'rename' | 'project' | 'invite' | 'token' | null>(null)
  const [question, ask] = useState<Question | null>(null)
  const [secret, showSecret] = useState<Secret | null>(null)
  const close = (): void => setDialog(null)

  async function change<Value>(action: Promise<ActionResult<Value>>): Promise<Value> {
    const value = await unwrapAction(action)
    router.refresh()
    return value
  }

  async function invite(request: InvitationRequest): Promise<void> {
    const code = await change(actions.inviteAction(project.id, request))
    showSecret({
      title: 'Send this link',
      explanation: `It lets one person join, within ${INVITATION_DAYS} days.`,
      text: `${location.origin}/join?code=${code}`,
    })
  }

  async function createToken(name: string): Promise<void> {
    const token = await change(actions.createTokenAction(project.id, name))
    showSecret({
      title: 'Your new token',
      explanation: 'Set these where you run trialbook.',
      text: `export TRIALBOOK_URL=${location.origin}\nexport TRIALBOOK_TOKEN=${token}`,
    })
  }

  async function createProject(name: string): Promise<void> {
    location.assign(
      projectAddress(await unwrapAction(actions.createProjectAction(project.id, name)), '/settings'),
    )
  }

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={project.name}
        status={<span className="text-muted">Project settings</span>}
        actions={
          project.role === 'owner' && (
            <>
              <Button onClick={() => setDialog('rename')}>Rename</Button>
              <Button onClick={() => setDialog('project')}>New project</Button>
            </>
          )
        }
      />
      <div className="space-y-4">
        <People
          members={members}
          invitations={invitations}
          onInvite={() => setDialog('invite')}
          onChangeRole={({ id, name }, role) =>
            ask({
              title: `Change the role of ${name}?`,
              consequence: `${ROLE_LABELS[role]}: ${ROLE_POWERS[role]}.`,
              submit: { label: 'Change role', variant: 'primary' },
              action: () => actions.changeRoleAction(project.id, id, role),
            })
          }
          onRemove={({ id, name }) =>
            ask({
              title: `Remove ${name}?`,
              consequence: 'Their reviews stay. The tokens and invitations that they made stop working.',
              submit: danger('Remove'),
              action: () => actions.removeMemberAction(project.id, id),
            })
          }
          onRevoke={({ id }) =>
            ask({
              title: 'Revoke this invitation?',
              consequence: 'Its link stops working.',
              submit: danger('Revoke'),
              action: () => actions.revokeInvitationAction(project.id, id),
            })
          }
        />
        <Tokens
          tokens={tokens}
          onCreate={() => setDialog('token')}
          onRevoke={({ id, name }) =>
            ask({
              title: `Revoke ${name}?`,
              consequence: 'Whatever uses this token is refused from now on.',
              submit: danger('Revoke'),
              action: () => actions.revokeTokenAction(project.id, id),
            })
          }
        />
      </div>
      {dialog === 'rename' && (
        <NameDialog
          title="Rename the project"
          submitLabel="Save"
          initial={project.name}
          onSubmit={(name) => change(actions.renameProjectAction(project.id, name))}
          onClose={close}
        />
      )}
      {dialog === 'project' && (
        <NameDialog title="New project" submitLabel="Create" onSubmit={createProject} onClose={close} />
      )}
      {dialog === 'token' && (
        <NameDialog title="New token" submitLabel="Create" onSubmit={createToken} onClose={close} />
      )}
      {dialog === 'invite' && <InviteDialog onSubmit={invite} onClose={close} />}
      {question && (
        <FormDialog
          title={question.title}
          submit={question.submit}
          onSubmit={() => change(question.action())}
          onClose={() => ask(null)}
        >
          <p>{question.consequence}</p>
        </FormDialog>
      )}
      {secret && !dialog && <SecretDialog secret={secret} onClose={() => showSecret(null)} />}
    </div>
  )
}
