import { hostname } from 'node:os'
import type { Accounts } from '@/lib/accounts/accounts'
import type { Store } from '@/lib/store/store'
import { hasAccounts, inviteFirstOwner } from '@/lib/store/team/invitations'
import { isLoopback } from '@/lib/system/loopback'

interface Addresses {
  /** Where the server listens. */
  url: URL
  publicUrl: URL | null
}

interface SignIn {
  accounts: Accounts | null
  firstOwnerLink: string | null
}

const EVERY_ADDRESS = ['0.0.0.0', '[::]']

function originForLinks({ url, publicUrl }: Addresses): string {
  if (publicUrl) return publicUrl.origin
  return EVERY_ADDRESS.includes(url.hostname) ? `http://${hostname()}:${url.port}` : url.origin
}

/** Once there is an account it stays on, so that a forgotten setting never opens a team's Jobs to its proxy. */
export async function startSignIn(store: Store, addresses: Addresses): Promise<SignIn> {
  const isShared = addresses.publicUrl !== null || !isLoopback(addresses.url.hostname)
  if (!isShared && !(await hasAccounts(store))) return { accounts: null, firstOwnerLink: null }
  const origin = originForLinks(addresses)
  const { Accounts } = await import('@/lib/accounts/accounts')
  const code = await inviteFirstOwner(store)
  return {
    accounts: await Accounts.open(store, origin),
    firstOwnerLink: code && `${origin}/join?code=${code}`,
  }
}
