import type { Readable } from 'node:stream'
import type { ImportReport } from '@/lib/store/import/import-runs'

export interface Upload {
  name: string
  /** As the request declares it. */
  size: number | null
  content: Readable
}

/** What the pages ask of the server because it starts a process, which code bundled by Next.js cannot find. */
export interface Services {
  importUpload(upload: Upload): Promise<ImportReport>
  /** Gives the Job's id as soon as it has a page. */
  playExample(): Promise<string>
}

const SERVICES_KEY = Symbol.for('trialbook.services')
const holder = globalThis as { [SERVICES_KEY]?: Services }

export function shareServices(services: Services): void {
  holder[SERVICES_KEY] = services
}

export function sharedServices(): Services {
  const services = holder[SERVICES_KEY]
  if (!services) throw new Error('Start the pages with `trialbook serve`, not with `next`.')
  return services
}
