import assert from 'node:assert/strict'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { count, eq } from 'drizzle-orm'
import { records, trials } from '@/db/schema'
import { isBeingRun } from '@/lib/domain/job/status'
import { seededIntegers } from '@/lib/stats/random'
import { FolderSync } from '@/lib/store/folder-sync'
import { getJob, type JobSummary } from '@/lib/store/jobs/get-job'
import { openStore, type Store } from '@/lib/store/store'
import type { CliSettings } from '@/test/cli'
import { createEmbeddedDatabase, createTestDatabase, type TestDatabase } from '@/test/database'
import { findProblems, findStoredIds } from './audit'
import { Command } from './command'
import { Ledger, type LedgerJob } from './ledger'
import { type Model, startModel } from './model'
import { until } from './until'

export interface Form {
  short: boolean
  seed: number
}

export interface Scenario {
  /** Without either, a temporary home on the embedded database. */
  needs?: 'postgres' | 'small-disk'
  /** Says what happened, or throws. */
  run(site: Site): Promise<string>
}

export interface Server {
  url: string
  command: Command
}

const PROBLEMS_SHOWN = 10

/** One scenario's home, processes and ledger. */
export class Site {
  readonly settings: CliSettings
  /** For evals and logs, apart from the home. */
  readonly inputs = realpathSync(mkdtempSync(join(tmpdir(), 'trialbook-faults-')))
  private readonly commands: Command[] = []
  private readonly closers: (() => unknown)[] = []
  private readonly integers: () => number
  /** The names of the finished Jobs that have passed an audit. The last audit looks at them again. */
  private readonly settled = new Set<string>()
  private opened: Store | null = null

  private constructor(
    readonly form: Form,
    private readonly database: TestDatabase,
    readonly ledger: Ledger,
    readonly model: Model,
  ) {
    // Temporary files share the home's disk, as they do on most machines.
    this.settings = { ...database.settings, env: { TMPDIR: dirname(database.settings.home) } }
    this.integers = seededIntegers(form.seed)
  }

  static findLack(needs: Scenario['needs']): string | null {
    if (needs === 'postgres' && !process.env.TRIALBOOK_TEST_PG_CTL)
      return 'it needs scripts/with-postgres.sh.'
    if (needs === 'small-disk' && !process.env.TRIALBOOK_TEST_SMALL_DISK)
      return 'it needs scripts/with-small-disk.sh, and the right to mount a disk with `unshare --mount`.'
    return null
  }

  static async open(form: Form, needs: Scenario['needs']): Promise<Site> {
    const parent = needs === 'small-disk' ? process.env.TRIALBOOK_TEST_SMALL_DISK : undefined
    const database = needs === 'postgres' ? await createTestDatabase() : await createEmbeddedDatabase(parent)
    const ledger = new Ledger()
    return new Site(form, database, ledger, await startModel(ledger))
  }

  /** A seeded whole number, from `least` to `most`. */
  draw(least: number, most: number): number {
    return least + (this.integers() % (most - least + 1))
  }

  /** Moments are counted in work done, which load does not change, and this then moves them off its edges. */
  jitter(mostMs: number): Promise<void> {
    return sleep(this.draw(0, mostMs))
  }

  start(args: string[], onLine?: (line: string) => void): Command {
    const command = new Command(this.settings, args, onLine)
    this.commands.push(command)
    return command
  }

  async serve(...flags: string[]): Promise<Server> {
    const command = this.start(['serve', '--port', '0', ...flags])
    const url = await until('the server gives its address', () => {
      assert(command.isRunning, command.describe())
      return /Trialbook is at (\S+)/.exec(command.output)?.[1]
    })
    return { url, command }
  }

  async store(): Promise<Store> {
    return (this.opened ??= await openStore(this.settings))
  }

  async findJob(job: LedgerJob): Promise<JobSummary | null> {
    const store = await this.store()
    const [id] = await findStoredIds(store, job)
    return id ? getJob(store, id) : null
  }

  /** What a reader has been shown counts as acknowledged. Null before the Job is there. */
  async countRecords(job: LedgerJob): Promise<number | null> {
    const store = await this.store()
    const [id] = await findStoredIds(store, job)
    if (!id) return null
    const [row] = await store.db
      .select({ records: count() })
      .from(records)
      .innerJoin(trials, eq(trials.id, records.trial_id))
      .where(eq(trials.job_id, id))
    job.recordsSeen = Math.max(job.recordsSeen, row!.records)
    return row!.records
  }

  /** For a Job whose process has died. True when that cut it short, and false when it had not begun or had ended. */
  async isInterrupted(job: LedgerJob): Promise<boolean> {
    await this.catchUp()
    const atRest = async (): Promise<{ interrupted: boolean } | false> => {
      const summary = await this.findJob(job)
      return summary ? !isBeingRun(summary) && summary : { interrupted: false }
    }
    return (await until(`${job.name} stops looking as if it ran`, atRest, 200)).interrupted
  }

  /** Call it before anything is sent again, which would hide a loss. */
  async audit(): Promise<void> {
    for (const command of this.commands) command.assertPlain()
    // A run that goes on meanwhile acknowledges more than has been read from its folder.
    const acknowledged = structuredClone(this.ledger)
    const jobs = acknowledged.jobs.filter(({ name }) => !this.settled.has(name))
    await this.catchUp()
    const problems = [
      ...this.ledger.problems,
      ...(await findProblems(await this.store(), { ...acknowledged, jobs })),
    ]
    assert(problems.length === 0, problems.slice(0, PROBLEMS_SHOWN).join('\n'))
    for (const { name, isFinished } of jobs) if (isFinished) this.settled.add(name)
  }

  /** Whatever happened, a newcomer's next command finds nothing to warn of. */
  async finish(): Promise<void> {
    const list = this.start(['job', 'list'])
    await list.succeeds()
    assert.doesNotMatch(list.output, /^warning|interrupted|running/im)
    assert(this.ledger.finishedTasks.size > 0, 'No work was done.')
    this.settled.clear()
    await this.audit()
  }

  describeCommands(): string {
    const telling = this.commands.filter(
      (command, index) => command.isRunning || index === this.commands.length - 1,
    )
    return telling.map((command) => command.describe()).join('\n')
  }

  onClose(closer: () => unknown): void {
    this.closers.push(closer)
  }

  async close(): Promise<void> {
    await Promise.all(this.closers.map((closer) => closer()))
    await Promise.all(this.commands.map((command) => command.stop('SIGKILL')))
    this.model.close()
    await this.opened?.close()
    await this.database.cleanUp()
    rmSync(this.inputs, { recursive: true, force: true })
  }

  private async catchUp(): Promise<void> {
    await new FolderSync(await this.store(), (warning) => this.ledger.problems.push(warning)).catchUp()
  }
}
