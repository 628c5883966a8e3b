import { DrizzleQueryError } from 'drizzle-orm'
import { expect, test } from 'vitest'
import { createLog } from './log'

test('an error is logged with its causes, and without the values of a query or the fields of a request', () => {
  const lines: string[] = []
  const refusal = Object.assign(new Error('refused'), { code: 'ECONNREFUSED', headers: { cookie: 'SECRET' } })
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
        cause: { message: 'refused', code: 'ECONNREFUSED' },
      },
    },
  ])
})
