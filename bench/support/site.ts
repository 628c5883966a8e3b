import { readFileSync } from 'node:fs'
import { jobCache } from '@/db/schema'
import { openStore } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { startCliServer } from '@/test/cli'
import type { Figure } from './figure'
import type { JobShape } from './made-job'
import { fetchText } from './measure'
import type { TimedPage } from './page-list'

export interface Visit {
  seconds: number
  bytes: number
}

export interface Site {
  url: string
  visit(page: TimedPage, job: JobShape, other?: JobShape): Promise<Visit>
  /** Makes the next visit to each Job as costly as the first after its end, when only its totals are counted already. */
  emptyCache(): Promise<unknown>
  peakBytes(): number
}

export async function* serving<Result>(
  settings: Settings,
  measure: (site: Site) => AsyncGenerator<Figure, Result>,
): AsyncGenerator<Figure, Result> {
  const store = await openStore(settings)
  const server = await startCliServer(settings, 'serve')
  try {
    return yield* measure({
      url: server.url,
      async visit(page, job, other = job) {
        const path = page.path(job, other)
        const start = performance.now()
        const text = await fetchText(server.url + path)
        const seconds = (performance.now() - start) / 1000
        if (!text.includes(page.shows)) throw new Error(`${path} does not show "${page.shows}".`)
        return { seconds, bytes: Buffer.byteLength(text) }
      },
      emptyCache: () => store.db.delete(jobCache).execute(),
      peakBytes: () =>
        1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))![1]),
    })
  } finally {
    await server.stop()
    await store.close()
  }
}
