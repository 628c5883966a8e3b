import type { Readable } from 'node:stream'
import type { Accounts } from '@/lib/accounts/accounts'
import type { Launcher } from '@/lib/queue/launch/launcher'
import type { Queue } from '@/lib/queue/queue'
import type { ImportReport } from '@/lib/store/import/import-runs'
import type { Store } from '@/lib/store/store'
import type { ReportAssets } from '@/lib/system/report-assets'
import type { ExamplePlayer } from './example-player'

export interface Upload {
  projectId: string
  name: string
  /** As the request declares it. */
  size: number | null
  content: Readable
}

/** What the server hands to the pages. It goes through a global, since Next.js bundles its own copy of each module. */
export interface Services {
  /** Pages get theirs from `authorize`, bound to the caller's project. */
  store: Store
  /** Null where there is no sign-in. */
  accounts: Accounts | null
  queue: Queue
  launcher: Launcher
  example: ExamplePlayer
  importUpload(upload: Upload): Promise<ImportReport>
  readReportAssets(): Promise<ReportAssets>
}

const SERVICES_KEY = Symbol.for('trialbook.services')
const holder = globalThis as { [SERVICES_KEY]?: Services }

export function shareServices(services: Services): void {
  holder[SERVICES_KEY] = services
}

export function sharedServices(): Services {
  const services = holder[SERVICES_KEY]
  if (!services) throw new Error('Start the pages with `npx trialbook serve`, not with `next`.')
  return services
}
