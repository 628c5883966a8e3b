import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { readSettings } from '@/lib/system/settings'
import { digestOfBytes } from '@/lib/values/hash'
import { createTestBucket, hasS3 } from '@/test/bucket'
import { runCli } from '@/test/cli'
import { createTestDatabase } from '@/test/database'
import { temporaryFolder } from '@/test/temporary-folder'
import { digestOfStream } from '../blobs'
import { MAX_BYTES_IN_MEMORY, openBucketBlobs } from './bucket-blobs'

describe.skipIf(!hasS3)('blobs in a bucket', () => {
  let env
  beforeAll(async () => {
    env = await createTestBucket()
  })
  const open = (home = temporaryFolder()) => openBucketBlobs(readSettings(env).blobs, home)

  test.each(['', 'Grüße\0'])('%j comes back as it went in, until it is removed', async (text) => {
    const blobs = await open()
    const sha256 = digestOfBytes(text)
    expect(await blobs.put(text)).toEqual({ sha256, size: Buffer.byteLength(text) })
    expect(await blobs.has(sha256)).toBe(true)
    expect(await buffer(await blobs.read(sha256))).toEqual(Buffer.from(text))
    expect(await blobs.contentOf(sha256)).toEqual(Buffer.from(text))
    for (let time = 0; time < 2; time++) await blobs.remove(sha256)
    expect(await Promise.all([blobs.has(sha256), blobs.read(sha256), blobs.contentOf(sha256)])).toEqual([
      false,
      null,
      null,
    ])
  })

  test('a large blob passes through files', async () => {
    const bytes = randomBytes(3 * MAX_BYTES_IN_MEMORY)
    const home = temporaryFolder({ large: bytes })
    const blobs = await open(home)
    const sha256 = digestOfBytes(bytes)
    expect(await blobs.put({ file: join(home, 'large') })).toEqual({ sha256, size: bytes.length })
    expect(readdirSync(join(home, 'tmp'))).toEqual([])
    expect(await digestOfStream(await blobs.read(sha256))).toBe(sha256)
    expect(digestOfBytes(readFileSync((await blobs.contentOf(sha256)).file))).toBe(sha256)
  })

  test.each([
    [{ AWS_SECRET_ACCESS_KEY: 'not-the-secret' }, 'AWS_SECRET_ACCESS_KEY is wrong'],
    [{ AWS_ACCESS_KEY_ID: 'nobody' }, 'does not know AWS_ACCESS_KEY_ID'],
    [{ TRIALBOOK_BLOBS: 's3://missing' }, 'There is no such bucket'],
  ])('%o is said plainly', async (wrong, message) => {
    const settings = { home: temporaryFolder(), databaseUrl: null, env: { ...env, ...wrong } }
    const { status, stderr } = await runCli(settings, ['job', 'list'])
    expect(stderr).toMatch(new RegExp(`^error: Cannot use the bucket .*${message}.*\n$`))
    expect(stderr).not.toContain(settings.env.AWS_SECRET_ACCESS_KEY)
    expect(status).toBe(1)
  })

  test('a Job is stored, rescored and exported with no blob in the home', async () => {
    const { settings, cleanUp } = await createTestDatabase()
    onTestFinished(cleanUp)
    async function cli(...args) {
      const { status, stdout, stderr } = await runCli({ ...settings, env }, [...args, '--json'])
      expect(status, stderr).toBe(0)
      return JSON.parse(stdout)
    }
    const evals = temporaryFolder({
      'run.eval.ts': `export default { tasks: [{ name: 'a', input: 'a' }],
        environment: { instructions: 'Wait.', setup: () => ({ count: 7 }), reset: () => ({ observation: 0 }), actions: {} },
        agents: [{ name: 'echo', modelFree: true, harness: () => ({ output: 'Hi' }) }] }`,
      // Only the stored evidence has the final state.
      'check.eval.ts': `export default { tasks: [], verifiers: [{ name: 'seven', check: ({ state }) => state.count === 7 }] }`,
    })
    const job = await cli('run', join(evals, 'run.eval.ts'))
    const rescored = await cli('job', 'rescore', job.id, join(evals, 'check.eval.ts'))
    expect(rescored.trials).toMatchObject([{ score: 1 }])

    const folder = join(temporaryFolder(), 'export')
    await cli('job', 'export', job.id, '--format', 'folder', '--out', folder)
    const exported = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('evidence.json'))
    expect(exported).toHaveLength(job.trials.length)
    expect(readdirSync(settings.home)).not.toContain('blobs')
  })
})
