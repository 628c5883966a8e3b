import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findAtifViolations } from '@/lib/formats/atif/validate'
import { packagePath } from '@/lib/system/package-root'
import { corpusPath, hasCorpus } from '@/test/corpus'
import { runFile } from '@/test/run-eval'
import { storeForSuite } from '@/test/store'
import { importRuns } from '../import/import-runs'
import { getJobReport } from '../jobs/get-job'
import { exportTrial } from './export-trial'

const store = storeForSuite()

/** One Trial of each Agent of each run under the path. */
async function exportsOf(path, format) {
  const exported = []
  for (const { id } of (await importRuns(store, [path])).jobs) {
    const { trials } = await getJobReport(store, id)
    for (const trial of new Map(trials.map((each) => [each.agent, each])).values()) {
      const { json, images } = await exportTrial(store, trial.id, { format })
      exported.push({ trial, images, document: JSON.parse(json) })
    }
  }
  return exported
}

test('a Wordle Trial is valid ATIF that says it was simulated, and a record with its evidence', async () => {
  const { directory } = await runFile(join(packagePath('examples', 'wordle'), 'wordle.eval.ts'), {
    overrides: { attempts: 1 },
  })
  const documents = (await exportsOf(directory, 'atif')).map(({ document }) => document)
  expect(documents.flatMap(findAtifViolations)).toEqual([])
  expect(documents.map(({ agent }) => agent.extra)).toContainEqual({ simulated: true })
  const [{ document: record, trial }] = await exportsOf(directory, 'record')
  expect(record).toMatchObject({
    case: { name: trial.task },
    status: trial.verdict,
    evidence: { episode: expect.any(Array) },
  })
  await expect(exportTrial(store, trial.id, { format: 'atif', executionId: 9 })).rejects.toThrow(
    'no execution 9',
  )
})

test.skipIf(!hasCorpus)(
  'imported trajectories are valid ATIF, with their totals, subagents and images',
  async () => {
    const exported = await exportsOf(corpusPath('atif'), 'atif')
    expect(exported.flatMap(({ document }) => findAtifViolations(document))).toEqual([])
    for (const { trial, document } of exported) {
      expect(document.final_metrics.total_prompt_tokens ?? null).toBe(trial.usage.agent.input_tokens)
    }
    expect(exported.some(({ document }) => document.subagent_trajectories)).toBe(true)
    expect(exported.some(({ images }) => images.length > 0)).toBe(true)
  },
)

test
  .skipIf(!hasCorpus)
  .each([
    'harbor/claude-code-cost-partial',
    'inspect/message-pool.eval',
    'chat/messages',
    'chat/mini-swe-agent',
    'chat/swe-agent',
  ])('a Trial of %s is valid ATIF', async (path) => {
  const [{ document }] = await exportsOf(corpusPath(path), 'atif')
  expect(findAtifViolations(document)).toEqual([])
})
