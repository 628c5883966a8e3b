import { afterAll, beforeAll, expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { runCli } from '@/test/cli'
import { composeJob } from '@/test/compose/job'
import { createTestStore } from '@/test/store'

let settings, cleanUp, good, bad, edited, patchy, both

beforeAll(async () => {
  const created = await createTestStore()
  ;({ settings, cleanUp } = created)
  async function record(agent, describe, length = 8) {
    const trials = Array.from({ length }, (_, index) => ({ agent, task: `t${index}`, ...describe(index) }))
    const { id, steps } = composeJob(agent, trials)
    await recordAll(createStoreRecorder(created.store, id), steps)
    return id
  }
  const tags = (index) => (index === 0 ? ['must-pass'] : [])
  good = await record('good', (index) => ({ score: 1, tags: tags(index) }))
  bad = await record('bad', (index) => ({ score: 0, tags: tags(index) }))
  edited = await record('a|b', () => ({ score: 1, taskVersion: '2' }))
  patchy = await record('patchy', (index) => ({ cost: [0.06, 0, null][index] }), 3)
  const byTwo = (index) => ({ agent: index % 2 ? 'b' : 'a', task: `t${index >> 1}`, score: 0 })
  both = await record('both', byTwo, 16)
})
afterAll(() => cleanUp())

const compare = (...args) => runCli(settings, ['compare', ...args])

it('leads with the verdict, and fails for it only when asked to', async () => {
  const { status, stdout } = await compare(good, bad)
  expect(status).toBe(0)
  expect(stdout).toMatch(/^bad is worse than good by 100 points \(\d+ to 100\) on 8 shared Tasks/)
  expect(stdout).toMatch(/^good +100\.0% /m)
  expect(stdout).toContain(`/compare?job=${good}&job=${bad}\n`)

  const gated = await compare(good, bad, '--fail-on-regression', '--markdown')
  expect(gated.status).toBe(1)
  for (const text of [gated.stdout, gated.stderr]) {
    expect(text).toMatch(/Gate failed\W+bad is worse than good: t0, t1, t2, t3, t4 and 3 more regressed/)
    expect(text).toContain('bad failed the must-pass Task "t0" in 1 of 1 attempt.')
  }
})

it('prints JSON against the baseline that is named', async () => {
  const { status, stdout } = await compare(good, bad, '--baseline', 'bad', '--fail-on-regression', '--json')
  expect(status).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({
    agents: [
      { name: 'good', job_id: good, score: 1, tasks: 8 },
      { name: 'bad', job_id: bad, score: 0, tasks: 8 },
    ],
    pairs: [
      {
        candidate: 'good',
        baseline: 'bad',
        shared_tasks: 8,
        left_out: [],
        delta: 1,
        p_value: 2 / 256,
        verdict: 'better',
      },
    ],
    gate: { passed: true, failures: [] },
  })
})

it('fails Jobs with no pin in common, and warns in every output when they are matched by name', async () => {
  expect(await compare(good, edited, '--fail-on-regression')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('add --match-by-name'),
    stderr: expect.stringContaining('no Task in common'),
  })
  for (const format of [[], ['--json'], ['--markdown']]) {
    const { status, stdout } = await compare(
      good,
      edited,
      '--match-by-name',
      '--fail-on-regression',
      ...format,
    )
    expect(status).toBe(0)
    expect(stdout).toContain('8 Tasks are matched by name')
    if (format[0] === '--markdown') expect(stdout).toContain('| a\\|b | 100.0% |')
  }
})

it('narrows to a tag and a Verifier, and refuses one that no Task has', async () => {
  const { stdout } = await compare(good, bad, '--tag', 'must-pass', '--verifier', 'check', '--json')
  expect(JSON.parse(stdout)).toMatchObject({
    verifier: 'check',
    pairs: [{ shared_tasks: 1, verdict: 'not_enough_data' }],
  })
  expect(await compare(good, bad, '--tag', 'mustpass')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has the tag "mustpass". Tags: "must-pass".'),
  })
})

it('fails a gate whose baseline is the very Job that it judges', async () => {
  expect((await compare(both, '--fail-on-regression')).status).toBe(0)
  expect(await compare('both', both, '--fail-on-regression', '--markdown')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Gate failed'),
    stderr: expect.stringContaining(`Gate failed: "both" and "${both}" name the same Job.`),
  })
})

it('says what a cost leaves out, and fails a gate with one Agent', async () => {
  expect(await compare(patchy, '--fail-on-regression')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('at least $0.02, 1 of 3 unreported'),
    stderr: 'Gate failed: There is no pair of Agents to judge.\n',
  })
})
