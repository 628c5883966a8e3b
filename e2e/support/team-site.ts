import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { BrowserContext } from '@playwright/test'
import type { Store } from '@/lib/store/store'
import { startCliServer } from '@/test/cli'
import { deskEval } from '@/test/compose/desk-eval'
import { createTestStore } from '@/test/store'
import { createTeam, type Team } from '@/test/team'
import { writeFiles } from '@/test/temporary-folder'
import { test as base } from './hydration'

export interface TeamSite {
  url: string
  /** Holds `desk.eval.ts`. No worker plays it. */
  evals: string
  team: Team
  /** Of the first project. */
  store: Store
}

export function signIn(context: BrowserContext, { url }: TeamSite, { headers }: { headers: Headers }) {
  const cookies = headers
    .get('cookie')!
    .split('; ')
    .map((cookie) => cookie.split(/=(.*)/))
  return context.addCookies(cookies.map(([name, value]) => ({ name: name!, value: value!, url })))
}

/** One server with sign-in for all the tests that use it. Each makes its own people and projects there. */
export const test = base.extend<object, { site: TeamSite }>({
  site: [
    async ({}, provide) => {
      const evals = mkdtempSync(join(tmpdir(), 'trialbook-evals-'))
      writeFiles(evals, { 'desk.eval.ts': deskEval(evals) })
      const { store, settings, cleanUp } = await createTestStore()
      const team = await createTeam(store)
      const server = await startCliServer(settings, ['serve', '--evals', evals, '--no-worker'])
      await provide({ url: server.url, evals, team, store })
      await server.stop()
      await cleanUp()
      rmSync(evals, { recursive: true })
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, provide) => provide(site.url),
})
