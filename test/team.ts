import { Accounts } from '@/lib/accounts/accounts'
import type { Role } from '@/lib/domain/team/access'
import type { Store } from '@/lib/store/store'
import { createInvitation, inviteFirstOwner } from '@/lib/store/team/invitations'
import { createProject } from '@/lib/store/team/projects'
import { createToken } from '@/lib/store/team/tokens'

export const PASSWORD = 'a long enough password'

export function formOf(name: string) {
  return { name, email: `${name.replaceAll(' ', '.')}@example.com`, password: PASSWORD }
}

export function sessionOf(cookies: string[]): Headers {
  return new Headers({ cookie: cookies.map((cookie) => cookie.split(';')[0]).join('; ') })
}

/** Makes the first owner, which turns sign-in on for every server that starts on this database afterwards. */
export async function createTeam(store: Store) {
  const accounts = await Accounts.open(store, 'http://localhost')

  async function join(code: string, name: string) {
    const headers = sessionOf((await accounts.join(new Headers(), code, formOf(name))).cookies)
    return { ...(await accounts.identify(headers))!.person!, headers }
  }

  const owner = await join((await inviteFirstOwner(store))!, 'owner')
  return {
    accounts,
    owner,
    /** `headers` holds the new person's session cookie. */
    add: async (name: string, role: Role, project = store) =>
      join(await createInvitation(project, owner.id, { role, note: '' }), name),
    /** Adds a person who has an account to another project. */
    join: async ({ headers }: { headers: Headers }, role: Role, project: Store) =>
      accounts.join(headers, await createInvitation(project, owner.id, { role, note: '' }), {}),
    /** A store that sees a new project of the owner's. */
    addProject: async (name: string): Promise<Store> => ({
      ...store,
      projectId: await createProject(store, owner.id, { name }),
    }),
    addToken: (project = store) => createToken(project, owner.id, { name: 'test' }),
  }
}

export type Team = Awaited<ReturnType<typeof createTeam>>
