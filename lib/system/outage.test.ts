import { APIError } from 'better-auth/api'
import { DrizzleQueryError } from 'drizzle-orm'
import { expect, test } from 'vitest'
import { TrialbookError } from '@/lib/domain/errors'
import { asExpected, asOutage, explain, addOutageAdvice } from './outage'

const coded = (code: string, more = {}) => Object.assign(new Error('raw'), { code, ...more })
const inQuery = (cause: Error) => new DrizzleQueryError('insert', ['a private value'], cause)
const AWAY = 'The database does not answer.'

test.each([
  [coded('ENOSPC'), 'The disk is full. Free some space.'],
  [coded('EDQUOT', { path: '/home/a' }), 'The disk is full, so /home/a cannot be written. Free some space.'],
  [inQuery(coded('53100')), "The database's disk is full. Free some space."],
  [coded('CONNECTION_CLOSED', { cause: coded('53100') }), "The database's disk is full. Free some space."],
  [inQuery(coded('CONNECTION_CLOSED')), AWAY],
  [inQuery(coded('57P01')), AWAY],
  [coded('ECONNREFUSED'), AWAY],
  [coded('ECONNRESET', { syscall: 'read' }), AWAY],
  [inQuery(new TrialbookError('unavailable', 'It could not start.')), 'It could not start.'],
  [
    APIError.from('INTERNAL_SERVER_ERROR', { code: 'X', message: 'x' }, { cause: inQuery(coded('57P03')) }),
    AWAY,
  ],
])('outage %# is told plainly', (error, message) => {
  expect(asExpected(error)).toMatchObject({ code: 'unavailable', message })
})

test.each([
  inQuery(coded('23505')),
  coded('ENOENT', { syscall: 'open' }),
  coded('ECONNRESET'),
  new TypeError('fetch failed', { cause: coded('ECONNREFUSED') }),
  new TrialbookError('conflict', 'No.'),
  null,
])('error %# is no outage', (error) => {
  expect(asOutage(error)).toBeNull()
  expect(addOutageAdvice(error, 'Go on.')).toBe(error)
})

test('a warning never holds the values of a failed query', () => {
  expect(explain(inQuery(coded('23505')))).toBe('raw')
})
