/** Takes the README's screenshot from a fresh demo. Run `npm run prepare` first. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from '@playwright/test'
import { findChromium } from './setup/browser.mjs'

const DEMO_TIMEOUT_MS = 180_000

/** @type {(output: import('node:stream').Readable) => Promise<string>} */
async function readAddress(output) {
  for await (const line of createInterface(output)) {
    const address = /http:\S+/.exec(line)
    if (address) return address[0]
  }
  throw new Error('The demo ended before it gave its address.')
}

const home = mkdtempSync(join(tmpdir(), 'trialbook-screenshots-'))
const demo = spawn(process.execPath, ['bin/trialbook.js', 'demo', '--port', '0'], {
  env: { ...process.env, TRIALBOOK_HOME: home, DATABASE_URL: '' },
  stdio: ['ignore', 'pipe', 'inherit'],
})
const browser = await chromium.launch({ executablePath: findChromium() })
try {
  const address = await readAddress(demo.stdout)
  const page = await browser.newPage({ viewport: { width: 1280, height: 863 }, deviceScaleFactor: 1.5 })
  await page.goto(address)
  await page
    .getByRole('row', { name: /Awaiting review/ })
    .getByRole('link', { name: 'Wordle' })
    .click({ timeout: DEMO_TIMEOUT_MS })
  await page.getByRole('table', { name: 'Leaderboard' }).waitFor()
  await page.mouse.move(0, 0)
  await page.screenshot({ path: 'docs/images/job.png' })
} finally {
  await browser.close()
  demo.kill()
  await once(demo, 'exit')
  rmSync(home, { recursive: true, force: true })
}
