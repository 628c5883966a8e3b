import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { recordAll } from '@/lib/domain/recorder'
import { findJobOrNull } from '@/lib/store/jobs/job-row'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { openStore } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { killEmbeddedDatabase } from '@/test/database'
import { type JobShape, jobIdOf, stepsOf } from './made-job'
import { type Postgres, startPostgres } from './postgres'

/** Passes over the Jobs that are whole already, so that data which was cut short is completed. */
export async function recordJobs(settings: Settings, shapes: readonly JobShape[]): Promise<void> {
  const store = await openStore(settings)
  try {
    for (const shape of shapes) {
      const id = jobIdOf(shape)
      if (!(await findJobOrNull(store, id))?.ending)
        await recordAll(createStoreRecorder(store, id), stepsOf(shape))
    }
  } finally {
    await store.close()
  }
}

/** What the suites share: the form of the run, and homes that are cleaned up after it. */
export class Bench {
  readonly quick: boolean
  readonly repeats: number
  private readonly scratch = mkdtempSync(join(tmpdir(), 'trialbook-bench-'))
  private readonly data: string
  private readonly homes = new Set<string>()
  private readonly servers: Postgres[] = []

  constructor({ quick = false, data }: { quick?: boolean; data?: string }) {
    this.quick = quick
    this.repeats = quick ? 3 : 7
    this.data = data ? resolve(data) : this.scratch
  }

  emptyHome(): Settings {
    return this.use(mkdtempSync(join(this.scratch, 'home-')))
  }

  /** On the embedded database. Suites share it by its name, so they must leave it much as they found it. */
  async homeWith(name: string, shapes: readonly JobShape[]): Promise<Settings> {
    const settings = this.use(join(this.data, name))
    const done = join(settings.home, 'made')
    if (existsSync(done)) return settings
    mkdirSync(settings.home, { recursive: true })
    await recordJobs(settings, shapes)
    writeFileSync(done, '')
    return settings
  }

  /** For a suite that changes the data. */
  async copyOf({ home }: Settings): Promise<Settings> {
    await killEmbeddedDatabase(home)
    const copy = this.emptyHome()
    cpSync(home, copy.home, { recursive: true, filter: (path) => !lstatSync(path).isSocket() })
    return copy
  }

  /** On a PostgreSQL server of its own, with ordinary settings. */
  async emptyPostgres(folder = mkdtempSync(join(this.scratch, 'postgres-'))): Promise<Settings> {
    // Under root, the server runs as another user.
    chmodSync(this.scratch, 0o755)
    const server = await startPostgres(folder)
    this.servers.push(server)
    return { ...this.emptyHome(), databaseUrl: server.url }
  }

  async postgresWith(name: string, shapes: readonly JobShape[]): Promise<Settings> {
    const settings = await this.emptyPostgres(join(this.data, name))
    await recordJobs(settings, shapes)
    return settings
  }

  async close(): Promise<void> {
    for (const server of this.servers) await server.stop()
    for (const home of this.homes) await killEmbeddedDatabase(home)
    rmSync(this.scratch, { recursive: true, force: true })
  }

  private use(home: string): Settings {
    this.homes.add(home)
    return { home, databaseUrl: null }
  }
}
