import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { JobTally } from './job-tally'

it("sets a source's figures beside ours, with a reason wherever they differ", async () => {
  const { job, steps } = composeJob('theirs', [{ task: 'a' }, { task: 'b', error: 'environment_failed' }])
  const figure = { agent: null, rule: null }
  job.origin = {
    kind: 'import',
    format: 'Other',
    source: 'run.json',
    headline: [
      { ...figure, label: 'Mean', value: 0.5, figure: 'score', rule: 'It counts errors as 0.' },
      { ...figure, label: 'Input', value: 200, figure: 'input_tokens' },
      { ...figure, label: 'Output', value: 99, figure: 'output_tokens' },
      { ...figure, label: 'stderr', value: 0.1, figure: null },
    ],
  }
  const tally = new JobTally()
  await recordAll(tally, steps)
  expect(tally.report().source!.figures).toMatchObject([
    { value: 0.5, ours: 1, differs: true, rule: 'It counts errors as 0.' },
    { ours: 200, differs: false, rule: null },
    { ours: 20, differs: true, rule: expect.stringContaining('does not say') },
    { ours: null, differs: false },
  ])
})
