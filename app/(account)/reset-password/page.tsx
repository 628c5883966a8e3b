import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { AccountCard } from '@/components/account/account-card'
import { ExpiredLinkCard } from '@/components/account/expired-link-card'
import { NEW_PASSWORD } from '@/components/account/fields'
import { sharedServices } from '@/lib/server/services'
import { AccountForm } from '../account-form'

export const metadata: Metadata = { title: 'Set a new password' }

export default async function ResetPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const code = String((await props.searchParams).code ?? '')
  if (!(await sharedServices().accounts?.isResetCodeGood(code))) {
    return (
      <ExpiredLinkCard lead="It was used or has expired. If you set a password with it, sign in. Otherwise ask for a new one." />
    )
  }
  return (
    <AccountCard title="Set a new password" lead="You are then signed out everywhere, and sign in with it.">
      <AccountForm
        route="reset-password"
        code={code}
        fields={[NEW_PASSWORD]}
        submitLabel="Set password"
        next="/sign-in?done=reset"
      />
    </AccountCard>
  )
}
