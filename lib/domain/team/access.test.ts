import { expect, test } from 'vitest'
import { type Caller, grantAccess } from './access'

const caller: Caller = {
  person: null,
  projects: [
    { id: 'one', name: 'One', role: 'reviewer' },
    { id: 'two', name: 'Two', role: 'member' },
  ],
}

test.each([
  [{}, 'one'],
  [{ preferred: 'two' }, 'two'],
  [{ preferred: 'left since' }, 'one'],
  [{ required: 'two', preferred: 'one' }, 'two'],
])('the choice %j enters project %s', (choice, id) => {
  expect(grantAccess(caller, choice, 'reviewer').project.id).toBe(id)
})

test.each([
  [null, {}, 'reviewer', 'unauthenticated'],
  [caller, { required: 'three' }, 'reviewer', 'forbidden'],
  [caller, { required: 'one' }, 'member', 'forbidden'],
  [caller, { required: 'two' }, 'owner', 'forbidden'],
  [{ person: null, projects: [] }, {}, 'reviewer', 'forbidden'],
] as const)('refusal %#', (who, choice, least, code) => {
  expect(() => grantAccess(who as Caller | null, choice, least)).toThrow(expect.objectContaining({ code }))
})
