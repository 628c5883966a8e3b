import type { Phase, Receipt } from '@/lib/domain/trial/execution'

export function timestamp(ms: number = Date.now()): string {
  return new Date(ms).toISOString()
}

export interface Stopwatch {
  startedAt: number
  monotonic: number
}

export function startStopwatch(): Stopwatch {
  return { startedAt: Date.now(), monotonic: performance.now() }
}

export class PhaseLog {
  readonly phases: Phase[] = []

  add(name: Phase['name'], from: number, to: number): void {
    this.phases.push({ name, started_at: timestamp(from), completed_at: timestamp(to) })
  }

  async measure<Result>(name: Phase['name'], work: () => Promise<Result> | Result): Promise<Result> {
    const from = Date.now()
    try {
      return await work()
    } finally {
      this.add(name, from, Date.now())
    }
  }
}

/** Runs Trialbook's own work of recording, whose time is not the Agent's. Only what it does before any wait counts. */
export type Recording = <Result>(work: () => Result) => Result

/** Counts the Agent's own time against its limit. Each stretch that it runs is an `agent_execution` phase. */
export class AgentClock {
  private recordingMs = 0
  /** Those of the stretch that is running, since a pause may reach back over them. */
  private readonly recordings: { endedAt: number; ms: number }[] = []
  private isRecording = false
  private runningSince: number | null = null
  private timer: NodeJS.Timeout | undefined
  private pauses = 0
  /** Between the start and the stop, pauses included. */
  private inUse = false

  constructor(
    private remainingMs: number,
    private readonly log: PhaseLog,
    private readonly onTimeUp: () => void,
  ) {}

  start(): void {
    this.inUse = true
    this.runningSince = Date.now()
    this.watchLimit()
  }

  /** For the receipt. */
  get times(): Pick<Receipt, 'phases' | 'recording_ms'> {
    const recording_ms = Math.floor(this.recordingMs)
    return { phases: this.log.phases, ...(recording_ms > 0 && { recording_ms }) }
  }

  readonly recording: Recording = (work) => {
    if (this.isRecording || this.runningSince === null) return work()
    const from = performance.now()
    this.isRecording = true
    try {
      return work()
    } finally {
      const ms = performance.now() - from
      this.isRecording = false
      this.recordings.push({ endedAt: Date.now(), ms })
      this.giveBack(ms)
    }
  }

  /** Also checks the limit, because blocking code can pass it before the timer fires. */
  stop(): { overran: boolean } {
    this.inUse = false
    this.halt(Date.now())
    return { overran: this.remainingMs < 0 }
  }

  /** Charges the Agent nothing from `since`, which may be in the past, until the wait is over. */
  async pauseDuring(since: number, wait: Promise<unknown>): Promise<void> {
    this.pauses += 1
    this.halt(since)
    try {
      await wait
    } finally {
      this.pauses -= 1
      if (this.pauses === 0 && this.inUse) this.start()
    }
  }

  private giveBack(ms: number): void {
    this.recordingMs += ms
    this.remainingMs += ms
  }

  /** Time that was given back since the timer was set has moved the limit. */
  private watchLimit(): void {
    const { remainingMs, runningSince } = this
    const check = (): void => (this.remainingMs - remainingMs >= 1 ? this.watchLimit() : this.onTimeUp())
    this.timer = setTimeout(check, Math.max(0, remainingMs - (Date.now() - runningSince!)))
  }

  private halt(at: number): void {
    if (this.runningSince === null) return
    const until = Math.max(at, this.runningSince)
    clearTimeout(this.timer)
    this.log.add('agent_execution', this.runningSince, until)
    this.remainingMs -= until - this.runningSince
    // What follows `until` is in no phase, so its recording must not be taken off as well.
    for (const { endedAt, ms } of this.recordings.splice(0))
      if (endedAt > until) this.giveBack(-Math.min(ms, endedAt - until))
    this.runningSince = null
  }
}
