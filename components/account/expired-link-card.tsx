import type { ReactNode } from 'react'
import { ButtonLink } from '../ui/button'
import { AccountCard } from './account-card'

export function ExpiredLinkCard({ lead }: { lead: string }): ReactNode {
  return (
    <AccountCard title="This link no longer works" lead={lead}>
      <ButtonLink href="/sign-in">Sign in</ButtonLink>
    </AccountCard>
  )
}
