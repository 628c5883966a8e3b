import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { getTrial } from '@/lib/store/trials/get-trial'
import { runCli } from '@/test/cli'
import { PERSON } from '@/test/compose/job'
import { recordWaitingJob, waiting } from '@/test/review-jobs'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'
import { submitFromFlags } from './submit-from-flags'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const cli = (...args: string[]) => runCli(suite.settings, args)
const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout)

it(
  'lists, grades and corrects, and the Trial, its page and an export agree',
  { timeout: 60_000 },
  async () => {
    const { store, jobId, ids } = await recordWaitingJob(suite.store, 'default', waiting('one'))
    expect((await json('review', 'list', jobId)).items).toMatchObject([
      { id: expect.any(String), trial_id: ids[0], verifier_name: 'person', criteria: PERSON.criteria },
    ])
    const submit = ['review', 'submit', ids[0].slice(0, 10)]
    expect((await cli(...submit, '--score', '2', '--feedback', 'Thin.', '--cite', '1')).stdout).toContain(
      "The Trial's score is 62.5%.",
    )
    expect(await json(...submit, '--score', 'quality=3', '--correct', 'Wrong key.')).toMatchObject({
      trial: { status: 'succeeded', score: 0.75 },
    })

    expect((await cli('trial', 'show', ids[0])).stdout).toMatch(
      /\(replaced by a correction\): quality 2[^]*Correction by .*: quality 3\n +Reason: Wrong key\.\n +Thin\.\n +Cites records #1/,
    )
    const file = join(temporaryFolder({}), 'trials.csv')
    await cli('job', 'export', jobId, '--out', file)
    expect(parse(readFileSync(file), { columns: true, bom: true })).toMatchObject([{ score: '0.75' }])
    expect((await getTrial(store, ids[0])).trial.score).toBe(0.75)
  },
)

it('asks for what the flags leave open, and counts a repeated correction once', async () => {
  const criteria = [...PERSON.criteria, { ...PERSON.criteria[0]!, name: 'a=b' }]
  const people = [PERSON, { ...PERSON, name: 'tone', criteria }]
  const { store, ids } = await recordWaitingJob(suite.store, 'flags', waiting('one'), { people })
  const submit = (score: string[], more = {}) =>
    submitFromFlags(store, ids[0], { reviewer: 'first', verifier: 'tone', score, ...more })

  await expect(submit(['2'], { verifier: undefined })).rejects.toThrow('Choose one with --verifier')
  await expect(submit(['2'])).rejects.toThrow('--score quality=N --score a=b=N')
  await expect(submit(['quality='])).rejects.toMatchObject({ code: 'usage' })
  await expect(submit(['quality=1', 'quality=2'])).rejects.toThrow('twice')
  await expect(submit(['quality=1'])).rejects.toThrow('"a=b" needs a value from 1 to 5.')
  await expect(submit(['quality=1', 'a=b=2'], { correct: 'A slip.' })).rejects.toThrow('has no review')

  await submit(['quality=1', 'a=b=2'])
  const correct = () => submit(['quality=1.5', 'a=b=2'], { correct: 'A slip.' })
  expect(await correct()).toEqual(await correct())
  expect((await getTrial(store, ids[0])).reviews).toHaveLength(2)
})
