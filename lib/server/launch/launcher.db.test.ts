import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { jobs } from '@/db/schema'
import { recordAll } from '@/lib/domain/recorder'
import { planEvalFile } from '@/lib/runner/plan-eval-file'
import { getJob } from '@/lib/store/jobs/get-job'
import { loadTaskPlans } from '@/lib/store/jobs/load-tasks'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { deskEval } from '@/test/compose/desk-eval'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createTeam } from '@/test/team'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { createQueue } from '../queue/queue'
import { Launcher } from './launcher'

const file = 'desk.eval.ts'
const store = storeForSuite()
let queue: ReturnType<typeof createQueue>
beforeAll(() => void (queue = createQueue(store)))
afterAll(() => queue.close())

function setUp() {
  const root = temporaryFolder({ [file]: deskEval('') })
  const launcher = new Launcher({ home: store.home, databaseUrl: null }, queue, root)
  return { root, launcher, edit: (source: string) => writeFiles(root, { [file]: source }) }
}

test('a choice gives the plan that a worker comes to from the overrides', async () => {
  const { root, launcher } = setUp()
  const { digest } = await launcher.readChoices(file)
  const choice = { digest, agents: [1], tasks: [2, 0, 2] }
  const id = await launcher.start(store, { file, choice, attempts: 3, name: ' Mine ', maxSpendUsd: 2 })

  const run = (await queue.find(store, id))!
  const { job, tasks: planned } = await planEvalFile({ file: join(root, file), overrides: run.overrides })
  const tasks = [...planned.values()]
  expect(tasks.map(({ name }) => name)).toEqual(['a', 'c'])
  expect(await loadTaskPlans(store, id)).toEqual(tasks)
  expect(await getJob(store, id)).toMatchObject({ plan: { ...job, name: 'Mine' }, totals: { trials: 6 } })
  expect(run).toMatchObject({ eval_file: file, max_spend_usd: 2 })
})

test('a bad request is refused, and leaves no Job', async () => {
  const { launcher, edit } = setUp()
  const { digest } = await launcher.readChoices(file)
  const before = await store.db.$count(jobs)
  const start = (more: object) => launcher.start(store, { file, ...more })
  await expect(start({ attempts: 0 })).rejects.toThrow('Attempts must be')
  await expect(start({ maxSpendUsd: 0 })).rejects.toThrow('A spend cap must be')
  await expect(start({ choice: { digest, agents: [], tasks: [0] } })).rejects.toThrow('at least one Agent')
  await expect(start({ choice: { digest, agents: [0], tasks: [3] } })).rejects.toThrow(
    'no such Agent or Task',
  )
  edit(deskEval('', { tasks: "['z', 'a', 'b', 'c', 'd', 'e']" }))
  await expect(start({ choice: { digest, agents: [0], tasks: [0] } })).rejects.toThrow('have changed since')
  await expect(start({ attempts: 10_000 })).rejects.toThrow('That is 120,000 Trials')
  expect(await store.db.$count(jobs)).toBe(before)
})

test('a rerun keeps the pins, or names what has changed', async () => {
  const { launcher, edit } = setUp()
  const id = await launcher.start(store, { file })
  await launcher.cancel(store, id)

  edit(deskEval('', { tasks: "['new', 'a', 'b', 'c']" }))
  const again = await launcher.rerunJob(store, id)
  const { agents, benchmark } = (await getJob(store, id)).plan
  const link = { kind: 'rerun', job_id: id, trial_id: null }
  expect((await getJob(store, again)).plan).toMatchObject({ agents, benchmark, link })

  edit(deskEval('', { answer: 'maybe', wanted: 'no', tasks: "['a', 'b']" }))
  const changes = 'the Agent "clerk" has changed, the Verifier "right" has changed, the Task "c" is gone.'
  await expect(launcher.rerunJob(store, id)).rejects.toThrow(changes)
  await expect(launcher.retry(store, id, { resume: true, maxSpendUsd: null })).rejects.toThrow(changes)
})

test('a Job that was not started here is never run, whatever file its plan names', async () => {
  const { launcher } = setUp()
  const foreign = composeJob('foreign', [{ task: 'a' }])
  const origin = { kind: 'run', eval_file: file } as const
  const steps = foreign.steps.map((step) =>
    step.type === 'plan_job' ? { ...step, job: { ...step.job, origin } } : step,
  )
  await recordAll(createStoreRecorder(store, foreign.id), steps)

  const refusal = "was not started from this server's evals"
  await expect(launcher.rerunJob(store, foreign.id)).rejects.toThrow(refusal)
  await expect(launcher.rerunTrial(store, foreign.trials[0]!.id)).rejects.toThrow(refusal)
  await expect(launcher.retry(store, foreign.id, { resume: true, maxSpendUsd: null })).rejects.toThrow(
    refusal,
  )
  await expect(launcher.rescore(store, foreign.id, file)).rejects.toThrow(refusal)
  expect(await launcher.readControls(store, foreign.id)).toMatchObject({ file: null, canCancel: false })
})

test("a Job lands in its caller's project, and no other can act on it", async () => {
  const { launcher } = setUp()
  const second = await (await createTeam(store)).addProject('Second')
  const id = await launcher.start(second, { file })
  expect(await launcher.readControls(second, id)).toMatchObject({ file, canCancel: true })
  for (const act of [
    () => launcher.readControls(store, id),
    () => launcher.cancel(store, id),
    () => launcher.rerunJob(store, id),
    () => launcher.rescore(store, id, file),
    () => launcher.retry(store, id, { resume: true, maxSpendUsd: null }),
  ])
    await expect(act()).rejects.toMatchObject({ code: 'not_found' })
})
