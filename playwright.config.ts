import { availableParallelism } from 'node:os'
import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/setup/browser.mjs'

export default defineConfig({
  testDir: 'e2e',
  forbidOnly: Boolean(process.env.CI),
  // Each worker has a server, a database and a browser of its own, and often waits for a page to poll.
  workers: Math.min(availableParallelism() + 1, 4),
  // Time limits only catch hangs: they leave room for a busy two-core machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    // A trace is recorded whether or not it is kept, which slows every journey. Ask for one with `--trace on`.
    screenshot: 'only-on-failure',
    // Without this flag, Chromium on a machine with no GPU imitates one, at a high cost in CPU time.
    launchOptions: { executablePath: findChromium(), args: ['--disable-gpu'] },
  },
})
