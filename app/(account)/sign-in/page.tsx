import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { localPath } from '@/app/_lib/addresses'
import { currentCaller } from '@/app/_lib/authorize'
import { AccountCard } from '@/components/account/account-card'
import { EMAIL, PASSWORD } from '@/components/account/fields'
import { sharedServices } from '@/lib/server/services'
import { hasAccounts } from '@/lib/store/team/invitations'
import { AccountForm } from '../account-form'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const params = await props.searchParams
  const next = localPath(params.next)
  if (await currentCaller()) redirect(next)
  if (!(await hasAccounts(sharedServices().store))) {
    return (
      <AccountCard
        title="Nobody has an account yet"
        lead="The server printed a link when it started. Open that link to become the first owner."
      />
    )
  }
  return (
    <AccountCard
      title="Sign in"
      lead={params.done === 'reset' && 'Your new password is set. Sign in with it.'}
      footer={
        <>
          New here? Ask an owner for an invitation link. Lost your password? Whoever runs the server can give
          you a link with <code className="whitespace-nowrap">npx trialbook reset-password</code>.
        </>
      }
    >
      <AccountForm route="sign-in" fields={[EMAIL, PASSWORD]} submitLabel="Sign in" next={next} />
    </AccountCard>
  )
}
