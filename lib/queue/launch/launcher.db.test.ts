import { join, relative } from 'node:path'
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
import { createQueue } from '../queue'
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
  const { digest } = await launcher.readChoices(store, file)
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
  const { digest } = await launcher.readChoices(store, file)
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

test("a plan's word for its file is only looked up, and what is found must give the pins", async () => {
  const { launcher, root } = setUp()
  const outside = join(temporaryFolder({ [file]: deskEval('') }), file)
  async function addForeign(eval_file: string) {
    const foreign = composeJob(eval_file, [{ task: 'a' }])
    const origin = { kind: 'run', eval_file } as const
    const steps = foreign.steps.map((step) =>
      step.type === 'plan_job' ? { ...step, job: { ...step.job, origin } } : step,
    )
    await recordAll(createStoreRecorder(store, foreign.id), steps)
    return foreign
  }
  const resume = (id: string) => launcher.retry(store, id, { resume: true, maxSpendUsd: null })

  for (const name of [outside, relative(root, outside), 'other.eval.ts']) {
    const { id, trials } = await addForeign(name)
    expect(await launcher.readControls(store, id)).toMatchObject({ file: null, isOwn: false })
    for (const act of [
      () => launcher.rerunJob(store, id),
      () => launcher.rerunTrial(store, trials[0]!.id),
      () => launcher.rescore(store, id, file),
      () => resume(id),
    ])
      await expect(act()).rejects.toThrow("not among this server's evals")
  }

  const { id } = await addForeign(file)
  const before = await store.db.$count(jobs)
  expect(await launcher.readControls(store, id)).toMatchObject({ file, isOwn: false })
  await expect(launcher.rerunJob(store, id)).rejects.toThrow()
  await expect(resume(id)).rejects.toThrow('was run elsewhere')
  expect(await store.db.$count(jobs)).toBe(before)
})

test("a Job lands in its caller's project, and no other can act on it", async () => {
  const { launcher } = setUp()
  const second = await (await createTeam(store)).addProject('Second')
  const id = await launcher.start(second, { file })
  expect(await launcher.readControls(second, id)).toMatchObject({ file, isOwn: true })
  for (const act of [
    () => launcher.readControls(store, id),
    () => launcher.cancel(store, id),
    () => launcher.rerunJob(store, id),
    () => launcher.rescore(store, id, file),
    () => launcher.retry(store, id, { resume: true, maxSpendUsd: null }),
  ])
    await expect(act()).rejects.toMatchObject({ code: 'not_found' })
})
