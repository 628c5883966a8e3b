import { readFile } from 'node:fs/promises'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

const tasks = ['t1', 't2', 't3']

test('charts keep unknown costs unranked, show their numbers and lead to their Trials', async ({
  page,
  trialbook,
}) => {
  const job = composeJob('run', [
    ...tasks.map((task) => ({ agent: 'dear', task, score: 1, cost: 0.09, ms: 4000 })),
    ...tasks.map((task, index) => ({
      agent: 'partial',
      task,
      score: 1,
      cost: [0.02, 0, null][index],
      ms: 3000,
    })),
    ...tasks.map((task) => ({ agent: 'silent', task, score: 0, cost: null, ms: 2000 })),
    { agent: 'cheap', task: 't1', score: 1, cost: 0.04, ms: 1000 },
    { agent: 'cheap', task: 't2', score: 0, cost: 0.04, ms: 1000 },
    { agent: 'cheap', task: 't3', error: 'rate_limited' },
    ...tasks.map((task) => ({ agent: 'thrifty', task, score: 0.5, cost: 0.05, ms: 1500 })),
  ])
  await record(trialbook, job)
  await page.goto(`/compare?job=${job.id}`)
  const chart = (name: string) => page.getByRole('region', { name, exact: true })
  const marks = (name: string, kind: string) => chart(name).locator(`[data-mark=${kind}]`)

  await expect(marks('Cost per Trial', 'at-least')).toHaveCount(1)
  const download = page.waitForEvent('download')
  await chart('Score').getByRole('button', { name: 'Save as an image' }).click()
  const image = await readFile(await (await download).path())
  const { width } = (await chart('Score').boundingBox())!
  expect([image.toString('latin1', 1, 4), image.readUInt32BE(16)]).toEqual([
    'PNG',
    expect.closeTo(2 * width, -1),
  ])

  await page.getByRole('button', { name: 'Against score' }).click()
  await expect(marks('Score against cost', 'label')).toHaveText([
    'dear',
    'partial (at least)',
    'cheap (2 of 3 Tasks)',
    'thrifty',
  ])
  await expect(marks('Score against cost', 'frontier')).toHaveCount(2)
  await expect(chart('Score against cost')).toContainText('Unknown, so not drawn: silent.')
  await marks('Score against cost', 'point').nth(1).hover()
  await expect(page.getByRole('tooltip')).toContainText('at least $0.0067, 1 of 3 unreported')

  await chart('Score against cost').getByRole('button', { name: 'Show as a table' }).click()
  await page.getByRole('button', { name: 'Tokens', exact: true }).click()
  const silentRow = chart('Score against tokens').getByRole('row', { name: /^silent 0\.0%.* 110 No$/ })
  // Until the router has drawn both changes, it can put the first one's address back for a moment.
  await expect(silentRow).toBeVisible()
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)))
  await expect(page).toHaveURL(/spend=tokens/)
  await page.reload()
  await expect(silentRow).toBeVisible()

  await page.getByRole('button', { name: 'Reliability' }).click()
  await expect(chart('pass@k')).toHaveCount(0)
  await marks('Outcomes', 'span').and(page.locator('[data-href*=infrastructure]')).click()
  await expect(page).toHaveURL(/agent=cheap&outcome=infrastructure_error/)
  await expect(page.getByRole('group', { name: 'Filters' }).getByRole('status')).toHaveText('1 Trial')
  await page.goBack()

  await marks('Score against latency', 'point').first().click()
  await expect(page).toHaveURL(/agent=dear&sort=-latency/)
  await page.goBack()

  await page.getByRole('button', { name: 'All figures' }).click()
  await chart('Difference from the baseline')
    .getByRole('link', { name: /^silent/ })
    .press('Enter')
  await expect(page).toHaveURL(/pair=job_\w+(%2F|\/)silent#differences/)
})

test('twelve long names fit a phone, each with one colour of its own', async ({ page, trialbook }) => {
  const agents = Array.from(
    { length: 12 },
    (_, index) => `vendor-model-2025-05-14-extended-thinking-${index}k`,
  )
  const job = composeJob(
    'twelve',
    agents.flatMap((agent, index) =>
      tasks.map((task) => ({ agent, task, score: index / 12, cost: 0.01 * (index + 1), ms: 1000 })),
    ),
  )
  await record(trialbook, job)
  await page.setViewportSize({ width: 390, height: 844 })
  await page.goto(`/compare?job=${job.id}`)
  const chart = (name: string) => page.getByRole('region', { name, exact: true })
  async function colours(name: string) {
    const marks = chart(name).locator('[data-mark=point] path')
    await expect(marks).toHaveCount(12)
    return marks.evaluateAll((paths) => paths.map((path) => getComputedStyle(path).fill))
  }

  const inRows = await colours('Score')
  expect(new Set(inRows).size).toBe(12)
  await page.getByRole('button', { name: 'Against score' }).click()
  expect(await colours('Score against cost')).toEqual(inRows)
  await expect(chart('Score against cost').getByRole('group', { name: 'Legend' })).toBeVisible()
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
})
