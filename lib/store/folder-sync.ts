import { existsSync, readdirSync } from 'node:fs'
import { eq, sql } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { isUnreadable, ignoreWarning } from '@/lib/formats/import/import-format'
import { isFolderFinished } from '@/lib/formats/job-folder/control'
import { readableSteps } from '@/lib/formats/job-folder/import'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { explain } from '@/lib/system/outage'
import { jobDirectory, jobsDirectory } from '@/lib/system/settings'
import { idSchema } from '@/lib/values/scalars'
import { wasDeleted } from './jobs/deletions'
import { findJobOrNull, isJobInterrupted } from './jobs/job-row'
import { createStoreRecorder } from './recorder/store-recorder'
import type { Store } from './store'

/** Brings the store up to date with the Job folders in its home. Any number may run at once. */
export class FolderSync {
  private readonly readers = new Map<string, JobFolderReader>()
  private readonly lastWarnings = new Map<string, string>()

  constructor(
    private readonly store: Store,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** A folder that cannot be read is a warning, given once, and never keeps the others out. */
  async catchUp(): Promise<void> {
    for (const jobId of this.listFolders()) {
      try {
        await this.readFolder(jobId)
        this.lastWarnings.delete(jobId)
      } catch (error) {
        // The reader has moved past steps that were not stored, so the next try starts from the stored cursor.
        this.readers.delete(jobId)
        const warning = `Job folder ${jobId} was not read whole: ${explain(error)}`
        if (this.lastWarnings.get(jobId) !== warning) this.onWarning(warning)
        this.lastWarnings.set(jobId, warning)
      }
    }
  }

  private listFolders(): string[] {
    const directory = jobsDirectory(this.store.home)
    return existsSync(directory)
      ? readdirSync(directory).filter((name) => idSchema.safeParse(name).success)
      : []
  }

  private async openReader(jobId: string): Promise<JobFolderReader> {
    const [job] = await this.store.db
      .select({ cursor: jobs.folder_cursor })
      .from(jobs)
      .where(eq(jobs.id, jobId))
    const reader = new JobFolderReader(jobDirectory(this.store.home, jobId), job?.cursor ?? 0)
    this.readers.set(jobId, reader)
    return reader
  }

  /** One Job's folder alone. It throws when that cannot be read whole. */
  async readFolder(jobId: string): Promise<void> {
    if (!this.readers.has(jobId) && (await wasDeleted(this.store, jobId))) return
    const reader = this.readers.get(jobId) ?? (await this.openReader(jobId))
    const cursorBefore = reader.cursor
    let damage: unknown
    async function* stepsUpToDamage(): AsyncGenerator<Step> {
      try {
        yield* reader.newSteps()
      } catch (error) {
        if (!isUnreadable(error)) throw error
        damage = error
      }
    }
    await recordAll(createStoreRecorder(this.store, jobId), stepsUpToDamage())
    if (reader.cursor !== cursorBefore) {
      await this.store.db
        .update(jobs)
        .set({ folder_cursor: sql`greatest(${jobs.folder_cursor}, ${reader.cursor})` })
        .where(eq(jobs.id, jobId))
    }
    if (!damage) return
    await this.readPastDamage(jobId)
    throw damage
  }

  /** Once, since it ends the Job. The cursor stays at the damage, so a file that is restored is still read. */
  private async readPastDamage(jobId: string): Promise<void> {
    const directory = jobDirectory(this.store.home, jobId)
    const job = await findJobOrNull(this.store, jobId)
    if (job?.ending !== null || !(isFolderFinished(directory) || isJobInterrupted(this.store, job))) return
    const steps = readableSteps(directory, ignoreWarning)
    await recordAll(createStoreRecorder(this.store, jobId), steps)
  }
}
