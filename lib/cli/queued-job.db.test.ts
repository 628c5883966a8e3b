import { expect, test } from 'vitest'
import { Launcher } from '@/lib/queue/launch/launcher'
import { findJob } from '@/lib/store/jobs/job-row'
import { runCli } from '@/test/cli'
import { gatedEval, openWorkshop, until } from '@/test/queue'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'

test('a Job that a server started is cancelled and resumed from a terminal', async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'held']) })
  const id = await shop.enqueue('a.eval.ts', { concurrency: 1, max_spend_usd: 1 })
  const job = (verb: string, ...flags: string[]) => runCli(shop.settings, ['job', verb, id, ...flags])
  await shop.startWorker(1)
  await until(() => shop.begun().length === 2)

  expect(JSON.parse((await job('cancel', '--json')).stdout)).toMatchObject({
    status: 'cancelled',
    trials: [{ status: 'succeeded' }, { status: 'cancelled' }],
  })
  expect((await job('resume', '--max-spend', '2')).stderr).toContain('Queued 1 Trial')
  expect(await shop.queue.find(shop.store, id)).toMatchObject({ max_spend_usd: 2 })
  expect(await job('resume')).toMatchObject({ status: 1, stderr: expect.stringContaining('already running') })
  shop.release()
  expect(await shop.ended(id)).toMatchObject({ status: 'succeeded', trials: [{ score: 1 }, { score: 1 }] })
  expect(shop.begun().map(({ task }) => task)).toEqual(['a', 'held', 'held'])
})

test("neither a worker nor a terminal goes on with a server's Job after an edit to its prompt, unless told to", async () => {
  const shop = await openWorkshop({
    'a.eval.ts': `import { readFileSync } from 'node:fs'
      const harness = () => readFileSync(import.meta.dirname + '/prompt.md', 'utf8') + process.env.STYLE
      export default { tasks: [{ name: 'a', input: 'a', expected: 'a' }], agents: [{ name: 'a', harness }] }`,
    'prompt.md': 'Be brief.',
  })
  const id = await new Launcher(shop.settings, shop.queue, shop.evals).start(shop.store, {
    file: 'a.eval.ts',
  })
  const job = (verb: string, ...flags: string[]) =>
    runCli({ ...shop.settings, env: { STYLE: 'mine' } }, ['job', verb, id, ...flags])
  writeFiles(shop.evals, { 'prompt.md': 'Be kind.' })
  const worker = await shop.startWorker(1)
  await until(async () => (await shop.report(id)).hold_up?.cause === 'declined')
  expect((await shop.report(id)).hold_up).toMatchObject({
    reasons: [expect.stringMatching(`the file prompt.md.* job resume ${id} --same-agents`)],
  })
  await job('cancel')

  // The terminal's copy is as it was when it resumes the Job, and the worker's is not when it looks.
  worker.kill('SIGTERM')
  await worker.exited
  writeFiles(shop.evals, { 'prompt.md': 'Be brief.' })
  expect((await job('resume')).stderr).toContain('Queued 1 Trial')
  writeFiles(shop.evals, { 'prompt.md': 'Be kind.' })
  await shop.startWorker(1)
  await until(async () => (await shop.report(id)).hold_up?.cause === 'declined')
  await job('cancel')

  const { stderr } = await job('resume', '--max-spend', '2')
  expect(stderr).toContain('since the Job started: the file prompt.md.')
  expect(stderr).toContain(`job resume ${id} --same-agents --max-spend 2`)
  expect((await job('resume', '--same-agents')).stderr).toContain('Queued 1 Trial')
  expect(await shop.ended(id)).toMatchObject({ status: 'succeeded' })
})

test("a Job that a server started is rerun in a terminal, from the server's evals or a copy with the same pins", async () => {
  const shop = await openWorkshop({ 'a.eval.ts': gatedEval(['a', 'b']) })
  const id = await new Launcher(shop.settings, shop.queue, shop.evals).start(shop.store, {
    file: 'a.eval.ts',
  })
  const cli = (...args: string[]) => runCli(shop.settings, [...args, '--json'])
  const copyWith = (tasks: string[]) => temporaryFolder({ 'a.eval.ts': gatedEval(tasks) })

  const grown = JSON.parse((await cli('job', 'rerun', id, '--evals', copyWith(['new', 'a', 'b']))).stdout)
  expect(grown).toMatchObject({ status: 'succeeded', trials: [{ task: 'a' }, { task: 'b' }] })
  const [, trial] = (await shop.report(id)).trials
  expect(JSON.parse((await cli('trial', 'rerun', trial.id)).stdout).trials).toMatchObject([
    { task: 'b', score: 1 },
  ])
  expect((await cli('job', 'rerun', id, '--evals', copyWith(['a']))).stderr).toContain('the Task "b" is gone')
  const { benchmark } = (await findJob(shop.store, id)).plan
  expect((await findJob(shop.store, grown.id)).plan).toMatchObject({
    benchmark,
    link: { kind: 'rerun', job_id: id },
  })
})
