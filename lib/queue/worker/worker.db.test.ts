import { expect, it } from 'vitest'
import { directoryBlobs } from '@/lib/store/blobs'
import { listWorkers } from '@/lib/store/queue/workers'
import { getTrial } from '@/lib/store/trials/get-trial'
import { runCli } from '@/test/cli'
import { mockModels, says } from '@/test/mocks/model'
import { gatedEval, openWorkshop, until } from '@/test/queue'
import { temporaryFolder } from '@/test/temporary-folder'
import { openJobEval } from './open-job-eval'

const named = (prefix: string, length: number) => Array.from({ length }, (_, index) => prefix + index)
const statusesOf = ({ trials }) => trials.map(({ status }) => status)
const codesOf = async (store, { id }) =>
  (await getTrial(store, id)).executions.map(({ result }) => result?.error_code)
const asking = (url: string) => ({
  agent: `model: 'openai/m', endpoint: '${url}'`,
  first: 'await agent.complete({ messages: [] })',
})

it('says why a Job waits, and leaves it to the worker whose pins match', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'b']) })
  const id = await shop.enqueue('a.eval.ts')
  const show = async () => (await runCli(shop.settings, ['job', 'show', id])).stdout
  expect(await shop.report(id)).toMatchObject({ status: 'running', interrupted: false })
  expect(await show()).toContain('No worker is taking this Job, because none is running')

  await shop.startWorker(2, temporaryFolder({ 'a.eval.ts': gatedEval(['a', 'b'], { first: 'Date.now()' }) }))
  await until(async () => (await shop.report(id)).hold_up?.cause === 'declined')
  expect(await show()).toContain(`In its a.eval.ts, the Agent "agent" has changed.`)
  expect(await listWorkers({ ...shop.store, projectId: 'other' })).toMatchObject([{ declined: [] }])

  const matching = await shop.startWorker(2, temporaryFolder({ 'a.eval.ts': gatedEval(['a', 'b', 'more']) }))
  const report = await shop.ended(id)
  expect(report).toMatchObject({ status: 'succeeded', trials: [{ score: 1 }, { score: 1 }] })
  expect(report.hold_up).toBeUndefined()
  expect(shop.begun().map(({ worker }) => worker)).toEqual([matching.pid, matching.pid])
})

it('declines a Job whose artifacts the server could not read', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a']) })
  const id = await shop.enqueue('a.eval.ts')
  const opening = { evals: shop.evals, cancel: new AbortController().signal }
  const apart = { ...shop.store, blobs: directoryBlobs(temporaryFolder()) }
  await expect(openJobEval(apart, id, opening)).rejects.toThrow('TRIALBOOK_BLOBS')
})

it('plays a Task whose name was cut in the middle of an emoji', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['b😀'.slice(0, 2)]) })
  await shop.startWorker(1)
  expect((await shop.ended(await shop.enqueue('a.eval.ts'))).trials).toMatchObject([
    { task: 'b\uFFFD', score: 1 },
  ])
})

it("holds a Job's concurrency across workers, and drains one on SIGTERM", async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(named('held', 12)) })
  const [first] = await Promise.all([shop.startWorker(2), shop.startWorker(2)])
  const id = await shop.enqueue('a.eval.ts', { concurrency: 3 })
  await until(() => shop.begun().length === 3)
  const others = await listWorkers({ ...shop.store, projectId: 'other' })
  expect(others.map(({ busy }) => busy).toSorted()).toEqual([1, 2])
  expect(others.flatMap(({ playing }) => playing)).toEqual([])

  const countOfFirst = () => shop.begun().filter(({ worker }) => worker === first.pid).length
  const inFlight = countOfFirst()
  first.kill('SIGTERM')
  await until(async () => (await listWorkers(shop.store)).some(({ draining }) => draining))
  shop.release()
  expect(await first.exited).toBe(0)
  expect(statusesOf(await shop.ended(id))).toEqual(Array(12).fill('succeeded'))
  expect([shop.begun().length, countOfFirst()]).toEqual([12, inFlight])
  let active = 0
  expect(Math.max(...shop.notes().map(({ what }) => (active += what === 'begin' ? 1 : -1)))).toBe(3)
  expect(await listWorkers(shop.store)).toHaveLength(1)
})

