import type { ComponentProps, ReactNode } from 'react'
import { type Role, ROLES } from '@/lib/domain/team/access'

export const ROLE_LABELS: Record<Role, string> = { owner: 'Owner', member: 'Member', reviewer: 'Reviewer' }

export const ROLE_POWERS: Record<Role, string> = {
  owner: 'does all that a member does, and manages people and projects',
  member: 'runs, browses, compares and grades Jobs',
  reviewer: 'sees only the review queue, and grades blind',
}

interface RoleSelectProps extends Omit<ComponentProps<'select'>, 'onChange'> {
  value: Role
  onChange: (role: Role) => void
}

export function RoleSelect({ onChange, ...select }: RoleSelectProps): ReactNode {
  return (
    <select className="field" onChange={({ target }) => onChange(target.value as Role)} {...select}>
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {ROLE_LABELS[role]}
        </option>
      ))}
    </select>
  )
}
