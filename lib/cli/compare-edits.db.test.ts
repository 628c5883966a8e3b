import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { getComparison } from '@/lib/store/compare/load-jobs'
import { runCli } from '@/test/cli'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const cli = (...args: string[]) => runCli(suite.settings, args)
const RIGHT = `{ name: 'right', check: ({ task, output }) => output === task.expected }`

/** Ten Tasks. The Agent gets the first wrong when it is told to be terse. */
async function run({ instructions = 'Be kind.', verifiers = RIGHT, lastKey = 'yes', tags = '' }) {
  const source = `export default {
    instructions: '${instructions}',
    tasks: Array.from({ length: 10 }, (_, i) => ({ name: 't' + i, input: 'q' + i, expected: i < 9 ? 'yes' : '${lastKey}', tags: i === 1 ? [${tags}] : [] })),
    agents: [{ name: 'bot', modelFree: true, harness: ({ input, agent }) => input === 'q0' && agent.instructions.includes('terse') ? 'no' : 'yes' }],
    verifiers: [${verifiers}],
  }`
  const file = join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
  return JSON.parse((await cli('run', file, '--json')).stdout).id as string
}

it('compares across edited instructions and an added Verifier, but not an edited answer key', async () => {
  const before = await run({})
  const after = await run({
    instructions: 'Be terse.',
    verifiers: `{ name: 'never', weight: 3, check: () => false }, ${RIGHT}`,
    lastKey: 'maybe',
    tags: `'must-pass'`,
  })
  const report = JSON.parse((await cli('compare', before, after, '--fail-on-regression', '--json')).stdout)
  expect(report).toMatchObject({
    agents: [{ score: 1 }, { score: expect.closeTo(8 / 9), passes: { passed: 8, failed: 1 } }],
    benchmarks: [
      {
        left_out: [{ name: 't9', differs: ['data'] }],
        unshared_verifiers: [{ name: 'never', job_id: after }],
      },
    ],
    pairs: [
      {
        shared_tasks: 9,
        changes: [
          { kind: 'prompt', before: 'Be kind.', after: 'Be terse.' },
          { name: 'Verifiers', before: 'right', after: 'never, right' },
        ],
        regressions: [{ task: 't0', reason: expect.stringContaining('"no"') }],
      },
    ],
    gate: { failures: [expect.stringContaining('must-pass Task "t1"')] },
  })
  const { benchmarks } = await getComparison(suite.store, [before, after])
  expect(report.pairs).toMatchObject(benchmarks[0].pairs)
})

it('does not compare across an edited Verifier, unless another is asked for alone', async () => {
  const ids = [
    await run({ verifiers: `${RIGHT}, { name: 'other', check: () => true }` }),
    await run({ verifiers: `${RIGHT}, { name: 'other', check: () => false }` }),
  ]
  const pairOf = async (...flags: string[]) =>
    JSON.parse((await cli('compare', ...ids, ...flags, '--json')).stdout).pairs[0]
  expect(await pairOf()).toMatchObject({ verdict: 'not_comparable' })
  expect(await pairOf('--verifier', 'right')).toMatchObject({ shared_tasks: 10, delta: 0 })
})

const READ_JUNIT = `import json, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.stdin.buffer).getroot()
print(json.dumps([root.attrib, [[[part.tag, part.text] for part in case] for case in root.iter('testcase')]]))`

it('exports JUnit that an XML parser reads, whatever the Agent wrote', async () => {
  const source = `export default {
    tasks: ['passes', 'fails <"&', 'crashes', 'breaks', 'measured'].map((name) => ({ name, input: name })),
    agents: [{ name: 'bot', modelFree: true, harness: ({ input }) => { if (input === 'crashes') throw new Error('<!--'); return ']]>&\\0\\x1b\\ud800\\uffff😀' } }],
    verifiers: [{ name: 'ok', check: ({ task }) => { if (task.name === 'breaks') throw new Error('"\\0'); return task.name === 'measured' ? 0.5 : task.name === 'passes' } }],
  }`
  await cli('run', join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts'))
  async function exported(...filter: string[]) {
    const { stdout: input } = await cli('job', 'export', 'latest', '--format', 'junit', ...filter)
    return JSON.parse(execFileSync('python3', ['-c', READ_JUNIT], { input, encoding: 'utf8' }))
  }
  const [totals, cases] = await exported()
  expect(totals).toMatchObject({ tests: '5', failures: '2', errors: '1', skipped: '1' })
  expect(cases.map((parts) => parts[0]?.[0])).toEqual([undefined, 'failure', 'failure', 'error', 'skipped'])
  expect(cases[1][1]).toEqual(['system-out', ']]>&\uFFFD\uFFFD\uFFFD\uFFFD😀'])
  expect((await exported('--verdict', 'failed'))[0]).toMatchObject({ tests: '1', failures: '1' })
})