it('lets a small Job pass a large one, even one whose concurrency covers all of its Trials', async () => {
  const shop = await openWorkshop({
    'large.eval.ts': gatedEval(named('large', 20)),
    'small.eval.ts': gatedEval(named('small', 2)),
  })
  const large = await shop.enqueue('large.eval.ts', { concurrency: 100 })
  await shop.enqueue('small.eval.ts')
  await shop.startWorker(1)
  await shop.ended(large)
  const order = shop.begun().map(({ task }) => task)
  expect(order.slice(0, 5)).toEqual(['large0', 'small0', 'large1', 'small1', 'large2'])
  expect(order).toHaveLength(22)
})

it("blames only the Trial that brings down the eval's process", async () => {
  const first = `await sleep(200); if (input === 'fatal') process.exit(3); await sleep(200)`
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'fatal', 'b'], { first }) })
  const id = await shop.enqueue('a.eval.ts')
  await shop.startWorker(3)
  const { trials } = await shop.ended(id)
  expect(trials.map(({ outcome }) => outcome)).toEqual(['scored', 'agent_failure', 'scored'])
  expect(await codesOf(shop.store, trials[1])).toEqual(['interrupted', 'harness_failed'])
})

it('retries a provider error as often as asked, and stops the Job on a refused key', async () => {
  const busy = { status: 503, headers: { 'retry-after': '0' }, body: { error: { message: 'Busy' } } }
  const { url } = await mockModels({
    m: [busy],
    k: [{ status: 401, body: { error: { message: 'Bad key' } } }],
  })
  const shop = await openWorkshop({
    'busy.eval.ts': gatedEval(['a'], asking(url)),
    'key.eval.ts': gatedEval(['a', 'b'], asking(url)).replace('openai/m', 'openai/k'),
  })
  const retried = await shop.enqueue('busy.eval.ts', { retries: 1 })
  const refused = await shop.enqueue('key.eval.ts', { retries: 1, concurrency: 1 })
  await shop.startWorker(2)
  const { trials } = await shop.ended(retried)
  expect(await codesOf(shop.store, trials[0])).toEqual(['provider_unavailable', 'provider_unavailable'])
  const stopped = await shop.ended(refused)
  expect(stopped).toMatchObject({
    stopped: true,
    ending_cause: { code: 'key_refused', message: expect.stringContaining('Bad key') },
  })
  expect(statusesOf(stopped)).toEqual(['failed', 'cancelled'])
})

it('hands its Trials back on a second signal, without using up a retry', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['held']) })
  const id = await shop.enqueue('a.eval.ts')
  const worker = await shop.startWorker(1)
  await until(() => shop.begun().length === 1)
  await until(() => !worker.kill('SIGTERM'))
  expect(await shop.report(id)).toMatchObject({
    hold_up: { cause: 'no_worker' },
    trials: [{ status: 'queued' }],
  })
  shop.release()
  await shop.startWorker(1)
  expect(await codesOf(shop.store, (await shop.ended(id)).trials[0])).toEqual(['interrupted', null])
})

it('holds the spend cap, goes on under a higher one, and cancels what is in flight', async () => {
  const usage = { prompt_tokens: 1, completion_tokens: 1, cost: 1 }
  const { url } = await mockModels({ m: [says('Hi', { usage })] })
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'b', 'held', 'c'], asking(url)) })
  const id = await shop.enqueue('a.eval.ts', { concurrency: 1, max_spend_usd: 2 })
  await shop.startWorker(2)
  const capped = await shop.ended(id)
  expect(capped.ending_cause).toMatchObject({ code: 'spend_cap_reached', cap_usd: 2, spent: { value: 2 } })
  expect(statusesOf(capped)).toEqual(['succeeded', 'succeeded', 'cancelled', 'cancelled'])

  const resume = (...flags: string[]) => runCli(shop.settings, ['job', 'resume', id, ...flags])
  expect(await resume()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`resume ${id} --max-spend USD`),
  })
  await resume('--max-spend', '9')
  await until(() => shop.begun().length === 3)
  await shop.queue.cancel(shop.store, id)
  const cancelled = await shop.ended(id)
  expect(cancelled).toMatchObject({ status: 'cancelled', usage: { agent: { cost_usd: 3 } } })
  expect(statusesOf(cancelled)).toEqual(statusesOf(capped))
})
