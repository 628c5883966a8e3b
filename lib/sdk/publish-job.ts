import type { PublishedJob } from '@/lib/client/published-job'
import type { Studio } from '@/lib/client/studio'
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
  { to, home = process.env.TRIALBOOK_HOME }: PublishOptions = {},
): Promise<PublishedJob> {
  const { publishFromHome } = await import('./publish-stored-job')
  return publishFromHome(readSettings({ ...process.env, TRIALBOOK_HOME: home }), studio, jobId, to)
}
