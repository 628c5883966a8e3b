import { rmSync } from 'node:fs'
import { expect } from '@playwright/test'
import { deletedJobs, jobs, rubrics } from '@/db/schema'
import type { Store } from '@/lib/store/store'
import { jobsDirectory, type Settings } from '@/lib/system/settings'
import { type CliServer, runCli, startCliServer } from '@/test/cli'
import { createTestStore } from '@/test/store'
import { test as base } from './hydration'

export interface Trialbook extends CliServer {
  settings: Settings
  store: Store
  /** Runs a command against the server's home, expects it to succeed, and gives its standard output. */
  cli(...args: string[]): Promise<string>
}

interface Fixtures {
  /** For a test that needs a server of its own, what starts it: `test.use({ ownServer: 'demo' })`. */
  ownServer: 'serve' | 'demo' | 'serve --evals examples' | 'serve --scan-model simulated/scanner' | null
  /** Console errors that the test brings about on purpose, such as a 404. */
  expectedConsoleErrors: RegExp | null
  trialbook: Trialbook
}

async function withServer(command: string, provide: (trialbook: Trialbook) => Promise<void>) {
  const { store, settings, cleanUp } = await createTestStore()
  async function cli(...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await runCli(settings, args)
    expect(status, `trialbook ${args.join(' ')}\n${stderr}`).toBe(0)
    return stdout
  }
  try {
    const server = await startCliServer(settings, command.split(' '))
    await provide({ ...server, settings, store, cli })
    await server.stop()
  } finally {
    await cleanUp()
  }
}

async function empty({ settings, store }: Trialbook) {
  rmSync(jobsDirectory(settings.home), { recursive: true, force: true })
  for (const table of [jobs, deletedJobs, rubrics]) await store.db.delete(table)
}

/** Each test starts on a server with no Jobs, `page.goto('/jobs')` goes there, and a console error fails it. */
export const test = base.extend<Fixtures, { sharedServer: Trialbook }>({
  ownServer: [null, { option: true }],
  expectedConsoleErrors: [null, { option: true }],

  sharedServer: [({}, provide) => withServer('serve', provide), { scope: 'worker' }],

  async trialbook({ ownServer, sharedServer }, provide) {
    if (ownServer) return withServer(ownServer, provide)
    await empty(sharedServer)
    await provide(sharedServer)
  },

  baseURL: ({ trialbook }, provide) => provide(trialbook.url),

  async context({ context, expectedConsoleErrors }, provide) {
    const errors: string[] = []
    context.on('weberror', (error) => errors.push(String(error.error())))
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`)
    })
    await provide(context)
    const unexpected = errors.filter((error) => !expectedConsoleErrors?.test(error))
    expect(unexpected, 'errors in the browser console').toEqual([])
  },
})

export { expect }
