import { join } from 'node:path'
import { afterEach, expect, test } from 'vitest'
import { temporaryFolder } from '@/test/temporary-folder'
import { loadAllVariables, loadOwnVariables, readEnvFile } from './env-file'
import { readSettings } from './settings'

const REAL = process.env
afterEach(() => void (process.env = REAL))

const APP = `DATABASE_URL=postgres://app/shop
PORT=8080
PGSSLMODE=disable
BETTER_AUTH_SECRET=of-the-app
AWS_ENDPOINT_URL=http://127.0.0.1:4566
export OPENAI_API_KEY="from the file" # a note
ANTHROPIC_API_KEY=from-the-file
TRIALBOOK_DATABASE_URL=
`

/** Gives the variables that `load` added. */
function added(load: () => unknown, text: string, real: Record<string, string> = {}) {
  const given = { TRIALBOOK_ENV_FILE: join(temporaryFolder({ '.env': text }), '.env'), ...real }
  process.env = { ...given } as never
  load()
  return Object.fromEntries(
    Object.entries(process.env).filter(([name, value]) => given[name as never] !== value),
  )
}

test("a command takes its own settings and the providers', and real variables win", () => {
  expect(added(loadOwnVariables, APP, { ANTHROPIC_API_KEY: 'real' })).toEqual({
    OPENAI_API_KEY: 'from the file',
  })
  expect(added(loadOwnVariables, `${APP}TRIALBOOK_BLOBS=s3://blobs`)).toHaveProperty('AWS_ENDPOINT_URL')
})

test.each([
  ['', {}, null, 'postgres://app/shop'],
  ['TRIALBOOK_DATABASE_URL=postgres://ours', {}, 'postgres://ours', 'postgres://app/shop'],
  ['', { DATABASE_URL: 'postgres://real' }, 'postgres://real', 'postgres://real'],
])("an eval gets the app's database, and Trialbook never does: %s %o", (line, real, ours, evals) => {
  added(loadAllVariables, APP + line, real)
  expect([readSettings().databaseUrl, process.env.DATABASE_URL]).toEqual([ours, evals])
})

test('a folder named .env is passed over, but a file that was asked for must be there', () => {
  process.env = {} as never
  expect(readEnvFile(temporaryFolder({ '.env/bin/python': '' }))).toEqual({})
  process.env.TRIALBOOK_ENV_FILE = '.env.local'
  expect(() => readEnvFile(temporaryFolder())).toThrow(/Cannot read .*\.env\.local/)
})
