import { formatCount } from '@/lib/values/format'
import { type Case, CALLS, makeCases } from './cases'

export interface LedgerJob {
  name: string
  cases: Case[]
  isFinished: boolean
  /** The most records that the database has ever shown of it. */
  recordsSeen: number
}

/** What the product has acknowledged, kept in this process, which no fault touches. */
export class Ledger {
  readonly jobs: LedgerJob[] = []
  /** By Task, how many of its records. */
  readonly records = new Map<string, number>()
  readonly finishedTasks = new Set<string>()
  /** The id of each review, by Trial. */
  readonly reviews = new Map<string, string>()
  leftToRescore = 0
  /** Seen outside the database. */
  readonly problems: string[] = []

  addJob(kind: string, size: number): LedgerJob {
    const name = `${kind}${this.jobs.length}`
    const job = { name, cases: makeCases(name, size), isFinished: false, recordsSeen: 0 }
    this.jobs.push(job)
    return job
  }

  /** False for a repeat. */
  noteRecords(task: string, count: number): boolean {
    const isNew = count > (this.records.get(task) ?? 0)
    if (isNew) this.records.set(task, count)
    return isNew
  }

  noteTrial(task: string): void {
    this.finishedTasks.add(task)
    this.noteRecords(task, CALLS)
  }

  noteJob(job: LedgerJob): void {
    job.isFinished = true
    for (const { name } of job.cases) this.noteTrial(name)
  }

  countFinished({ cases }: LedgerJob): number {
    return cases.filter(({ name }) => this.finishedTasks.has(name)).length
  }

  describe(): string {
    const records = [...this.records.values()].reduce((sum, count) => sum + count, 0)
    const counts = {
      Trials: this.finishedTasks.size,
      records,
      reviews: this.reviews.size,
      'left to rescore': this.leftToRescore,
    }
    return Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([noun, count]) => `${formatCount(count)} ${noun}`)
      .join(', ')
  }
}
