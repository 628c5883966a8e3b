import { expect, test } from 'vitest'
import { lmEvalLine, lmEvalRun, SUMS } from '@/test/compose/benchmark-runs'
import { readRun } from '@/test/read-run'
import { temporaryFolder } from '@/test/temporary-folder'
import { findRuns } from '../find-runs'

const read = (...run: Parameters<typeof lmEvalRun>) => readRun(temporaryFolder(lmEvalRun(...run)))
const scoresOf = ({ results }) =>
  results.map(({ verifier_results }) =>
    verifier_results.map(({ verifier_name, score, weight }) => `${verifier_name} ${score} x${weight}`),
  )

test.each([
  [
    'name their filter',
    SUMS.map((line, index) => ({ ...line, filter: index < 2 ? 'strict' : 'loose' })).toReversed(),
  ],
  ['do not', SUMS],
])('a document is one Trial, scored by the first filter, when its lines %s', async (_, sums) => {
  const run = await read({ sums })
  expect(scoresOf(run).sort()).toEqual([
    ['exact_match,strict 0 x1', 'exact_match,loose 1 x0'],
    ['exact_match,strict 1 x1', 'exact_match,loose 1 x0'],
  ])
  expect([run.job.name, run.results[0].output, run.warnings]).toEqual(['small on sums', 'It is 4.', []])
  expect(run.tasks.find(({ name }) => name === 'sums/0')).toMatchObject({
    input: '0+2?',
    metadata: { answer: '4' },
  })
  expect(run.job.origin.headline).toMatchObject([
    { value: 1, figure: null },
    { value: 0.5, figure: 'score' },
  ])
})

test('a figure that is written as text is shown, and an alias is no figure', async () => {
  const { job } = await read(
    { sums: SUMS },
    { results: { sums: { alias: '2', 'exact_match,strict': '0.5' } } },
  )
  expect(job.origin.headline).toMatchObject([{ value: 0.5, figure: 'score' }])
})

test('a group is no task, and only a mean that is better when higher is a score', async () => {
  const figures = { 'perplexity,none': 9, 'brier,none': 0.2, 'acc,none': 1 }
  const weighed = {
    arguments: [
      ['Sky?', ' red'],
      ['Sky?', ' blue'],
    ],
    target: '1',
    resps: [[['-3.5', 'False']], [['-0.5', 'True']]],
    ...{ perplexity: -2.2, brier: 0.2, acc: 1 },
  }
  const run = await read(
    { sky: [lmEvalLine(0, weighed)] },
    {
      results: { sky: figures, all: { 'acc,none': 1 } },
      group_subtasks: { all: ['sky'] },
      higher_is_better: { sky: { brier: false } },
    },
  )
  expect([scoresOf(run), run.results[0].output]).toEqual([[['brier,none 0.2 x0', 'acc,none 1 x1']], 'blue'])
  expect(run.tasks).toMatchObject([{ instructions: 'Sky?', expected: 'blue' }])
  expect(run.job.origin.headline.filter(({ figure }) => figure)).toMatchObject([{ label: 'all acc' }])
})

test('samples that are cut or absent are told, and bare NaN is no score', async () => {
  const files = lmEvalRun({ sums: [lmEvalLine(0, { exact_match: 'NaN' })] })
  const [, samples] = Object.keys(files)
  const cut = await readRun(temporaryFolder({ ...files, [samples]: files[samples].replace('"NaN"', 'NaN') }))
  expect([cut.job.origin.trials_in_run, scoresOf(cut), cut.warnings]).toEqual([
    2,
    [['exact_match,strict null x1']],
    [expect.stringContaining('hold 1')],
  ])
  const bare = await read({})
  expect([bare.job.id, bare.trials, bare.warnings]).toEqual([
    cut.job.id,
    [],
    [expect.stringContaining('--log_samples')],
  ])
})

test('runs in one folder keep their own samples, and samples alone are a Job', async () => {
  const files = lmEvalRun({ sums: SUMS })
  const later = Object.entries(files).map(([path, content]) => [path.replace('03-01', '03-02'), content])
  expect(
    findRuns(temporaryFolder({ ...files, ...Object.fromEntries(later) }), expect.unreachable),
  ).toHaveLength(2)
  const alone = await readRun(temporaryFolder(Object.fromEntries(later.slice(1))))
  expect(scoresOf(alone)).toEqual([['exact_match,none 1 x1'], ['exact_match,none 0 x1']])
})

test('a key among the model’s arguments is masked, and a pin holds nothing of the model', async () => {
  const sums = SUMS.map((line) => ({ ...line, arguments: [['<user>Another prompt', {}]] }))
  const run = await read({ sums }, { config: { model_args: 'model=large,api_key=made-up-0123456789' } })
  expect(JSON.stringify([run.job, run.artifacts])).not.toContain('made-up')
  expect(run.tasks).toEqual((await read({ sums: SUMS })).tasks)
})
