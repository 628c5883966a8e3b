import { EPISODE_SCHEMA, type EpisodeRecord } from '@/lib/domain/trial/episode'
import type { StopReason } from '@/lib/domain/trial/execution'
import type { ModelStop } from '@/lib/domain/trial/model-stop'
import type { MediaFiles } from '@/lib/formats/media/media-files'
import type { ExecutionFailure } from '../failure'
import { deepFreeze } from '../frozen'
import type { ResolvedLimits } from '../load/resolve-eval'
import { type Recording, type Stopwatch, timestamp } from './clock'

/** Thrown at a Harness that goes on after the episode has ended. It does not fail the Trial. */
export class EpisodeOver extends Error {
  constructor() {
    super('The episode is over.')
  }
}

const OVER = new EpisodeOver()

type LimitReason = Extract<StopReason, 'max_turns' | 'max_seconds' | 'max_cost'>

type HeadField = 'schema' | 'sequence' | 'started_at' | 'ended_at' | 'duration_ms'

/** A record without the fields that `append` fills in. `Omit` would lose the others too, since a record is open. */
type RecordBody<Kind = EpisodeRecord> = { [Field in keyof Kind as Exclude<Field, HeadField>]: Kind[Field] }

/** One execution's records so far, its turns and spend, and how it ended. */
export class Episode {
  readonly records: EpisodeRecord[] = []
  /** Numbers the records' turns. A failed model call opens one too. */
  turn = 0
  /** The turns that count against the limit: a provider's failure costs the Agent none. */
  turnsTaken = 0
  terminated = false
  truncated = false
  limitReached: LimitReason | null = null
  /** Kept here, so that a Harness that swallows the error cannot hide it. */
  failure: ExecutionFailure | null = null
  /** Why the provider refused the latest model call, which the Harness was left to deal with. */
  refusal: ExecutionFailure | null = null
  /** The provider's failure or rate limit that a model call is waiting out. An Agent that gives up meanwhile is not at fault. */
  outage: ExecutionFailure | null = null
  /** How the latest model call fell short. It ends the episode, unless the Harness recovers with another call. */
  modelStop: ModelStop | null = null
  private modelCalled = false
  private costUsd = 0
  private closed = false
  private readonly controller = new AbortController()

  constructor(
    readonly limits: ResolvedLimits,
    private readonly onRecord: (record: EpisodeRecord) => void,
    private readonly media: MediaFiles,
    readonly recording: Recording,
  ) {}

  /** Aborts once the Agent may do nothing more. */
  get signal(): AbortSignal {
    return this.controller.signal
  }

  get nextSequence(): number {
    return this.records.length + 1
  }

  get done(): boolean {
    return this.terminated || this.truncated || this.signal.aborted
  }

  /** The images and files within a record become artifacts, which it then names. */
  append(watch: Stopwatch, body: RecordBody): void {
    this.appendWhole({
      schema: EPISODE_SCHEMA,
      sequence: this.nextSequence,
      started_at: timestamp(watch.startedAt),
      ended_at: timestamp(),
      duration_ms: Math.round((performance.now() - watch.monotonic) * 1000) / 1000,
      ...body,
    })
  }

  /** For a record that was not timed here. */
  appendWhole(whole: EpisodeRecord): void {
    if (this.closed) return
    this.recording(() => {
      const record = this.media.extract(whole)
      this.records.push(deepFreeze(record))
      this.onRecord(record)
    })
  }

  /** A model may still be asked for its final answer after the Environment has ended. */
  beginModelCall(): void {
    this.modelCalled = true
    this.takeTurn()
    this.refusal = null
    this.modelStop = null
  }

  /** Until a model is called, every step is a turn of its own. */
  beginStep(): number {
    if (this.done) throw this.failure ?? OVER
    if (!this.modelCalled) this.takeTurn()
    if (!this.modelCalled || this.turn === 0) this.turn += 1
    return this.turn
  }

  charge(costUsd: number): void {
    this.costUsd += costUsd
    if (this.costUsd > (this.limits.costUsd ?? Infinity)) this.reachLimit('max_cost')
  }

  reachLimit(reason: LimitReason): void {
    if (!this.done) this.limitReached = reason
    this.stop()
  }

  fail(failure: ExecutionFailure): ExecutionFailure {
    if (!this.closed) this.failure ??= failure
    this.stop()
    return failure
  }

  stop(): void {
    this.controller.abort(OVER)
  }

  /** From here on, code that was left running changes nothing. */
  close(): void {
    this.stop()
    this.closed = true
  }

  private takeTurn(): void {
    if (this.turnsTaken >= (this.limits.turns ?? Infinity)) this.reachLimit('max_turns')
    if (this.signal.aborted) throw this.failure ?? OVER
    this.turnsTaken += 1
  }
}
