import { sql } from 'drizzle-orm'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { invitations, signInAttempts, tokens, users } from '@/db/schema'
import { startSignIn } from '@/lib/server/start-sign-in'
import {
  createInvitation,
  findOffer,
  inviteFirstOwner,
  listInvitations,
  revokeInvitation,
} from '@/lib/store/team/invitations'
import { changeRole, listMembers, removeMember } from '@/lib/store/team/members'
import { idOfSecret } from '@/lib/store/team/secrets'
import { createToken, listTokens, revokeToken } from '@/lib/store/team/tokens'
import { storeForSuite } from '@/test/store'
import { createTeam, formOf, PASSWORD, sessionOf, type Team } from '@/test/team'
import { ADDRESS_HEADER, PATH_HEADER } from './headers'
import { Accounts } from './accounts'

const store = storeForSuite()
const LOOPBACK = { url: new URL('http://127.0.0.1:3000'), publicUrl: null }
const from = (address: string) => new Headers({ [ADDRESS_HEADER]: address })
const bearer = (token: string, path = '/api/v1/jobs') =>
  new Headers({ authorization: `Bearer ${token}`, [PATH_HEADER]: path })
let team: Team
let earlierLink: string

describe('before any account', () => {
  test('loopback asks for nothing', async () => {
    expect(await startSignIn(store, LOOPBACK)).toEqual({ accounts: null, firstOwnerLink: null })
  })

  test.each([
    [{ ...LOOPBACK, url: new URL('http://10.0.0.1:3000') }, 'http://10.0.0.1:3000/join?code='],
    [{ ...LOOPBACK, publicUrl: new URL('https://evals.test') }, 'https://evals.test/join?code='],
  ])('a shared server has sign-in and a link for its first owner', async (addresses, start) => {
    const { accounts, firstOwnerLink } = await startSignIn(store, addresses)
    expect(await accounts!.identify(new Headers())).toBeNull()
    expect(firstOwnerLink).toContain(start)
    earlierLink = firstOwnerLink!.slice(start.length)
    expect(await findOffer(store, earlierLink)).toMatchObject({
      role: 'owner',
      project: { id: store.projectId },
    })
  })
})

