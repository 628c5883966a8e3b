import { readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { listBlindEntries, openBlindImage } from '@/lib/store/reviews/blind/blind-reads'
import { findSlot } from '@/lib/store/reviews/claims/slot-state'
import { getGrading } from '@/lib/store/reviews/get-grading'
import { runCli } from '@/test/cli'
import { gradeFor } from '@/test/mocks/judge'
import { mockModels, says } from '@/test/mocks/model'
import { createTestStore } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

let suite: Awaited<ReturnType<typeof createTestStore>>
beforeAll(async () => void (suite = await createTestStore()))
afterAll(() => suite.cleanUp())

const cli = (...args: string[]) => runCli(suite.settings, args)
async function json(...args: string[]) {
  const { stdout, stderr } = await cli(...args, '--json')
  expect(stdout, stderr).not.toBe('')
  return JSON.parse(stdout)
}

const PNG = Buffer.from('\x89PNG\r\n\x1a\na wren', 'latin1')
const PDF = Buffer.from('%PDF-1.4 a field guide')
const PARTS = [
  { type: 'text', text: 'Which bird?' },
  { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG.toString('base64')}` } },
  {
    type: 'file',
    file: { filename: 'guide.pdf', file_data: `data:application/pdf;base64,${PDF.toString('base64')}` },
  },
]

it("a Task's files reach the model, the judge and a reviewer, and outlast their deletion", async () => {
  const { url, requests } = await mockModels((request) =>
    says(gradeFor(request) ?? 'A wren. '.repeat(20_000)),
  )
  const criteria = [{ name: 'apt', description: '' }]
  const judge = (name: string) =>
    JSON.stringify({ name, judge: 'Apt?', model: 'openai/judge', endpoint: url, criteria })
  const whole = (name: string) =>
    `{ name: '${name}', check: ({ task }) => JSON.stringify(task.input) === '${JSON.stringify(PARTS)}' }`
  const folder = temporaryFolder({
    'data/wren.png': PNG,
    'data/guide.pdf': PDF,
    'data/tasks.csv': 'name,input,Input files\nwren,Which bird?,"wren.png, guide.pdf"\n',
    'a.eval.ts': `import { readTasks } from 'trialbook'
      export default { tasks: readTasks('data/tasks.csv'), attempts: 2,
        agents: [{ name: 'looks', model: 'openai/agent', endpoint: '${url}' }],
        verifiers: [${whole('whole')}, ${judge('first')}, ${JSON.stringify({ name: 'person', human: 'Apt?', criteria })}] }`,
    'b.eval.ts': `export default { verifiers: [${whole('still whole')}, ${judge('second')}] }`,
  })
  const mediaSent = () =>
    requests
      .splice(0)
      .map(({ messages }) => (messages.at(-1)!.content as typeof PARTS).filter(({ type }) => type !== 'text'))

  const job = await json('run', join(folder, 'a.eval.ts'))
  expect(requests[0].messages).toEqual([{ role: 'user', content: PARTS }])
  expect(mediaSent()).toEqual(Array(4).fill(PARTS.slice(1)))
  expect([job.partly_judged, (await json('job', 'show', job.id)).partly_judged]).toEqual([2, 2])

  const trial = await json('trial', 'show', job.trials[0].id)
  const { artifacts } = trial.executions[0]
  const media = artifacts.filter(({ name }) => name.startsWith('media/'))
  expect(media.map(({ path }) => statSync(path).nlink)).toEqual([2, 2])
  expect(JSON.stringify(trial) + artifacts.map(({ path }) => readFileSync(path, 'utf8'))).not.toContain(
    'base64',
  )

  const { task } = await getGrading(
    suite.store,
    await findSlot(suite.store, { trial_id: trial.id, verifier_name: 'person' }),
  )
  expect(task).toMatchObject({
    instructions: '',
    input: [PARTS[0], { type: 'image' }, { filename: 'guide.pdf' }],
  })
  expect(await buffer(await openBlindImage(suite.store, trial.id, task.input[2].artifact))).toEqual(PDF)
  const [reset] = await listBlindEntries(suite.store, trial.id, { from: 1, to: 2 })
  expect(reset.delivery).toMatchObject({ state: 'reached' })

  rmSync(join(folder, 'data'), { recursive: true })
  await json('trial', 'rerun', trial.id)
  expect(mediaSent()).toEqual(Array(2).fill(PARTS.slice(1)))
  const rescored = await json('job', 'rescore', job.id, join(folder, 'b.eval.ts'))
  expect(mediaSent()).toEqual(Array(2).fill(PARTS.slice(1)))
  const { verifiers } = await json('trial', 'show', rescored.trials[0].id)
  expect(verifiers.filter(({ passed }) => passed).map(({ name }) => name)).toEqual(['whole', 'still whole'])

  const file = join(folder, 'tasks.jsonl')
  await cli('job', 'export', job.id, '--format', 'tasks', '--out', file)
  expect(JSON.parse(readFileSync(file, 'utf8')).input).toEqual(PARTS)
})
