import type { ReactNode } from 'react'
import type { Role } from '@/lib/domain/team/access'
import type { Invitation, Member } from '@/lib/page-api/answers'
import { useHoldsRole, useViewer } from '../shell/viewer'
import { Button } from '../ui/button'
import { Card } from '../ui/card'
import { Table } from '../ui/table'
import { Time } from '../ui/time'
import { ROLE_LABELS, RoleSelect } from './roles'

interface PeopleProps {
  members: Member[]
  invitations: Invitation[]
  onInvite: () => void
  onChangeRole: (member: Member, role: Role) => void
  onRemove: (member: Member) => void
  onRevoke: (invitation: Invitation) => void
}

export function People({ members, invitations, ...on }: PeopleProps): ReactNode {
  const { person } = useViewer()
  const isOwner = useHoldsRole('owner')
  return (
    <Card
      title="People"
      note="Reviewers see only the queue. Members see everything. Owners also manage people."
      actions={isOwner && <Button onClick={on.onInvite}>Invite</Button>}
    >
      <Table label="People" className="wrap-anywhere">
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col" className="w-0 sm:w-32">
              Role
            </th>
            {isOwner && (
              <th scope="col" className="w-0 sm:w-24">
                <span className="sr-only">Action</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {members.map((member) => (
            <tr key={member.id}>
              <th scope="row">
                <span className="font-medium">{member.name}</span>
                {member.id === person?.id && <span className="text-muted"> (you)</span>}
                <p className="text-xs text-muted">{member.email}</p>
              </th>
              <td className="whitespace-nowrap">
                {isOwner ? (
                  <RoleSelect
                    aria-label={`Role of ${member.name}`}
                    value={member.role}
                    onChange={(role) => on.onChangeRole(member, role)}
                  />
                ) : (
                  ROLE_LABELS[member.role]
                )}
              </td>
              {isOwner && (
                <td className="text-right max-sm:px-1">
                  <Button
                    variant="quiet"
                    aria-label={`Remove ${member.name}`}
                    onClick={() => on.onRemove(member)}
                  >
                    Remove
                  </Button>
                </td>
              )}
            </tr>
          ))}
          {invitations.map((invitation) => (
            <tr key={invitation.id}>
              <th scope="row">
                {invitation.note || 'Whoever has the link'}
                <p className="text-xs text-muted">
                  Invited until <Time at={invitation.expires_at} />
                </p>
              </th>
              <td className="whitespace-nowrap">{ROLE_LABELS[invitation.role]}</td>
              <td className="text-right max-sm:px-1">
                <Button variant="quiet" onClick={() => on.onRevoke(invitation)}>
                  Revoke
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  )
}
