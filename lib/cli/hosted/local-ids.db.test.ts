import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { runCli } from '@/test/cli'
import { deskEval } from '@/test/compose/desk-eval'
import { PERSON } from '@/test/compose/job'
import { createTestDatabase } from '@/test/database'
import { hostedForSuite } from '@/test/hosted'
import { temporaryFolder } from '@/test/temporary-folder'

const hosted = hostedForSuite()

test("the commands on a published Job's page work where it was run", { timeout: 300_000 }, async () => {
  const { settings, cleanUp } = await createTestDatabase()
  onTestFinished(cleanUp)
  const env = { TRIALBOOK_URL: hosted.url, TRIALBOOK_TOKEN: hosted.token }
  const json = async (...args: string[]) =>
    JSON.parse((await runCli({ ...settings, env }, [...args, '--json'])).stdout)
  const file = join(temporaryFolder({ 'desk.eval.ts': deskEval('', { tasks: "['a']" }) }), 'desk.eval.ts')
  const here = await json('run', file, '--record')
  const there = await getJobReport(hosted.store, here.hosted.id)

  expect(await json('job', 'resume', there.id)).toMatchObject({ id: here.id })
  const audit = { ...PERSON, kind: 'human', name: 'spot' } as const
  const trial_id = there.trials[1]!.id
  await recordAll(createStoreRecorder(hosted.store, there.id), [
    { type: 'plan_audit', audit, trial_ids: [trial_id], at: new Date().toISOString() },
  ])
  await submitReview(hosted.store, {
    trial_id,
    verifier_name: 'spot',
    reviewer: 'There',
    scores: { quality: 5 },
    feedback: '',
  })
  const rescored = await json('job', 'rescore', there.id, file)
  expect(rescored).toMatchObject({ rescore: { job_id: here.id } })
  expect((await json('trial', 'show', rescored.trials[1].id)).audits).toMatchObject([
    { name: 'spot', score: 1 },
  ])
  expect(await json('trial', 'rerun', there.trials[1]!.id)).toMatchObject({
    trials: [{ agent: 'stand-in', task: 'a' }],
  })

  const refusal = async (...args: string[]) => (await runCli({ ...settings, env }, args)).stderr
  expect(await refusal('job', 'export', 'latest:good')).toContain('a Job only on this machine')
  expect(await refusal('trial', 'export', 'trl_ffffffff')).toContain('a Trial only on this machine')
  expect(await refusal('compare', 'latest:good', 'latest')).not.toContain('only on this machine')
  await deleteJob(hosted.store, there.id)
  expect(await refusal('job', 'tag', here.id, 'good')).toContain('tagged on this machine, but not')
})
