import type { PublishedJob } from '@/lib/client/published-job'
import type { Studio } from '@/lib/client/studio'
import { loadOwnVariables } from '@/lib/system/env-file'
import { readSettings } from '@/lib/system/settings'

export interface PublishOptions {
  /** A hosted Job that is planned already. By default the local Job gets one of its own. */
  to?: string
  /** Where the local Job is. `TRIALBOOK_HOME`, or `.trialbook`, by default. */
  home?: string
}

/** Does what `trialbook job record` does. Publishing again sends only what the hosted Job lacks. */
export async function publishJob(
  studio: Studio,
  jobId: string,
  { to, home }: PublishOptions = {},
): Promise<PublishedJob> {
  const { publishFromHome } = await import('./publish-stored-job')
  loadOwnVariables()
  const settings = readSettings({ ...process.env, ...(home && { TRIALBOOK_HOME: home }) })
  return publishFromHome(settings, studio, jobId, to)
}
