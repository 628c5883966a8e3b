import { eq } from 'drizzle-orm'
import { beforeAll, expect, test } from 'vitest'
import { members, sessions } from '@/db/schema'
import { storeForSuite } from '@/test/store'
import { createTeam, type Team } from '@/test/team'
import { Accounts } from './accounts'

const store = storeForSuite()
let team: Team

beforeAll(async () => {
  team = await createTeam(store)
})

type Person = Awaited<ReturnType<Team['add']>>
const ofMember = ({ id }: Person) => eq(members.user_id, id)

test.each<[string, (person: Person) => Promise<unknown>, unknown]>([
  ['signing out', ({ headers }) => team.accounts.signOut(headers), null],
  [
    'the end of its time',
    ({ id }) =>
      store.db
        .update(sessions)
        .set({ expiresAt: new Date(1) })
        .where(eq(sessions.userId, id)),
    null,
  ],
  [
    'a lesser role',
    (person) => store.db.update(members).set({ role: 'reviewer' }).where(ofMember(person)),
    ['reviewer'],
  ],
  ['leaving the project', (person) => store.db.delete(members).where(ofMember(person)), []],
])('a session that was seen before feels %s at once', async (name, change, roles) => {
  const person = await team.add(name, 'member')
  const rolesNow = async () =>
    (await team.accounts.identify(person.headers))?.projects.map(({ role }) => role) ?? null
  expect(await rolesNow()).toEqual(['member'])
  await change(person)
  expect(await rolesNow()).toEqual(roles)
})

test('it is the same caller as at first sight, and an altered cookie is nobody', async () => {
  await team.addProject('second')
  const accounts = await Accounts.open(store, 'http://localhost')
  const first = await accounts.identify(team.owner.headers)
  expect(first?.projects).toHaveLength(2)
  expect(await accounts.identify(team.owner.headers)).toEqual(first)
  const cookie = team.owner.headers.get('cookie')!.replace(/\.(?=[^.]*$)/, '.A')
  expect(await accounts.identify(new Headers({ cookie }))).toBeNull()
  expect(await accounts.identify(new Headers())).toBeNull()
})
