import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { markTuned } from '@/lib/domain/job/rescore'
import { isHeldOut } from '@/lib/domain/reviews/held-out'
import { getReviewResults } from '@/lib/store/agreement/get-review-results'
import { exportJobFolder } from '@/lib/store/export/export-job'
import { importRuns } from '@/lib/store/import/import-runs'
import { findJob } from '@/lib/store/jobs/job-row'
import { openStoredJob } from '@/lib/store/rescore/open-stored-job'
import { countAwaitingReview } from '@/lib/store/reviews/queue/open-reviews'
import { storeJobToAudit, tasksOf } from '@/test/audited-job'
import { runCli } from '@/test/cli'
import { MOCK_KEY, mockModels, says } from '@/test/mocks/model'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

test(
  'each version of a judge is tried on the graded Trials alone, and held-out ones stay unseen',
  { timeout: 90_000 },
  async ({ onTestFinished }) => {
    const { store, settings, cleanUp } = await createTestStore()
    onTestFinished(cleanUp)
    // People pass the even Tasks. A lenient judge passes all, and a strict one the even ones and the multiples of 5.
    const { requests } = await mockModels(({ messages: [system, evidence] }) => {
      const number = Number(/final_answer: "(\d+)"/.exec(String(evidence!.content))![1])
      const passes = !String(system!.content).includes('strict') || number % 2 === 0 || number % 5 === 0
      return says(JSON.stringify({ scores: { good: passes ? 'yes' : 'no' } }))
    })
    const env = { OPENAI_BASE_URL: process.env.OPENAI_BASE_URL!, OPENAI_API_KEY: MOCK_KEY }
    const file = join(temporaryFolder(), 'judge.eval.ts')
    const cli = (...args: string[]) => runCli({ ...settings, env }, args)
    function tune(judge: string, id: string, ...flags: string[]) {
      const criteria = [{ name: 'good', description: '', options: 'yes/no' }]
      writeFileSync(
        file,
        `export default ${JSON.stringify({ verifiers: [{ name: 'tone', model: 'openai/judge', minimum: 1, judge, criteria }] })}`,
      )
      return cli('review', 'tune', id, file, ...flags)
    }

    const job = await storeJobToAudit(
      store,
      'tuned',
      tasksOf(40, (index) => ({ text: String(index) })),
      store.projectId,
    )
    expect((await tune('Be lenient.', job.id)).stderr).toContain('Nobody has graded')
    await job.send()
    const numbers = [...Array(30).keys()]
    for (const index of numbers) await job.grade(job.ids[index]!, index % 2 === 0 ? 'yes' : 'no')
    const heldOut = numbers.filter((index) => isHeldOut(`task-${index}`))

    const first = JSON.parse((await tune('Be lenient.', job.id, '--json')).stdout)
    const { stdout, stderr } = await tune('Be strict.', first.version_job_id)
    expect(requests).toHaveLength(60)
    const wrong = [5, 15, 25].filter((index) => !heldOut.includes(index))
    expect(job.ids.filter((id) => (stdout + stderr).includes(id))).toEqual(
      wrong.map((index) => job.ids[index]),
    )
    expect(stdout).toMatch(/^1 +0\.00 [^]*^2 \(new\) +(0\.[6-9]|1\.00)/m)
    expect((await getReviewResults(store, job.id))[0]!.tuned).toMatchObject([
      {
        verifier: 'tone',
        versions: [
          { held_out: { kappa: 0 } },
          { instructions: 'Be strict.', held_out: { trials: heldOut.length, disagreements: [] } },
        ],
      },
    ])
    expect([(await findJob(store, 'latest')).id, await countAwaitingReview(store)]).toEqual([job.id, 10])

    writeFileSync(file, readFileSync(file, 'utf8').replace('Be strict.', 'Be very strict.'))
    const rescored = JSON.parse((await cli('job', 'rescore', job.id, file, '--json')).stdout)
    expect(rescored.reviews[0].verifiers).toMatchObject([
      { trials: heldOut.length, held_out_only: true },
      { trials: 30 },
    ])
    expect(rescored.corrected.map(({ verifier }) => verifier)).toEqual(['check'])

    // Another home knows nothing of the tuning, so the Job itself must say so, and pass it on.
    const other = { ...store, projectId: 'other' }
    const folder = join(temporaryFolder(), 'rescored')
    await exportJobFolder(store, (await findJob(store, rescored.id)).plan, folder)
    await importRuns(other, [folder])
    const copy = await openStoredJob(other, 'latest')
    expect((await getReviewResults(other, copy.job.id))[0]!.verifiers[0]!.trials).toBe(heldOut.length)
    expect(markTuned(copy, copy.job.verifiers)).toEqual({ held_out_only: ['tone'] })

    // Another name does not hide it, at home or elsewhere, and a check that was never tuned is not held back.
    const renamed = copy.job.verifiers.map((each) => ({
      ...each,
      name: `new ${each.name}`,
      content_hash: each.name,
    }))
    for (const from of [copy, await openStoredJob(store, job.id)])
      expect(markTuned(from, renamed)).toEqual({ held_out_only: ['new tone'] })
  },
)
