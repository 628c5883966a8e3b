import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { HostedTracker, publishJob, runJob, Studio } from '@/lib/sdk'
import { publishStoredJob } from '@/lib/sdk/publish-stored-job'
import { FolderSync } from '@/lib/store/folder-sync'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { getTrial } from '@/lib/store/trials/get-trial'
import { runCli } from '@/test/cli'
import { contentsOf, type Fate, hostedForSuite, unreliableRelay } from '@/test/hosted'
import { mockService } from '@/test/mocks/service'
import { COUNTER } from '@/test/run-eval'
import { storeForSuite } from '@/test/store'
import { temporaryFolder } from '@/test/temporary-folder'

const local = storeForSuite()
const hosted = hostedForSuite()
const PATIENTLY = { timeout: 60_000 }

async function expectEqual(localId: string, hostedId: string) {
  await new FolderSync(local, expect.unreachable).catchUp()
  expect(await contentsOf(hosted.store, hostedId)).toEqual(await contentsOf(local, localId))
}

/** Its Agent takes one step, and the next only once `go` is called. */
function gatedEval() {
  const folder = temporaryFolder()
  const gate = join(folder, 'gate')
  const file = join(folder, 'gated.eval.ts')
  writeFileSync(
    file,
    `import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { defineEval, z } from 'trialbook'
export default defineEval({
  tasks: [{ name: 'one', input: 'Count.' }],
  environment: ${COUNTER},
  verifiers: [{ name: 'always', check: () => true }],
  agents: [{ name: 'slow', async harness({ environment }) {
    await environment.step('add', { by: 1 })
    while (!existsSync(${JSON.stringify(gate)})) await setTimeout(20)
    await environment.step('add', { by: 2 })
  } }],
})`,
  )
  return { file, go: () => writeFileSync(gate, '') }
}

async function recordsSoFar(jobId: string | undefined) {
  const [trial] = jobId ? (await getJobReport(hosted.store, jobId)).trials : []
  const [execution] = trial ? (await getTrial(hosted.store, trial.id)).executions : []
  return [execution?.status, execution?.record_count]
}

test('a tracked run shows record by record, and publishing afterwards adds nothing', async () => {
  const { file, go } = gatedEval()
  let hostedId
  const tracker = new HostedTracker(hosted.studio, { onPlanned: ({ id }) => (hostedId = id) })
  const running = runJob(file, { home: local.home, tracker })
  await expect.poll(() => recordsSoFar(hostedId), PATIENTLY).toEqual(['running', 2])
  expect((await getJobReport(hosted.store, hostedId)).interrupted).toBe(false)
  go()
  const job = await running
  expect(await tracker.finish()).toMatchObject({ id: hostedId, error: null })
  await expectEqual(job.id, hostedId)
  const again = await publishStoredJob(local, hosted.studio, job.id)
  expect(again).toMatchObject({ id: hostedId, added: { executions: 0 } })
})

test('a server that goes away in mid-execution and comes back gets the whole run', async () => {
  const { file, go } = gatedEval()
  let fate: Fate = 'pass'
  let hostedId
  const studio = new Studio({ url: await unreliableRelay(hosted.url, () => fate), token: hosted.token })
  const tracker = new HostedTracker(studio, {
    onPlanned: ({ id }) => (hostedId = id),
    onError: () => ((fate = 'pass'), go()),
  })
  const running = runJob(file, { home: local.home, tracker })
  await expect.poll(() => recordsSoFar(hostedId), PATIENTLY).toEqual(['running', 2])
  // The run's next heartbeat meets it.
  fate = 'drop'
  await expectEqual((await running).id, hostedId)
})

test("the pin that an Agent's service completes reaches the hosted Job", async () => {
  const service = await mockService(() => ({ output: 'Hi', version: 'v7' }))
  const file = join(
    temporaryFolder({
      'http.eval.ts': `import { defineEval, httpHarness } from 'trialbook'
export default defineEval({
  tasks: [{ name: 'one', input: 'Hello?' }],
  verifiers: [{ name: 'always', check: () => true }],
  agents: [{ name: 'served', harness: httpHarness({ url: '${service.url}' }) }],
})`,
    }),
    'http.eval.ts',
  )
  const tracker = new HostedTracker(hosted.studio)
  const job = await runJob(file, { home: local.home, tracker })
  const { id } = await tracker.finish()
  await expectEqual(job.id, id!)
  expect((await contentsOf(hosted.store, id!)).trials[0].agent.service_version).toBe('v7')
})

const cli = (url: string, ...args: string[]) =>
  runCli(
    { home: local.home, databaseUrl: null, env: { TRIALBOOK_URL: url, TRIALBOOK_TOKEN: hosted.token } },
    args,
  )

test('`run --record` on an example gives a hosted Job that equals the local one', async () => {
  const run = await cli(
    `${hosted.url}/api/v1/`,
    'run',
    'examples/wordle/wordle.eval.ts',
    '--attempts=1',
    '--record',
    '--json',
  )
  const report = JSON.parse(run.stdout)
  expect(run.stderr).toContain(`Live at ${report.hosted.url}`)
  await expectEqual(report.id, report.hosted.id)
})

test('with the server down the run still finishes, and recording it later fills in the rest', async () => {
  const down = await unreliableRelay(hosted.url, () => 'drop')
  const run = await cli(down, 'run', 'examples/support/support.eval.ts', '--attempts=1', '--record', '--json')
  const report = JSON.parse(run.stdout)
  expect([run.status, report.hosted.id]).toEqual([0, null])
  expect(run.stderr).toContain(`trialbook job record ${report.id}`)
  expect(run.stderr).not.toContain(hosted.token)
  const published = JSON.parse((await cli(hosted.url, 'job', 'record', report.id, '--json')).stdout)
  await expectEqual(report.id, published.id)
  vi.stubEnv('DATABASE_URL', '')
  const again = await publishJob(hosted.studio, report.id, { home: local.home })
  expect(again).toEqual({ ...published, added: { executions: 0, reviews: 0 } })
})
