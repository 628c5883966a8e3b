import { setTimeout as sleep } from 'node:timers/promises'
import { Connection, isTransient } from '@/lib/client/connection'
import { HostedRecorder } from '@/lib/client/hosted-recorder'
import { usageOfRecords } from '@/lib/domain/trial/episode'
import { messageOf } from '@/lib/domain/errors'
import type { Step } from '@/lib/domain/recorder'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import type { OpenReview } from '@/lib/results/schemas/reviews'
import { callAt } from '@/test/compose/episode'
import { composeJob } from '@/test/compose/job'
import { GRADE, INPUT_TOKENS } from './cases'
import type { LedgerJob } from './ledger'
import type { Site } from './site'
import { until } from './until'

const TRIALS_PER_JOB = 10
const PAUSE_MS = 100
const ONCE = { retry: false }

/** Each step, with what its acknowledgement means. Steps with no meaning travel with the next. */
function* stepsOf(job: LedgerJob, { ledger }: Site): Generator<[Step, (() => boolean | void)?]> {
  const described = job.cases.map(({ name, passes }) => ({
    task: name,
    score: Number(passes),
    reviewed: true,
  }))
  const { steps, trials } = composeJob(job.name, described)
  const usage = { ...UNREPORTED_CALL, input_tokens: INPUT_TOKENS, output_tokens: 1 }
  for (const step of steps) {
    const known = job.cases[trials.findIndex(({ id }) => 'trial_id' in step && id === step.trial_id)]
    const calls = known?.texts.map((text, index) => callAt(index + 1, { text, usage })) ?? []
    if (step.type === 'append_records') {
      for (const call of calls)
        yield [{ ...step, records: [call] }, () => ledger.noteRecords(known!.name, call.sequence)]
    } else if (step.type === 'finish_execution') {
      const result = { ...step.result, usage: usageOfRecords(calls) }
      yield [{ ...step, result }, () => ledger.noteTrial(known!.name)]
    } else yield step.type === 'finish_job' ? [step, () => ledger.noteJob(job)] : [step]
  }
}

/** A publisher and a reviewer, who write over /api/v1 without a pause and send again what was not acknowledged. */
export class Clients {
  /** Why writes failed, since the last start. */
  readonly failures: string[] = []
  private readonly acknowledged = { records: 0, reviews: 0 }
  private job: LedgerJob | null = null
  private waiting: OpenReview[] = []
  private isWanted = false
  private isLast = false
  private working: Promise<unknown> = Promise.resolve()

  constructor(private readonly site: Site) {
    site.onClose(() => this.stop())
  }

  start(url: string): void {
    const connection = new Connection(url, null, null)
    this.failures.length = 0
    this.isWanted = true
    this.working = Promise.all([
      this.keep(() => this.publish(connection)),
      this.keep(() => this.review(connection)),
    ])
  }

  /** Until both have got through, the publisher with so many more records. */
  async untilAcknowledged(records: number): Promise<void> {
    const before = { ...this.acknowledged }
    const isMet = (): boolean =>
      this.acknowledged.records >= before.records + records && this.acknowledged.reviews > before.reviews
    await until('the server takes records and reviews', () => isMet() || this.site.ledger.problems.length, 2)
  }

  /** Sends nothing more from this moment, and waits for what is in flight. */
  async stop(): Promise<void> {
    this.isWanted = false
    await this.working
  }

  /** Stops once the Job that is being published is whole. */
  async complete(): Promise<void> {
    const { job } = this
    this.isLast = true
    await until('the published Job is whole', () => job?.isFinished || this.site.ledger.problems.length)
    await this.stop()
  }

  private async keep(work: () => Promise<void>): Promise<void> {
    while (this.isWanted) {
      await work().catch((error: unknown) => {
        const message = messageOf(error)
        if (isTransient(error) && !message.includes('answered 500')) this.failures.push(message)
        else this.site.ledger.problems.push(`A client was told: ${message}`)
        return sleep(PAUSE_MS)
      })
    }
  }

  private async publish(connection: Connection): Promise<void> {
    if (this.job?.isFinished && this.isLast) return sleep(PAUSE_MS)
    if (!this.job || this.job.isFinished) this.job = this.site.ledger.addJob('published', TRIALS_PER_JOB)
    const recorder = new HostedRecorder({ connection, home: this.site.inputs, calls: ONCE })
    for (const [step, acknowledge] of stepsOf(this.job, this.site)) {
      if (!this.isWanted) return
      await recorder.record(step)
      if (!acknowledge) continue
      await recorder.flush()
      // A repeat is no progress.
      if (acknowledge()) this.acknowledged.records += 1
    }
  }

  private async review(connection: Connection): Promise<void> {
    const [open] = this.waiting
    if (!open) {
      this.waiting = await connection.get<OpenReview[]>('/reviews', ONCE)
      if (this.waiting.length === 0) await sleep(PAUSE_MS)
      return
    }
    const grade = { scores: GRADE.scores, reviewer: 'reviewer' }
    const reply = await connection.post<{ review_id: string }>(`/reviews/${open.id}/submissions`, grade, ONCE)
    this.site.ledger.reviews.set(open.trial_id, reply.review_id)
    this.acknowledged.reviews += 1
    this.waiting.shift()
  }
}
