import { join, resolve } from 'node:path'

export interface Settings {
  /** Holds the Job folders, the embedded database and the blobs. */
  home: string
  /** Null means the embedded database. */
  databaseUrl: string | null
}

export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  return {
    home: resolve(/* turbopackIgnore: true */ environment.TRIALBOOK_HOME || '.trialbook'),
    databaseUrl: environment.DATABASE_URL || null,
  }
}

export function jobsDirectory(home: string): string {
  return join(home, 'jobs')
}

export function jobDirectory(home: string, jobId: string): string {
  return join(jobsDirectory(home), jobId)
}
