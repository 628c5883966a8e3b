import { sql } from 'drizzle-orm'
import { expect, it } from 'vitest'
import { slots, workers } from '@/db/schema'
import { endSilentWorkersTransactions, inTransaction } from '@/lib/store/queue/transaction'
import { lockJob } from '@/lib/store/recorder/locked-job'
import { getTrial } from '@/lib/store/trials/get-trial'
import { isProcessAlive } from '@/lib/system/processes'
import { mockModels, says } from '@/test/mocks/model'
import { gatedEval, openWorkshop, until } from '@/test/queue'

/** A client that freezes within a transaction would hold the embedded database's only session. */
const onPostgres = it.skipIf(!process.env.TRIALBOOK_TEST_POSTGRES_URL)

it('fails a Trial that has lost three workers, and goes on with the rest', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'held', 'b']) })
  const { db } = shop.store
  const id = await shop.enqueue('a.eval.ts', { concurrency: 1 })
  const readMessage = async () => (await db.select().from(slots))[0].message_id
  const messages = [await readMessage()]
  for (const losses of [1, 2, 3]) {
    const worker = await shop.startWorker(1)
    await until(() => shop.begun().filter(({ task }) => task === 'held').length === losses)
    messages.push(await readMessage())
    worker.kill('SIGKILL')
    await worker.exited
    // Spares the wait until its silence is noticed.
    await db.execute(
      sql`update pgboss.job set heartbeat_on = now() - interval '1 hour' where state = 'active'`,
    )
  }
  // The first worker went from `a` to `held` under one message, and each loss withdrew one.
  expect(messages.map((message) => messages.indexOf(message))).toEqual([0, 0, 2, 3])

  await shop.startWorker(1)
  const { trials } = await shop.ended(id)
  expect(trials.map(({ outcome }) => outcome)).toEqual(['scored', 'infrastructure_error', 'scored'])
  const { executions } = await getTrial(shop.store, trials[1].id)
  expect(executions.map(({ result }) => result?.error_code)).toEqual([
    'interrupted',
    'interrupted',
    'internal',
  ])
  expect(trials[1].reason).toContain('3 workers in turn went silent')
  expect(shop.begun().map(({ task }) => task)).toEqual(['a', 'held', 'held', 'held', 'b'])
})

onPostgres(
  'gives the Trials of a killed worker and a frozen one to a third, and refuses the late writes',
  async () => {
    const { url } = await mockModels({ m: [says('Hi')] })
    const call = 'await agent.complete({ messages: [] })'
    const source = gatedEval(['held0', 'held1', 'held2', 'a', 'b'], {
      agent: `model: 'openai/m', endpoint: '${url}'`,
      first: call,
    })
    const shop = await openWorkshop({ 'a.eval.ts': source.replace("return 'done'", call) })
    const [killed, frozen] = await Promise.all([1, 1, 1].map((slots) => shop.startWorker(slots)))
    const id = await shop.enqueue('a.eval.ts', { concurrency: 3 })
    const readTrials = async () =>
      Promise.all((await shop.report(id)).trials.map(({ id }) => getTrial(shop.store, id)))
    await until(
      async () =>
        (await readTrials()).filter(({ executions }) => executions[0]?.record_count === 2).length === 3,
    )
    const lost = shop.begun().filter(({ worker }) => worker === killed.pid || worker === frozen.pid)
    killed.kill('SIGKILL')
    frozen.kill('SIGSTOP')
    // The frozen worker's child plays on, so a second call and a whole result wait for it to wake.
    shop.release()

    const report = await shop.ended(id)
    expect(report).toMatchObject({ status: 'succeeded', agents: [{ outcomes: { scored: 5 } }] })
    expect(report.usage.agent).toMatchObject({ calls: 12, input_tokens: 12_000, executions_unrecorded: 2 })
    const before = await readTrials()
    const won = { status: 'succeeded', selected: true, record_count: 3 }
    const failed = {
      status: 'failed',
      selected: false,
      record_count: 2,
      result: { error_code: 'interrupted' },
    }
    expect(lost).toHaveLength(2)
    for (const { trial, executions } of before)
      expect(executions).toMatchObject(lost.some(({ task }) => task === trial.task) ? [failed, won] : [won])

    frozen.kill('SIGCONT')
    await until(() => lost.every(({ child }) => !isProcessAlive(child)))
    frozen.kill('SIGTERM')
    expect(await frozen.exited).toBe(0)
    expect(await readTrials()).toEqual(before)
  },
)

onPostgres("frees a Job's lock that a silent worker holds, and leaves a live worker's alone", async () => {
  const { store, enqueue } = await openWorkshop({ 'a.eval.ts': gatedEval(['a']) })
  const id = await enqueue('a.eval.ts')
  const signs = { started_at: sql`now()`, heartbeat_at: sql`now() + interval '1 hour'` }
  await store.db
    .insert(workers)
    .values({ id: 'w', host: 'h', pid: 1, concurrency: 1, draining: false, ...signs })
  const frozen = inTransaction({ ...store, workerId: 'w' }, async ({ db }) => {
    await lockJob(db, store.projectId, id)
    await endSilentWorkersTransactions(store)
    await db
      .update(workers)
      .set({ pid: 2 })
      .where(sql`false`)
    await store.db.update(workers).set({ heartbeat_at: sql`now() - interval '1 hour'` })
    await new Promise(() => {})
  })
  await expect(frozen).rejects.toThrow()
  expect(await store.db.$count(workers, sql`heartbeat_at < now()`)).toBe(1)
  expect(await lockJob(store.db, store.projectId, id)).toMatchObject({ id })
})
