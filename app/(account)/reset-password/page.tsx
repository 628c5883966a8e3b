import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { AccountCard } from '@/components/account/account-card'
import { NEW_PASSWORD } from '@/components/account/fields'
import { AccountForm } from '../account-form'

export const metadata: Metadata = { title: 'Set a new password' }

export default async function ResetPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const code = String((await props.searchParams).code ?? '')
  return (
    <AccountCard title="Set a new password" lead="You are then signed out everywhere, and sign in with it.">
      <AccountForm
        route="reset-password"
        code={code}
        fields={[NEW_PASSWORD]}
        submitLabel="Set password"
        next="/sign-in"
      />
    </AccountCard>
  )
}
