import type { Page } from '@playwright/test'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

// A poll can fall between a Job's deletion and the way back to the list.
test.use({ expectedConsoleErrors: /404/ })

async function choose(page: Page, job: string, action: string) {
  await page.getByRole('button', { name: `Actions for ${job}` }).click()
  await page.getByRole('button', { name: action, exact: true }).click()
}

test('Jobs are found, renamed, tagged, archived and deleted', async ({ page, trialbook }) => {
  const low = composeJob('Low', [{ task: 'only task', score: 0.25 }])
  await record(trialbook, low)
  await record(trialbook, composeJob('High', [{ task: 'a' }]))
  const names = page.getByRole('rowheader')

  await test.step('a new name and tags can be searched for, and the URL keeps the view', async () => {
    await page.goto('/jobs?sort=score')
    await expect(names).toHaveText([/High/, /Low/])
    await page.getByRole('button', { name: /^Score/ }).click()
    await expect(names).toHaveText([/Low/, /High/])
    await choose(page, 'Low', 'Rename')
    await expect(page.getByRole('textbox', { name: 'Name' })).toBeFocused()
    await page.keyboard.type('25%')
    await page.keyboard.press('Enter')
    await choose(page, '25%', 'Edit tags')
    await page.getByLabel('Add tags').fill('nightly, baseline')
    await page.getByRole('button', { name: 'Save' }).click()
    await expect(page.getByRole('dialog')).toBeHidden()
    await page.getByRole('searchbox').pressSequentially('5%')
    await expect(page).toHaveURL(/q=5%25/)
    await page.reload()
    await expect(names).toHaveText([/25%.*nightlybaseline/])
    expect(await trialbook.cli('job', 'list')).toMatch(/25%.*nightly, baseline/)
  })

  await test.step('on a phone, status and score stay on screen', async () => {
    await page.setViewportSize({ width: 375, height: 700 })
    await expect(page.getByRole('row').getByText('Finished')).toBeInViewport({ ratio: 1 })
    await expect(page.getByText('25.0%', { exact: true })).toBeInViewport({ ratio: 1 })
  })

  await test.step('an archived Job leaves the list, and the palette still reaches it', async () => {
    await choose(page, '25%', 'Archive')
    await page.getByRole('button', { name: 'Look in the archive' }).click()
    await expect(names).toHaveText([/25%/])
    await page.keyboard.press('ControlOrMeta+k')
    await page.getByRole('combobox', { name: 'Jump to' }).fill(low.trials[0]!.id.slice(0, 10))
    await page.keyboard.press('Enter')
    await expect(page).toHaveURL(`/trials/${low.trials[0]!.id}`)
    await page.getByRole('button', { name: 'Jump to', exact: true }).click()
    await page.getByRole('option', { name: /25%.*Archived Job/ }).click()
    await expect(page).toHaveURL(`/jobs/${low.id}`)
  })

  await test.step('the palette leads to a search of every Job, and that to the Trial', async () => {
    const { id, task } = low.trials[0]!
    await page.keyboard.press('ControlOrMeta+k')
    await page.getByRole('combobox', { name: 'Jump to' }).fill(`DO ${task}.`)
    await page.getByRole('option', { name: /Search for/ }).click()
    await expect(page.getByRole('main').getByRole('status')).toContainText('Searched every Job')
    await page
      .getByRole('region', { name: /25%/ })
      .getByRole('link', { name: /^The Task/ })
      .click()
    await expect(page).toHaveURL(new RegExp(`/trials/${id}`))
    await page.goto(`/jobs/${low.id}`)
  })

  await test.step('deleting asks first', async () => {
    await choose(page, '25%', 'Delete')
    await expect(page.getByRole('dialog')).toContainText('1 Trial')
    await page.getByRole('button', { name: 'Delete Job' }).click()
    await expect(names).toHaveText([/High/])
    expect(await trialbook.cli('job', 'list', '--archived')).toContain('No Job is archived')
  })
})

test.describe(() => {
  // The example goes on writing after the test, so no other test can have this server.
  test.use({ ownServer: 'serve' })

  test('the empty list plays the example, and again once that is deleted', async ({ page, trialbook }) => {
    const deleted = composeJob('demo', [{ task: 'a' }])
    await record(trialbook, deleted)
    await page.goto('/jobs')
    await choose(page, 'demo', 'Delete')
    await page.getByRole('button', { name: 'Delete Job' }).click()
    await expect(page.getByText('npx trialbook init')).toBeVisible()

    await page.getByRole('button', { name: 'Play the example' }).click()
    await expect(page.getByRole('heading', { name: 'Wordle', level: 1 })).toBeVisible({ timeout: 60_000 })
    await choose(page, 'Wordle', 'Delete')
    await expect(page.getByRole('dialog')).toContainText('It is being run')
    await expect(page.getByRole('button', { name: 'Delete Job' })).toBeDisabled()
  })
})

test('New Job, on a server without evals, gives the command that adds them', async ({ page }) => {
  await page.goto('/jobs/new')
  await expect(page.getByText('npx trialbook serve --evals DIR')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Start Job' })).toHaveCount(0)
})

test('runs of one eval show their trend, and the older of two is the baseline', async ({
  page,
  trialbook,
}) => {
  for (const [day, score] of [1, 1, 0.5, 1, 0].entries()) {
    const [tasks, isPartial] = [day === 0 ? 6 : 8, day === 2]
    const trials = Array.from({ length: tasks }, (_, index) => ({
      task: `t${index}`,
      score,
      unstarted: isPartial && index > 0,
    }))
    const composed = composeJob(`run ${day}`, trials, isPartial ? 'interrupted' : 'completed')
    const git = { commit: String(day).repeat(40), branch: 'main', dirty: false }
    Object.assign(composed.job, { name: 'nightly', git, created_at: `2026-03-0${day + 1}T12:00:00Z` })
    composed.job.benchmark.name = 'support'
    await record(trialbook, composed)
  }
  await page.goto('/jobs')
  await page.getByRole('button', { name: 'By eval' }).click()
  const trend = page.getByRole('region', { name: 'support: Score over time' })
  await expect(trend.locator('[data-mark=point]')).toHaveCount(5)
  await expect(trend.locator('[data-mark=label]')).toHaveText(['partial'])
  await expect(trend.getByText('Tasks changed')).toBeVisible()

  await page.getByRole('button', { name: 'Date' }).click()
  await page.getByLabel('From', { exact: true }).fill('2026-03-04')
  await expect(page).toHaveURL(/since=/)
  await page.reload()
  await expect(trend.locator('[data-mark=point]')).toHaveCount(2)

  await page.getByRole('link', { name: '2 Jobs', exact: true }).click()
  for (const row of [0, 1]) await page.getByRole('checkbox', { name: 'Compare nightly' }).nth(row).check()
  await page.getByRole('link', { name: 'Compare 2 Jobs' }).click()
  await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText(
    'Worseagent (Mar 5, 4444444) is worse than agent (Mar 4, 3333333)',
  )
  await page.getByRole('link', { name: 'Side by side: t0' }).click()
  await expect(page.getByRole('region', { name: 'Trial A' })).toContainText('nightly, Mar 4, 3333333')
})