describe('with an owner', () => {
  beforeAll(async () => {
    team = await createTeam(store)
  })
  const invite = (project = store) => createInvitation(project, team.owner.id, { role: 'member', note: '' })

  test('sign-in stays on, and no printed link makes a second first owner', async () => {
    expect(await startSignIn(store, LOOPBACK)).toEqual({ accounts: expect.anything(), firstOwnerLink: null })
    expect(await inviteFirstOwner(store)).toBeNull()
    expect(await findOffer(store, earlierLink)).toBeNull()
  })

  test('an invitation lets one person in, however many race for it', async () => {
    const code = await invite()
    const before = await store.db.$count(users)
    const joins = await Promise.allSettled(
      ['a', 'b', 'c'].map((name) => team.accounts.join(new Headers(), code, formOf(`racer ${name}`))),
    )
    expect(joins.filter(({ status }) => status === 'fulfilled')).toHaveLength(1)
    expect(await store.db.$count(users)).toBe(before + 1)
  })

  test.each([
    ['password', { password: 'short' }],
    ['email', { email: 'nobody' }],
    ['email', { email: ' OWNER@example.com' }],
    ['name', { name: ' Owner ' }],
    ['name', { name: '\0' }],
  ])('a form with a bad %s is refused there, and leaves the link good', async (field, change) => {
    const code = await invite()
    await expect(
      team.accounts.join(new Headers(), code, { ...formOf('newcomer'), ...change }),
    ).rejects.toMatchObject({ fields: { [field]: expect.any(String) } })
    expect(await findOffer(store, code)).not.toBeNull()
  })

  test('a revoked or expired invitation lets nobody in', async () => {
    const [revoked, expired] = [await invite(), await invite()]
    await revokeInvitation(store, idOfSecret(revoked))
    await store.db.update(invitations).set({ expires_at: sql`now()` })
    for (const code of [revoked, expired]) {
      await expect(team.accounts.join(new Headers(), code, formOf('late'))).rejects.toMatchObject({
        code: 'not_found',
      })
    }
    expect(await listInvitations(store)).toEqual([])
  })

  test('an account joins a second project, and keeps a role in each', async () => {
    const { headers } = await team.add('two projects', 'reviewer')
    const second = await team.addProject('Second')
    await team.accounts.join(headers, await invite(second), {})
    expect((await team.accounts.identify(headers))!.projects).toEqual([
      { id: store.projectId, name: 'First project', role: 'reviewer' },
      { id: second.projectId, name: 'Second', role: 'member' },
    ])
  })

  test('signing out ends the session on the server', async () => {
    const session = sessionOf(
      await team.accounts.signIn(from('a'), { email: ' Owner@Example.com ', password: PASSWORD }),
    )
    expect((await team.accounts.identify(session))!.person!.name).toBe('owner')
    await team.accounts.signOut(session)
    expect(await team.accounts.identify(session)).toBeNull()
  })

  test('after ten wrong passwords even the right one waits, until the window has passed', async () => {
    const { email } = await team.add('guessed', 'member')
    for (let guess = 0; guess < 10; guess += 1) {
      await expect(
        team.accounts.signIn(from(`address ${guess}`), { email, password: 'wrong' }),
      ).rejects.toThrow('is wrong')
    }
    const right = () => team.accounts.signIn(from('b'), { email, password: PASSWORD })
    await expect(right()).rejects.toMatchObject({ code: 'rate_limited' })
    await store.db.update(signInAttempts).set({ created_at: sql`now() - interval '16 minutes'` })
    expect(await right()).not.toEqual([])
  })

  test('one address cannot try more than fifty accounts', async () => {
    await store.db
      .insert(signInAttempts)
      .values(Array.from({ length: 50 }, (_, n) => ({ id: `${n}`, email: `${n}`, address: 'busy' })))
    await expect(team.accounts.signIn(from('busy'), formOf('owner'))).rejects.toMatchObject({
      code: 'rate_limited',
    })
    expect(await team.accounts.signIn(from('quiet'), formOf('owner'))).not.toEqual([])
  })

  test('a changed password needs the old one, and ends the other sessions', async () => {
    const { headers, email } = await team.add('changer', 'member')
    const other = sessionOf(await team.accounts.signIn(from('c'), { email, password: PASSWORD }))
    const password = 'another long password'
    await expect(team.accounts.changePassword(headers, { current: 'wrong', password })).rejects.toThrow(
      'not your password',
    )
    const renewed = sessionOf(await team.accounts.changePassword(headers, { current: PASSWORD, password }))
    expect(await team.accounts.identify(other)).toBeNull()
    expect(await team.accounts.identify(renewed)).not.toBeNull()
  })

  test('a reset code works once, and ends every session', async () => {
    const { headers, email } = await team.add('forgetful', 'member')
    const form = { code: await team.accounts.createResetCode(email), password: 'a fresh long password' }
    await team.accounts.resetPassword(form)
    expect(await team.accounts.identify(headers)).toBeNull()
    expect(await team.accounts.signIn(from('d'), { email, password: form.password })).not.toEqual([])
    await expect(team.accounts.resetPassword(form)).rejects.toMatchObject({ code: 'not_found' })
    await expect(team.accounts.createResetCode('nobody@example.com')).rejects.toThrow('No account')
  })

  test('a token is stored hashed, serves the API alone, and can be revoked', async () => {
    const token = await team.addToken()
    expect(JSON.stringify(await store.db.select().from(tokens))).not.toContain(token.slice(4, -4))
    expect(await team.accounts.identify(bearer(token))).toMatchObject({
      projects: [{ id: store.projectId, role: 'member' }],
    })
    expect(await team.accounts.identify(bearer(token, '/jobs'))).toBeNull()
    const member = await team.add('not its maker', 'member')
    expect(await listTokens(store, { id: member.id, role: 'member' })).toEqual([])
    await expect(
      revokeToken(store, { id: member.id, role: 'member' }, idOfSecret(token)),
    ).rejects.toMatchObject({ code: 'not_found' })
    await revokeToken(store, { id: team.owner.id, role: 'owner' }, idOfSecret(token))
    expect(await team.accounts.identify(bearer(token))).toBeNull()
  })

  test('tokens and invitations end with the role that made them', async () => {
    const { id } = await team.add('stepping down', 'owner')
    const token = await createToken(store, id, { name: 'theirs' })
    const code = await createInvitation(store, id, { role: 'owner', note: '' })
    await changeRole(store, id, 'member')
    expect(await findOffer(store, code)).toBeNull()
    expect(await team.accounts.identify(bearer(token))).not.toBeNull()
    await changeRole(store, id, 'reviewer')
    expect(await team.accounts.identify(bearer(token))).toBeNull()
  })

  test('of two owners who leave at once, one stays', async () => {
    const project = await team.addProject('Two owners')
    const other = await team.add('co-owner', 'owner', project)
    await Promise.allSettled([removeMember(project, other.id), removeMember(project, team.owner.id)])
    expect(await listMembers(project)).toMatchObject([{ role: 'owner' }])
  })
})

test('a new password ends every link that could set another', async () => {
  const { accounts } = team
  const { email, headers } = await team.add('careless', 'member')
  const reset = (code: string) => accounts.resetPassword({ code, password: PASSWORD })

  const beforeChange = await accounts.createResetCode(email)
  await accounts.changePassword(headers, { current: PASSWORD, password: PASSWORD })
  await expect(reset(beforeChange)).rejects.toThrow('This link was used or has expired')

  const mislaid = await accounts.createResetCode(email)
  await reset(await accounts.createResetCode(email))
  await expect(reset(mislaid)).rejects.toThrow('This link was used or has expired')
})

test("another program's better-auth settings do not change how cookies are signed", async () => {
  const { headers, id } = await team.add('steady', 'member')
  vi.stubEnv('BETTER_AUTH_SECRETS', `1:${'of another program '.repeat(3)}`)
  onTestFinished(() => void vi.unstubAllEnvs())
  const otherServer = await Accounts.open(store, 'http://localhost')
  expect((await otherServer.identify(headers))?.person?.id).toBe(id)
})
