import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

/** Twelve Tasks, of which the first `solved` are solved and the first two are tagged easy. */
function played(
  agent: string,
  solved: number,
  more: Partial<ComposedTrial> = {},
  stem = 'task',
): ComposedTrial[] {
  return Array.from({ length: 12 }, (_, index) => ({
    agent,
    task: `${stem}-${index + 1}`,
    score: Number(index < solved),
    tags: index < 2 ? ['easy'] : [],
    ...more,
  }))
}

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })
const control = (page: Page, name: string) => page.getByRole('group', { name: 'Comparison' }).getByLabel(name)

async function exported(page: Page, format: RegExp) {
  await page.getByRole('button', { name: 'Export' }).click()
  const download = page.waitForEvent('download')
  await page.getByRole('link', { name: format }).click()
  return readFile(await (await download).path(), 'utf8')
}

test('the verdict comes first, and follows the baseline and the slice', async ({ page, trialbook }) => {
  const first = composeJob('first', played('weak', 2))
  const second = composeJob('second', played('strong', 11, { cost: 0.02, ms: 500 }))
  second.job.agents[0]!.model = 'test/larger'
  await record(trialbook, first)
  await record(trialbook, second)
  const verdicts = region(page, 'Verdicts')

  await page.goto(`/jobs/${first.id}`)
  await page.getByRole('main').getByRole('link', { name: 'Compare', exact: true }).click()
  await expect(page.getByText('A verdict needs two Agents')).toBeVisible()
  await page.getByRole('button', { name: 'Add the other run of these Tasks' }).click()
  await expect(verdicts).toContainText(/^Betterstrong is better than weak by 75 points .* 9 wins, 0 losses/)
  await expect(region(page, 'What differs')).toHaveText(/Model\s*test\/model\s+test\/larger/)
  for (const name of ['Score', 'Cost per Trial', 'Latency'])
    await expect(region(page, name)).toBeInViewport({ ratio: 1 })
  await expect(page.getByRole('link', { name: /^Side by side/ }).first()).toBeInViewport()
  await expect(page.getByRole('button', { name: /^(Reliability|Left out)/ })).toHaveCount(0)
  await page.getByRole('button', { name: 'All figures' }).click()
  await expect(region(page, 'Against weak').getByRole('cell')).toContainText(['2×', '0.5×', '0.0039'])

  await control(page, 'Baseline').selectOption('strong')
  await expect(page).toHaveURL(/baseline=/)
  await page.reload()
  await expect(verdicts).toContainText(/^Worseweak is worse than strong by 75 points/)

  await control(page, 'Task tag').selectOption('easy')
  await expect(verdicts).toContainText('0 wins, 0 losses on 2 shared Tasks')
  await control(page, 'Verifier').selectOption('person')
  await expect(page.getByRole('heading', { name: 'No Task matches' })).toBeVisible()
  await page.getByRole('button', { name: 'Show all Tasks' }).click()
  await expect(verdicts).toContainText('on 12 shared Tasks')

  await page.goto(`/compare?job=${first.id}&job=${second.id}&baseline=job_gone/strong`)
  await expect(page.getByText('is not among these Jobs')).toBeVisible()
  await expect(verdicts).toContainText('strong is better than weak')
})

test('Jobs with no pin in common get a verdict only by name, under a warning', async ({
  page,
  trialbook,
}) => {
  await record(trialbook, composeJob('old', played('a', 2)))
  await record(trialbook, composeJob('new', played('b', 11, { taskVersion: '2' })))
  await page.goto('/jobs')
  await page.getByRole('checkbox', { name: 'Compare old' }).check()
  await page.getByRole('checkbox', { name: 'Compare new' }).check()
  await page.getByRole('link', { name: 'Compare 2 Jobs' }).click()

  await expect(page.getByRole('heading', { name: 'These Jobs have no Task in common' })).toBeVisible()
  await expect(region(page, 'Verdicts')).toHaveCount(0)
  await expect(region(page, 'Score')).toHaveCount(0)
  await region(page, 'Tasks left out').getByRole('button', { name: 'Next page' }).click()
  await expect(region(page, 'Tasks left out').getByRole('rowheader')).toHaveText([/^task-11/, /^task-12/])

  await page.getByRole('button', { name: 'Match by name' }).click()
  const warning = '12 Tasks are matched by name'
  await expect(region(page, 'Verdicts')).toContainText('b is better than a')
  await expect(page.getByRole('note').first()).toContainText(warning)
  expect(await exported(page, /^Markdown/)).toContain(warning)
  const report = JSON.parse(await exported(page, /^JSON/))
  expect(report.warnings[0]).toContain(warning)
  expect(report.causes.changes).toMatchObject([{ candidate: 'b', baseline: 'a' }])
})

test('each Benchmark has its own verdict, and warns when errors decide its order', async ({
  page,
  trialbook,
}) => {
  const maths = composeJob('maths', [...played('a', 2), ...played('b', 11)])
  const cutOff = played('b', 6, {}, 'poem').map((trial) => ({
    ...trial,
    error: trial.score ? undefined : ('provider_unavailable' as const),
  }))
  const poems = composeJob('poems', [...played('a', 9, {}, 'poem'), ...cutOff])
  for (const composed of [maths, poems]) {
    composed.job.benchmark.name = composed.job.name
    await record(trialbook, composed)
  }
  await page.goto(`/compare?job=${maths.id}&job=${poems.id}&tab=figures`)

  const table = region(page, 'Agents by Benchmark')
  await expect(table.getByRole('row').last().getByRole('cell')).toHaveText([
    /^91\.7%.*Better$/,
    /^100\.0%.*Within noise$/,
  ])
  await expect(page.getByRole('columnheader', { name: 'Errors as 0' })).toHaveCount(0)

  await table.getByRole('button', { name: 'poems' }).click()
  await expect(page).toHaveURL(/benchmark=poems/)
  await expect(region(page, 'Verdicts')).toContainText("can't tell b and a apart")
  await expect(page.getByRole('note').first()).toContainText(
    'changes the order: b would go from 100.0% to 50.0%',
  )
  await expect(region(page, 'Results').getByRole('row', { name: /^b / })).toContainText(/100\.0%.*50\.0%/)
})
