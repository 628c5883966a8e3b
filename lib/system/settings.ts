import { join, resolve } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { type BucketSettings, readBucketSettings } from './bucket-settings'

export interface Settings {
  /** Holds the Job folders, the embedded database and the blobs. */
  home: string
  /** Null means the embedded database. */
  databaseUrl: string | null
  /** A directory or a bucket, when the blobs are not in the home. */
  blobs?: string | BucketSettings
}

function readBlobs(environment: Record<string, string | undefined>): Settings['blobs'] {
  const place = environment.TRIALBOOK_BLOBS
  if (!place) return undefined
  return place.includes('://')
    ? readBucketSettings(place, environment)
    : resolve(/* turbopackIgnore: true */ place)
}

export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  return {
    home: resolve(/* turbopackIgnore: true */ environment.TRIALBOOK_HOME || '.trialbook'),
    databaseUrl: (environment.TRIALBOOK_DATABASE_URL ?? environment.DATABASE_URL) || null,
    blobs: readBlobs(environment),
  }
}

/** Where a proxy offers the server. */
export function readPublicUrl(text = process.env.TRIALBOOK_PUBLIC_URL): URL | null {
  if (!text) return null
  const url = URL.canParse(text) ? new URL(text) : null
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url
  throw new TrialbookError(
    'usage',
    `TRIALBOOK_PUBLIC_URL must be an address with no path, such as https://evals.example.com. It is "${text}".`,
  )
}

export function jobsDirectory(home: string): string {
  return join(home, 'jobs')
}

export function jobDirectory(home: string, jobId: string): string {
  return join(jobsDirectory(home), jobId)
}
