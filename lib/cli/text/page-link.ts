import { DEFAULT_PORT, findServer } from '@/lib/system/server-address'
import { readSettings } from '@/lib/system/settings'

/** A line that leads to one of the pages, and says how to serve it if nothing does. */
export function pageLink(path: string): string {
  const server = findServer(readSettings().home)
  if (server) return `Open ${server}${path}`
  return `Run \`trialbook serve\`, then open http://127.0.0.1:${Number(process.env.PORT) || DEFAULT_PORT}${path}`
}
