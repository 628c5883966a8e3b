import { runKey, type SlotMessage, type SlotMessages } from '@/lib/store/queue/messages'
import { WorkerRegistration } from '@/lib/store/queue/worker-registration'
import { openStore } from '@/lib/store/store'
import type { Log } from '@/lib/system/log'
import { repeat } from '@/lib/system/repeat'
import type { Settings } from '@/lib/system/settings'
import { openQueue } from '../open-queue'
import { RunExecutor, type WorkerContext } from './run-executor'

const POLL_MS = 500
const BEAT_MS = 2_000
/** After this long a declined Job is looked at again, since the files may have been put right. */
const DECLINE_MS = 30_000

interface WorkerOptions {
  settings: Settings
  /** The real path of the one directory whose code it runs. Without one it takes only scans. */
  evals?: string
  concurrency: number
  log: Log
  /** Aborting it lets the executions in flight end, and starts no more. */
  drain: AbortSignal
  /** Aborting it as well cancels them, and hands their Trials back to the queue. */
  abandon: AbortSignal
}

class Worker {
  private readonly context: WorkerContext
  /** The work under each message that it holds, by the message's id. */
  private readonly held = new Map<string, Promise<void>>()
  private readonly executors = new Map<RunExecutor, string>()
  /** Until when, by run. */
  private readonly declined = new Map<string, number>()
  private wake = (): void => {}

  constructor(
    store: WorkerContext['store'],
    private readonly messages: SlotMessages,
    private readonly registration: WorkerRegistration,
    private readonly options: WorkerOptions,
  ) {
    const { evals, log, drain } = options
    const onLoaded: WorkerContext['onLoaded'] = (message, refusal) => {
      if (refusal) {
        this.declined.set(runKey(message), Date.now() + DECLINE_MS)
        log.info({ job_id: message.jobId, reason: refusal }, 'Declined a Job')
      }
      return this.registration.decline(message.jobId, refusal)
    }
    this.context = { store, messages, evals, log, drain, onLoaded }
  }

  async run(onError: (error: unknown) => void): Promise<void> {
    const { drain, abandon, log, concurrency, evals } = this.options
    await this.beat()
    const endBeats = repeat(BEAT_MS, () => this.beat(), onError)
    abandon.addEventListener('abort', this.stopExecutors)
    log.info({ concurrency, evals }, 'Waiting for Trials')
    while (!drain.aborted) {
      let timer: NodeJS.Timeout | undefined
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve
        timer = setTimeout(resolve, POLL_MS)
      })
      await this.takeMessages().catch(onError)
      await woken
      clearTimeout(timer)
    }
    log.info({ in_flight: this.held.size }, 'Draining. A second signal hands the Trials in flight back')
    await Promise.all(this.held.values())
    this.stopExecutors()
    await Promise.all([endBeats(), ...[...this.executors.keys()].map(({ closed }) => closed)])
    await this.registration.leave()
    log.info('Stopped')
  }

  private readonly stopExecutors = (): void => {
    for (const executor of this.executors.keys()) executor.stop()
  }

  private async beat(): Promise<void> {
    await this.registration.heartbeat(this.options.drain.aborted)
    await this.messages.renew([...this.held.keys()])
  }

  private async takeMessages(): Promise<void> {
    const { held, declined } = this
    const free = this.options.concurrency - held.size
    if (free === 0) return
    for (const [run, until] of declined) if (until < Date.now()) declined.delete(run)
    for (const message of await this.messages.take(free, [...declined.keys()])) {
      const work = this.executorFor(message).take(message)
      held.set(message.id, work)
      void work.then(() => {
        held.delete(message.id)
        this.wake()
      })
    }
  }

  private executorFor(message: SlotMessage): RunExecutor {
    const run = runKey(message)
    for (const [executor, its] of this.executors) if (its === run && !executor.isStopped) return executor
    const executor = new RunExecutor(this.context, message)
    this.executors.set(executor, run)
    void executor.closed.then(() => this.executors.delete(executor))
    return executor
  }
}

/** Plays Trials from the queue, of every project, until it has drained. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const onError = (err: unknown): void => options.log.error({ err }, 'The queue cannot be reached')
  const store = await openStore(options.settings)
  try {
    const registration = new WorkerRegistration(store.db, options.concurrency)
    const named = { ...store, workerId: registration.id }
    const queue = await openQueue(named, onError)
    await new Worker(named, queue.messages, registration, options).run(onError).finally(queue.close)
  } finally {
    await store.close()
  }
}
