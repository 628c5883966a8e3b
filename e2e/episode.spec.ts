import type { Page } from '@playwright/test'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { recordAll } from '@/lib/domain/recorder'
import { startCliServer } from '@/test/cli'
import { composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { record, recordInFolder } from './support/record'
import { expect, test, type Trialbook } from './support/test'

const recordOn = (page: Page, sequence: number) =>
  page.getByRole('article', { name: `Record ${sequence}`, exact: true })
const outlineOn = (page: Page) => page.getByRole('navigation', { name: 'Turns' })
const drawnOn = (page: Page) =>
  page.getByRole('article', { name: /^Record/ }).evaluateAll((rows) => rows.map((row) => row.ariaLabel))

async function expectFocused(page: Page, sequence: number) {
  await expect(recordOn(page, sequence)).toHaveAttribute('aria-current')
  await expect(recordOn(page, sequence)).toBeInViewport()
}

async function recorded(trialbook: Trialbook, records: EpisodeRecord[]) {
  const job = composeEpisode('episode', records)
  await record(trialbook, job)
  return `/trials/${job.key.trial_id}`
}

test('a Trial opens at its top, however far the page before was scrolled', async ({ page, trialbook }) => {
  const job = composeEpisode('episode', stepsUpTo(50))
  await record(trialbook, job)
  await page.goto(`/jobs/${job.id}?tab=trials`)
  await page.waitForLoadState('networkidle')
  // As far down as in a long list, which is further than the timeline starts.
  await page.addStyleTag({ content: 'table[aria-label=Trials] { margin-top: 2000px }' })
  await page.getByRole('table', { name: 'Trials' }).getByRole('link').click()
  await page.getByRole('link', { name: 'Open page' }).click()
  await page.waitForURL(/\/trials\//)
  await expect(recordOn(page, 1)).toBeInViewport()
  expect(await page.evaluate(() => window.scrollY)).toBe(0)
})

test('keys, the outline and find move through an episode', async ({ page, context, trialbook }) => {
  const records = stepsUpTo(300)
    .with(2, stepAt(3, { reward: 0.5, info: { spare: 'under the mat' } }))
    .with(119, stepAt(120, { error: 'The door is locked.' }))
    .with(149, stepAt(150, { observation: 'A KEY (brass) lies here.' }))
    .with(249, stepAt(250, { observation: `${'dust\n'.repeat(9_000)}Under it, a key (brass).` }))
  const path = await recorded(trialbook, records)
  await page.goto(path)

  await test.step('by turn and by record', async () => {
    await outlineOn(page).getByRole('button', { name: 'Turn 3, look, reward +0.5' }).click()
    await expectFocused(page, 3)
    for (const key of 'jjjk') await page.keyboard.press(key)
    await expectFocused(page, 5)
    await page.keyboard.type('t200\n')
    await expectFocused(page, 200)
    await expect(outlineOn(page).locator('[aria-current]')).toHaveAccessibleName('Turn 200, look')
    await page.keyboard.type('t999\n')
    await expect(page.getByText('There is no turn 999.')).toBeVisible()
  })

  await test.step('to an error, and a link to it', async () => {
    await page.keyboard.press('e')
    await expectFocused(page, 120)
    await expect(outlineOn(page).getByRole('button', { name: 'Turn 120, look, error' })).toBeInViewport()
    await context.grantPermissions(['clipboard-read', 'clipboard-write'])
    await page.keyboard.press('c')
    await expect(page.getByText('Copied a link to record 120.')).toBeVisible()
    await page.goto(await page.evaluate(() => navigator.clipboard.readText()))
    await expectFocused(page, 120)
  })

  await test.step('by the strip, whose bar leads to its error', async () => {
    const strip = page.getByRole('slider', { name: 'Errors by turn' })
    await expect(strip).toHaveAttribute('aria-valuetext', 'Turns 118 to 120 · 1 error')
    await strip.press('ArrowLeft')
    await expectFocused(page, 115)
    const { width, height } = (await strip.boundingBox())!
    await strip.click({ position: { x: width * 0.395, y: height / 2 } })
    await expectFocused(page, 120)
  })

  await test.step('to a text, though it lies past the cut', async () => {
    await page.keyboard.type('/key (brass)')
    await expectFocused(page, 150)
    await expect(page.getByRole('search', { name: 'Episode' })).toContainText('1 of 2')
    await expect.poll(() => page.evaluate(() => CSS.highlights.get('found')?.size)).toBe(2)
    await page.keyboard.press('Enter')
    await expectFocused(page, 250)
    await expect(page.getByText('Under it, a key (brass).')).toBeInViewport()
    await page.goto(`${path}?find=under the mat`)
    await expectFocused(page, 3)
    await page.goto(`${path}?find=LOCKED`)
    await expectFocused(page, 120)
  })

  await test.step('the outline follows a reader who scrolls', async () => {
    await page.mouse.move(600, 500)
    await page.mouse.wheel(0, -100_000)
    await expect(outlineOn(page).locator('[aria-current]')).toHaveAccessibleName('Turn 1, look')
    await page.keyboard.press('?')
    await expect(page.getByRole('group', { name: 'Keys' })).toContainText('Next error')
  })

  await test.step('on a phone', async () => {
    await page.setViewportSize({ width: 390, height: 800 })
    await page.goto(`${path}?record=100`)
    await expectFocused(page, 100)
    await page.getByRole('button', { name: 'Outline' }).click()
    await outlineOn(page).getByRole('button', { name: 'Turn 99, look' }).click()
    await expectFocused(page, 99)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
    await expect(page.getByRole('heading', { level: 1 })).not.toBeInViewport()
  })
})

test('100,000 records and a 10 MB observation take under 1,500 elements', async ({ page, trialbook }) => {
  const large = stepAt(2, { observation: 'A line of output.\n'.repeat(560_000) })
  await page.goto(await recorded(trialbook, stepsUpTo(100_000).with(1, large)))
  await expect(recordOn(page, 2)).toContainText('A line of output.')
  await expect(outlineOn(page).getByRole('button', { name: 'Turn 1, look' })).toBeVisible()
  expect(await page.locator('*').count()).toBeLessThan(1_500)

  await page.keyboard.press('G')
  await expect(recordOn(page, 100_000)).toBeInViewport({ ratio: 1 })
  await expect(outlineOn(page).getByRole('button', { name: 'Turn 100,000, look' })).toBeInViewport()
  expect(await page.locator('*').count()).toBeLessThan(1_500)
})

test.describe('a live episode', () => {
  test.use({ ownServer: 'serve', expectedConsoleErrors: /net::ERR_/ })

  test('has no gap or repeat after a lost connection or a restarted server', async ({ page, trialbook }) => {
    const { id, key, steps } = composeEpisode('live', stepsUpTo(2))
    const started = steps.findIndex(({ type }) => type === 'append_records') + 1
    const recorder = await recordInFolder(trialbook, { id, steps: steps.slice(0, started) })
    const append = (from: number, to: number) =>
      recordAll(recorder, [
        { type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null },
        { type: 'append_records', ...key, records: stepsUpTo(to).slice(from - 1) },
      ])
    const namesUpTo = (count: number) => stepsUpTo(count).map(({ sequence }) => `Record ${sequence}`)
    await page.setViewportSize({ width: 1280, height: 1600 })
    await page.goto(`/trials/${key.trial_id}`)
    await expect(recordOn(page, 2)).toBeVisible()

    // The page hears of new records, and loses the connection before it can read them.
    await page.route('**/records?*', (route) => route.abort())
    await append(3, 4)
    await expect(page.getByText('Record 4 could not be read.')).toBeVisible()
    expect(await drawnOn(page)).toEqual(namesUpTo(2))
    await page.unrouteAll()
    await expect.poll(() => drawnOn(page)).toEqual(namesUpTo(4))

    await trialbook.stop()
    await append(5, 7)
    await page.waitForEvent('requestfailed')
    const restarted = await startCliServer(trialbook.settings, 'serve', new URL(trialbook.url).port)
    try {
      await expect.poll(() => drawnOn(page)).toEqual(namesUpTo(7))
      await append(8, 90)
      await expect(recordOn(page, 90)).toBeInViewport()

      await page.keyboard.type('t40\n')
      await expectFocused(page, 40)
      await page.mouse.move(600, 500)
      await page.mouse.wheel(0, -100)
      await expect(page.getByLabel('Jump to turn')).toHaveAttribute('placeholder', '40')
      await expect(recordOn(page, 39)).toBeInViewport({ ratio: 1 })
      await append(91, 130)
      await expect(page.getByText('of 130')).toBeVisible()
      await expect(recordOn(page, 39)).toBeInViewport({ ratio: 1 })
    } finally {
      await page.close()
      await restarted.stop()
    }
  })
})
