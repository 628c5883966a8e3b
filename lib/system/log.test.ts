import { DrizzleQueryError } from 'drizzle-orm'
import { expect, test, vi } from 'vitest'
import { TrialbookError } from '@/lib/domain/errors'
import { createLog } from './log'

test('an error is logged with its causes, and without the values of a query or the fields of a request', () => {
  const lines: string[] = []
  const refusal = Object.assign(new Error('refused'), { code: '42501', headers: { cookie: 'SECRET' } })
  const err = new DrizzleQueryError('select $1', ['SECRET\n    at SECRET'], refusal)
  createLog({ write: (line) => lines.push(line) }).error({ err }, 'It failed')

  expect(lines.join()).not.toContain('SECRET')
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      level: 'error',
      msg: 'It failed',
      err: {
        message: 'Failed query: select $1',
        stack: expect.arrayContaining([expect.stringContaining('log.test.ts')]),
        cause: { message: 'refused', code: '42501' },
      },
    },
  ])
})

test("a variable's secret is masked in every line", () => {
  vi.stubEnv('DATABASE_URL', 'postgres://app:made-up-7f3a@db/app')
  const lines: string[] = []
  const err = new Error(`No route to ${process.env.DATABASE_URL}`)
  createLog({ write: (line) => lines.push(line) }).error({ err }, 'Tried made-up-7f3a')
  expect(JSON.parse(lines[0])).toMatchObject({
    msg: 'Tried [key removed]',
    err: { message: 'No route to postgres://app:[key removed]@db/app' },
  })
})

test('an outage is logged in plain words, with its code and no stack', () => {
  const lines: string[] = []
  const err = new DrizzleQueryError('select 1', [], Object.assign(new Error('starting'), { code: '57P03' }))
  createLog({ write: (line) => lines.push(line) }).error({ err }, 'It failed')
  expect(JSON.parse(lines[0]).err).toEqual({
    type: 'Outage',
    message: 'The database does not answer.',
    code: '57P03',
  })
})

test('an expected failure is logged without a stack', () => {
  const lines: string[] = []
  createLog({ write: (line) => lines.push(line) }).error({ err: new TrialbookError('conflict', 'No.') })
  expect(JSON.parse(lines[0]).err).toEqual({ type: 'TrialbookError', message: 'No.', code: 'conflict' })
})
