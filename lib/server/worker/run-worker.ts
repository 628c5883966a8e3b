import { openStore } from '@/lib/store/store'
import type { Log } from '@/lib/system/log'
import { repeat } from '@/lib/system/repeat'
import type { Settings } from '@/lib/system/settings'
import { openQueue } from '../queue/open-queue'
import { runKey, type Ticket, type Tickets } from '../queue/tickets'
import { Presence } from './presence'
import { Shift, type Workplace } from './shift'

const POLL_MS = 500
const BEAT_MS = 2_000
/** After this long a declined Job is looked at again, since the files may have been put right. */
const DECLINE_MS = 30_000

interface WorkerOptions {
  settings: Settings
  /** The real path of the one directory whose code it runs. */
  evals: string
  concurrency: number
  log: Log
  /** Aborting it lets the executions in flight end, and starts no more. */
  drain: AbortSignal
  /** Aborting it as well cancels them, and hands their Trials back to the queue. */
  abandon: AbortSignal
}

class Worker {
  private readonly workplace: Workplace
  /** Each turn, by its ticket. */
  private readonly held = new Map<string, Promise<void>>()
  private readonly shifts = new Map<Shift, string>()
  /** Until when, by run. */
  private readonly declined = new Map<string, number>()
  private wake = (): void => {}

  constructor(
    store: Workplace['store'],
    private readonly tickets: Tickets,
    private readonly presence: Presence,
    private readonly options: WorkerOptions,
  ) {
    const { evals, log, drain } = options
    const onLoaded: Workplace['onLoaded'] = (ticket, refusal) => {
      if (refusal) {
        this.declined.set(runKey(ticket), Date.now() + DECLINE_MS)
        log.info({ job_id: ticket.jobId, reason: refusal }, 'Declined a Job')
      }
      return this.presence.decline(ticket.jobId, refusal)
    }
    this.workplace = { store, tickets, evals, log, drain, onLoaded }
  }

  async run(onError: (error: unknown) => void): Promise<void> {
    const { drain, abandon, log, concurrency, evals } = this.options
    await this.beat()
    const endBeats = repeat(BEAT_MS, () => this.beat(), onError)
    abandon.addEventListener('abort', this.stopShifts)
    log.info({ concurrency, evals }, 'Waiting for Trials')
    while (!drain.aborted) {
      let timer: NodeJS.Timeout | undefined
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve
        timer = setTimeout(resolve, POLL_MS)
      })
      await this.fillSlots().catch(onError)
      await woken
      clearTimeout(timer)
    }
    log.info({ in_flight: this.held.size }, 'Draining. A second signal hands the Trials in flight back')
    await Promise.all(this.held.values())
    this.stopShifts()
    await Promise.all([endBeats(), ...[...this.shifts.keys()].map(({ closed }) => closed)])
    await this.presence.leave()
    log.info('Stopped')
  }

  private readonly stopShifts = (): void => {
    for (const shift of this.shifts.keys()) shift.stop()
  }

  private async beat(): Promise<void> {
    await this.presence.beat(this.options.drain.aborted)
    await this.tickets.keep([...this.held.keys()])
  }

  private async fillSlots(): Promise<void> {
    const { held, declined } = this
    const free = this.options.concurrency - held.size
    if (free === 0) return
    for (const [run, until] of declined) if (until < Date.now()) declined.delete(run)
    for (const ticket of await this.tickets.take(free, [...declined.keys()])) {
      const turn = this.shiftFor(ticket).take(ticket)
      held.set(ticket.id, turn)
      void turn.then(() => {
        held.delete(ticket.id)
        this.wake()
      })
    }
  }

  private shiftFor(ticket: Ticket): Shift {
    const run = runKey(ticket)
    for (const [shift, its] of this.shifts) if (its === run && !shift.isOver) return shift
    const shift = new Shift(this.workplace, ticket)
    this.shifts.set(shift, run)
    void shift.closed.then(() => this.shifts.delete(shift))
    return shift
  }
}

/** Plays Trials from the queue, of every project, until it has drained. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const onError = (err: unknown): void => options.log.error({ err }, 'The queue cannot be reached')
  const store = await openStore(options.settings)
  try {
    const presence = new Presence(store.db, options.concurrency)
    const named = { ...store, workerId: presence.id }
    const queue = await openQueue(named, onError)
    await new Worker(named, queue.tickets, presence, options).run(onError).finally(queue.close)
  } finally {
    await store.close()
  }
}
