import { test as base, expect } from '@playwright/test'
import type { Settings } from '@/lib/system/settings'
import { type CliServer, runCli, startCliServer } from '@/test/cli'
import { createTestDatabase } from '@/test/database'

export interface Trialbook extends CliServer {
  settings: Settings
  /** Runs a command against the server's home, expects it to succeed, and gives its standard output. */
  cli(...args: string[]): Promise<string>
}

interface Fixtures {
  /** What starts the server: `test.use({ serverCommand: 'demo' })`. */
  serverCommand: 'serve' | 'demo' | 'serve --evals examples'
  /** Console errors that the test brings about on purpose, such as a 404. */
  expectedConsoleErrors: RegExp | null
  trialbook: Trialbook
}

/** Each test has its own server and empty home, `page.goto('/jobs')` goes there, and a console error fails it. */
export const test = base.extend<Fixtures>({
  serverCommand: ['serve', { option: true }],
  expectedConsoleErrors: [null, { option: true }],

  async trialbook({ serverCommand }, provide) {
    const { settings, cleanUp } = await createTestDatabase()
    async function cli(...args: string[]): Promise<string> {
      const { status, stdout, stderr } = await runCli(settings, args)
      expect(status, `trialbook ${args.join(' ')}\n${stderr}`).toBe(0)
      return stdout
    }
    try {
      const server = await startCliServer(settings, serverCommand.split(' '))
      await provide({ ...server, settings, cli })
      await server.stop()
    } finally {
      await cleanUp()
    }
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
