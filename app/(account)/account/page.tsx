import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { signInAddress } from '@/app/_lib/addresses'
import { currentCaller } from '@/app/_lib/authorize'
import { AccountCard } from '@/components/account/account-card'
import { NEW_PASSWORD, PASSWORD } from '@/components/account/fields'
import { ButtonLink } from '@/components/ui/button'
import { AccountForm } from '../account-form'

export const metadata: Metadata = { title: 'Change password' }

const FIELDS = [{ ...PASSWORD, name: 'current', label: 'Current password' }, NEW_PASSWORD]

export default async function AccountPage(props: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const caller = await currentCaller()
  if (!caller?.person) redirect(caller ? '/' : signInAddress('/account'))
  if ((await props.searchParams).done === 'change') {
    return (
      <AccountCard title="Your password was changed" lead="You are signed out of every other browser.">
        <ButtonLink variant="primary" href="/">
          Continue
        </ButtonLink>
      </AccountCard>
    )
  }
  return (
    <AccountCard
      title="Change password"
      lead={`This signs ${caller.person.email} out of every other browser.`}
    >
      <AccountForm
        route="password"
        fields={FIELDS}
        submitLabel="Change password"
        next="/account?done=change"
      />
    </AccountCard>
  )
}
