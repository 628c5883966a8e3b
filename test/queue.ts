import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { recordAll } from '@/lib/domain/recorder'
import { createQueue } from '@/lib/queue/queue'
import { ChildPlayer } from '@/lib/runner/child/child-player'
import { planStart } from '@/lib/runner/jobs/operations'
import { planTrials } from '@/lib/runner/plan'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { listWorkers } from '@/lib/store/queue/workers'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import { startCli } from './cli'
import { createTestStore } from './store'
import { temporaryFolder } from './temporary-folder'

export function until<Value>(condition: () => Value | Promise<Value>) {
  return vi.waitUntil(condition, { timeout: 90_000, interval: 100 })
}

/** An eval whose Agent does `first`, notes that it has begun, and holds any Task named held… until it is released. */
export function gatedEval(tasks: string[], { first = '', agent = 'modelFree: true' } = {}): string {
  return `import { appendFileSync, existsSync } from 'node:fs'
  import { setTimeout as sleep } from 'node:timers/promises'
  const note = (...words) => appendFileSync(process.env.GATE + '/notes', words.join(' ') + '\\n')
  export default {
    tasks: ${JSON.stringify(tasks)}.map((name) => ({ name, input: name })),
    agents: [{ name: 'agent', ${agent}, async harness({ input, agent, signal }) {
      ${first}
      note('begin', input, process.ppid, process.pid)
      while (input.startsWith('held') && !existsSync(process.env.GATE + '/open')) await sleep(20, null, { signal })
      note('end', input, process.ppid, process.pid)
      return 'done'
    } }],
    verifiers: [{ name: 'always', check: () => true }],
  }`
}

/** A database of its own with a queue, a directory of evals, and real worker processes. */
export async function openWorkshop(files: Record<string, string>) {
  const { store, settings: own, cleanUp } = await createTestStore()
  const queue = createQueue(store)
  const evals = temporaryFolder(files)
  const gate = temporaryFolder()
  const settings = { ...own, env: { GATE: gate } }
  onTestFinished(() => queue.close().then(cleanUp))

  function start(args: string[]) {
    const child = startCli(settings, args)
    const exited = once(child, 'exit').then(([status]) => status)
    onTestFinished(() => void child.kill('SIGKILL'))
    return { pid: child.pid!, kill: (signal: NodeJS.Signals) => child.kill(signal), exited }
  }

  async function startWorker(concurrency: number, directory = evals) {
    const worker = start(['worker', '--evals', directory, '--concurrency', String(concurrency)])
    await until(async () => (await listWorkers(store)).some(({ pid }) => pid === worker.pid))
    return worker
  }

  async function enqueue(eval_file: string, request: Partial<QueuedRun> = {}, into: Store = store) {
    const source = { file: join(evals, eval_file), overrides: {}, planOnly: true }
    const player = new ChildPlayer(source, new AbortController().signal)
    const outline = await player.open().finally(() => player.close())
    const settings = { overrides: {}, retries: 0, max_spend_usd: null }
    const { job } = planStart(outline, { settings })
    const tasks = [...outline.plan.tasks.values()]
    await recordAll(createStoreRecorder(into, job.id), [
      { type: 'plan_job', job },
      { type: 'plan_trials', tasks, trials: [...planTrials(job, tasks)] },
    ])
    await queue.start(into, job.id, { ...settings, concurrency: 8, eval_file, ...request })
    return job.id
  }

  function notes() {
    const text = existsSync(join(gate, 'notes')) ? readFileSync(join(gate, 'notes'), 'utf8') : ''
    const lines = text
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split(' '))
    return lines.map(([what, task, worker, child]) => ({
      what,
      task,
      worker: Number(worker),
      child: Number(child),
    }))
  }

  const begun = () => notes().filter(({ what }) => what === 'begin')
  const report = (jobId: string) => getJobReport(store, jobId)
  async function ended(jobId: string) {
    await until(async () => (await report(jobId)).status !== 'running')
    return report(jobId)
  }
  const release = () => writeFileSync(join(gate, 'open'), '')
  return { store, settings, queue, evals, start, startWorker, enqueue, notes, begun, report, ended, release }
}
