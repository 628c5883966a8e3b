/** Takes the screenshots in docs/images from a fresh demo. Run `npm run prepare` first. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from '@playwright/test'
import { findChromium } from './setup/browser.mjs'

const DEMO_TIMEOUT_MS = 180_000
/** For what a page loads after its first paint, such as a Trial's diagnostics. */
const SETTLE_MS = 1_500

/** @type {(output: import('node:stream').Readable) => Promise<string>} */
async function readAddress(output) {
  for await (const line of createInterface(output)) {
    const address = /http:\S+/.exec(line)
    if (address) return address[0]
  }
  throw new Error('The demo ended before it gave its address.')
}

/** @type {(page: import('@playwright/test').Page, name: string, shown: import('@playwright/test').Locator) => Promise<void>} */
async function capture(page, name, shown) {
  await shown.first().waitFor()
  await page.mouse.move(0, 0)
  await page.waitForTimeout(SETTLE_MS)
  await page.screenshot({ path: `docs/images/${name}.png` })
}

/** @type {(page: import('@playwright/test').Page, address: string) => Promise<void>} */
async function tour(page, address) {
  const open = (path) => page.goto(address + path)
  const points = page.locator('[data-mark=point]')

  await open('/jobs')
  await page
    .getByRole('row', { name: /Awaiting review/ })
    .getByRole('link', { name: 'Wordle' })
    .click({ timeout: DEMO_TIMEOUT_MS })
  await page
    .getByRole('link', { name: /^sim-medium, .*: Failed/ })
    .first()
    .click()
  await page.getByRole('link', { name: 'Open page' }).click()
  await page.waitForURL(/\/trials\//)
  await capture(page, 'trial', page.getByRole('img', { name: /absent|present|correct/ }))

  const { items } = await (await fetch(`${address}/api/v1/jobs`)).json()
  const [first, third] = ['first-draft', 'third-draft'].map(
    (tag) => items.find(({ tags }) => tags.includes(tag)).id,
  )
  await open(`/jobs/${third}`)
  await page.getByRole('button', { name: /^Disagreements/ }).click()
  await capture(page, 'job', page.getByText('Answer key'))
  await open(`/jobs/${first}?tab=causes`)
  await capture(page, 'causes', page.getByText('By Agent'))
  await open(`/compare?job=${first}&job=${third}`)
  await capture(page, 'compare', points)
  await open('/jobs?group=eval')
  await capture(page, 'trend', page.getByText('Score over time'))

  await open('/reviews')
  await page.getByRole('row', { name: /tone/ }).getByRole('link', { name: 'Grade' }).click()
  await page.getByLabel('Your name').fill('Demo')
  await page.getByRole('button', { name: 'Continue' }).click()
  await capture(page, 'grading', page.getByRole('button', { name: 'Submit review' }))
}

const home = mkdtempSync(join(tmpdir(), 'trialbook-screenshots-'))
const demo = spawn(process.execPath, ['bin/trialbook.js', 'demo', '--port', '0'], {
  // Git finds no repository there, which keeps this checkout's branch out of the pictures.
  env: { ...process.env, TRIALBOOK_HOME: home, DATABASE_URL: '', GIT_DIR: home },
  stdio: ['ignore', 'pipe', 'inherit'],
})
const browser = await chromium.launch({ executablePath: findChromium() })
try {
  const page = await browser.newPage({ viewport: { width: 1408, height: 900 }, deviceScaleFactor: 1.5 })
  await tour(page, await readAddress(demo.stdout))
} finally {
  await browser.close()
  demo.kill()
  await once(demo, 'exit')
  rmSync(home, { recursive: true, force: true })
}
