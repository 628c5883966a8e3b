import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { signInAddress } from '@/app/_lib/addresses'
import { currentCaller } from '@/app/_lib/authorize'
import { AccountCard } from '@/components/account/account-card'
import { ExpiredLinkCard } from '@/components/account/expired-link-card'
import { EMAIL, NAME, NEW_PASSWORD } from '@/components/account/fields'
import { ROLE_POWERS } from '@/components/settings/roles'
import { Link } from '@/components/ui/link'
import { sharedServices } from '@/lib/server/services'
import { findOffer } from '@/lib/store/team/invitations'
import { AccountForm } from '../account-form'

export const metadata: Metadata = { title: 'Join' }

export default async function JoinPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  const code = String((await props.searchParams).code ?? '')
  const offer = await findOffer(sharedServices().store, code)
  if (!offer) {
    return (
      <ExpiredLinkCard lead="It was used, revoked or has expired. If you joined with it, sign in. Otherwise ask for a new one." />
    )
  }
  const { project, role, isFirstOwner } = offer
  const person = (await currentCaller())?.person
  const signIn = (
    <>
      Have an account?{' '}
      <Link href={signInAddress(`/join?${new URLSearchParams({ code })}`)} className="link">
        Sign in
      </Link>{' '}
      to join with it.
    </>
  )
  return (
    <AccountCard
      title={isFirstOwner ? 'Become the first owner' : `Join ${project.name}`}
      lead={
        isFirstOwner
          ? 'The Jobs that are stored here become your first project. You can then invite your team.'
          : `You are invited as ${role === 'owner' ? 'an' : 'a'} ${role}, who ${ROLE_POWERS[role]}.`
      }
      footer={!person && !isFirstOwner && signIn}
    >
      <AccountForm
        route="join"
        code={code}
        fields={person ? [] : [NAME, EMAIL, { ...NEW_PASSWORD, label: 'Password' }]}
        submitLabel={person ? `Join as ${person.email}` : 'Create account'}
        next="/"
      />
    </AccountCard>
  )
}
