import { describe, expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { corpusEntries, corpusPath, hasCorpus } from '@/test/corpus'
import { mockModels, says } from '@/test/mocks/model'
import { readRun } from '@/test/read-run'
import { runEval, runFile } from '@/test/run-eval'
import { scanSteps } from '@/test/scan-steps'
import { isNewProblem } from './finding'
import { checkPins } from './pins'

/** Their responses do name another model than the one requested, which is a deployment's own name. */
const RENAMED_MODELS = ['atif/nonconforming/nemo-relay.json', 'inspect/epochs.eval']

const leaksOf = (scans) => scans.flatMap(({ leaks }) => leaks.first)
const hasOtherModel = (scans, isImport) =>
  scans.some(({ receipt }) => checkPins(receipt, isImport).some(isNewProblem))

test('a leaky Harness is flagged for each source, and an honest one is not', async () => {
  await mockModels({ m: [says('Let me think.')] })
  const { steps } = await runEval(`
    ...((shared = {}) => {
      const agent = (name, system, more) => ({ name, model: 'openai/m', ...more, async harness({ agent, input }) {
        await agent.complete({ messages: [
          { role: 'system', content: agent.instructions + ' ' + system() },
          { role: 'user', content: JSON.stringify(input) },
        ] })
      } })
      return {
        tasks: [{ name: 'vault', expected: 'zebra' }],
        environment: {
          setup: (task) => Object.assign(shared, { answer: task.expected, code: 'K7-9921', map: 'under the third stone' }),
          reset: (state) => ({ observation: { door: 'D-40417' }, info: { code: state.code, door: 'D-40417' } }),
          view: (state) => ({ kind: 'markdown', text: state.map }),
          actions: { wait: { description: 'Wait.', arguments: z.object({}), run: () => ({ observation: null }) } },
        },
        agents: [
          agent('expected', () => 'Try ' + shared.answer.toUpperCase() + '.'),
          agent('info', () => JSON.stringify({ hint: shared.code })),
          agent('view', () => 'Look ' + shared.map),
          agent('honest', () => 'Good luck.'),
          agent('declared', () => '', { instructions: 'Animals include the zebra.' }),
        ],
      }
    })()`)
  const found = (await scanSteps(steps)).map(({ receipt, leaks }) => [receipt.agent_name, leaks.first])
  expect(Object.fromEntries(found)).toEqual({
    expected: [{ source: 'expected', text: 'zebra', sequence: null, request: 2 }],
    info: [{ source: 'info', text: 'K7-9921', sequence: 1, request: 2 }],
    view: [{ source: 'view', text: 'under the third stone', sequence: 1, request: 2 }],
    honest: [],
    declared: [],
  })
})

test.each(['wordle', 'support'])('the %s example raises no false alarm', async (name) => {
  const file = packagePath(`examples/${name}/${name}.eval.ts`)
  const scans = await scanSteps((await runFile(file, { overrides: { concurrency: 40 } })).steps)
  expect(scans.filter((scan) => scan.recorded_requests > 0 && scan.hidden_values > 0).length).toBeGreaterThan(
    10,
  )
  expect(leaksOf(scans)).toEqual([])
  expect(hasOtherModel(scans, false)).toBe(false)
})

describe.skipIf(!hasCorpus)('real runs', () => {
  test.each(corpusEntries().filter(({ trials }) => trials))(
    '$path raises no false alarm',
    async ({ path, trials }) => {
      const { job, steps } = await readRun(corpusPath(path))
      const scans = await scanSteps([{ type: 'plan_job', job }, ...steps])
      expect(scans.length).toBeGreaterThanOrEqual(trials)
      expect(leaksOf(scans)).toEqual([])
      expect(hasOtherModel(scans, true)).toBe(RENAMED_MODELS.includes(path))
    },
  )
})
