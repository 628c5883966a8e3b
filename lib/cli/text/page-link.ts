import { DEFAULT_PORT, findServer } from '@/lib/system/server-address'
import { readSettings } from '@/lib/system/settings'

/** Where a page is served, or would be. `site` is the hosted project's address, for one of its pages. */
export function pageUrl(path: string, site: string | null = null): string {
  const server = site ?? findServer(readSettings().home)
  return `${server ?? `http://127.0.0.1:${Number(process.env.PORT) || DEFAULT_PORT}`}${path}`
}

/** A line that leads to one of the pages, and says how to serve it if nothing does. */
export function pageLink(path: string, site: string | null = null): string {
  const action = (site ?? findServer(readSettings().home)) ? 'Open' : 'Run `npx trialbook serve`, then open'
  return `${action} ${pageUrl(path, site)}`
}
