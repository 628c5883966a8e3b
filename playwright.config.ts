import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/setup/browser.mjs'

export default defineConfig({
  testDir: 'e2e',
  forbidOnly: Boolean(process.env.CI),
  // Each worker has a server, a database and a browser of its own.
  workers: 2,
  // Time limits only catch hangs: they leave room for a busy two-core machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    trace: 'retain-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
})
