import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { runCli } from '@/test/cli'
import { mockModels, says } from '@/test/mocks/model'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

async function json(...args: string[]) {
  const { stdout, stderr } = await runCli(suite.settings, [...args, '--json'])
  expect(stdout, stderr).not.toBe('')
  return JSON.parse(stdout)
}

test('labels by people, a check and a judge are counted, checked and kept in a rescore', async () => {
  const { url } = await mockModels({ j: [says('{"scores": {}, "labels": ["terse"]}')] })
  const evalWith = (label: string) => {
    const source = `export default {
      tasks: [{ name: 'a', input: 'a', expected: 'Hi' }, { name: 'b', input: 'b', expected: 'Ho' }],
      agents: [{ name: 'asks', model: 'openai/j', endpoint: '${url}' }],
      verifiers: [
        { name: 'first', check: ({ task }) => task.name === 'a' },
        { name: 'rule', weight: 0, check: () => ({ score: false, labels: ['${label}'] }) },
        { name: 'tone', weight: 0, judge: 'Read.', model: 'openai/j', endpoint: '${url}', labels: { terse: 'Short.' } },
      ] }`
    return join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
  }
  const job = await json('run', evalWith('old'))
  const [a, b] = job.trials.map(({ id }) => id)
  expect(job.trials.map(({ score }) => score)).toEqual([1, 0])
  expect((await json('job', 'causes', job.id)).causes).toMatchObject([{ trial_ids: [b] }])

  await json('trial', 'note', a, 'It guessed.', '--cite', '1', '--by', 'Ana')
  await json('trial', 'label', a, 'terse', '--confirm')
  await json('trial', 'label', b, 'terse', '--reject')
  expect(await json('job', 'label', job.id, 'wrong', '--verdict', 'failed')).toMatchObject({
    matched: 1,
    changed: 1,
  })
  await json('job', 'label', job.id, 'wrong', '--rename-to', 'bad')

  const rescored = await json('job', 'rescore', job.id, evalWith('new'))
  expect((await json('job', 'label', rescored.id)).labels).toMatchObject([
    { name: 'new', count: 2, model_labelled: 0 },
    { name: 'bad', count: 1 },
    { name: 'terse', count: 1, model_labelled: 1, checked: 2, held: 1 },
  ])
  const shown = await json('trial', 'show', rescored.trials[0].id)
  expect(shown.notes).toMatchObject([{ text: 'It guessed.', by: 'Ana', sequence: 1 }])
  expect(shown.labels).toMatchObject([
    { name: 'new', by: 'rule', by_kind: 'rule' },
    { name: 'terse', by: 'tone', by_kind: 'model' },
  ])
  expect((await json('trial', 'note', shown.id, shown.notes[0].id, '--remove')).notes).toEqual([])
})

function evalOf(verifiers: string) {
  const source = `export default {
    tasks: [{ name: 'a', input: 'a' }, { name: 'b', input: 'b' }],
    agents: [{ name: 'mine', harness: () => 'Hi' }],
    verifiers: [${verifiers}] }`
  return join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
}

test('a Verifier of weight 0 that breaks is named beside the counts, and is no failure in JUnit', async () => {
  const flaky = `({ task }) => { if (task.name === 'b') throw new Error('Oops'); return { labels: ['seen'] } }`
  const job = await json(
    'run',
    evalOf(`{ name: 'real', check: () => false }, { name: 'watch', weight: 0, check: ${flaky} }`),
  )
  const counts = await runCli(suite.settings, ['job', 'label', job.id])
  expect(counts.stdout).toMatch(/seen +1 .*\nThe Verifier "watch" broke or abstained on 1 Trial,/)
  const { stdout } = await runCli(suite.settings, ['job', 'export', job.id, '--format', 'junit'])
  expect([stdout.includes('real: failed'), stdout.includes('Oops')]).toEqual([true, false])
})

test('a run, its gate and its Trials say so when every Verifier has weight 0', async () => {
  const file = evalOf(`{ name: 'watch', weight: 0, check: () => true }`)
  const { stdout, stderr } = await runCli(suite.settings, ['run', file, '--min-pass-rate', '0.5', '--json'])
  expect(stderr).toContain('Every Verifier has weight 0')
  expect(stderr).toContain('no pass rate, since no Verifier of a weight above 0 scored it.')
  expect(JSON.parse(stdout).trials[0].reason).toBe('No Verifier scored this Trial: each has weight 0.')
})
