import type { JobReport } from '@/lib/results/schemas/job'
import { startCliServer } from '@/test/cli'
import { expect, test } from './support/test'

test.use({ ownServer: 'demo' })

test('the demo leads from the Jobs list to a Trial, a grade and a comparison', async ({
  page,
  trialbook,
}) => {
  const listJobs = async () => JSON.parse(await trialbook.cli('job', 'list', '--json')).items
  const showJob = async (): Promise<JobReport> =>
    JSON.parse(await trialbook.cli('job', 'show', (await listJobs())[0].id, '--json'))

  await test.step('the Job appears and finishes without a reload', async () => {
    await page.goto('/')
    const row = page.getByRole('row', { name: /Wordle/ })
    await expect(row).toContainText('Running', { timeout: 90_000 })
    await row.getByRole('link', { name: 'Wordle' }).click()
    await expect(page.getByRole('table', { name: 'Leaderboard' }).getByText('simulated')).toHaveCount(3)
    // The first tab goes by the Trials that had ended when the page opened.
    await page.getByRole('button', { name: 'Tasks', exact: true }).click()
    await expect(page.getByRole('main').locator('header').first()).toContainText('Awaiting review', {
      timeout: 150_000,
    })
    for (const mark of ['Passed', 'Failed', 'Awaiting review', 'Retried', 'Cut short']) {
      await expect(page.getByRole('list', { name: 'Legend' })).toContainText(mark)
    }
  })

  await test.step('a retried Trial shows both executions and its board', async () => {
    await page.getByRole('button', { name: 'Trials', exact: true }).click()
    await page.getByRole('button', { name: 'Retried' }).click()
    await page
      .getByRole('row', { name: /Retried 1 time/ })
      .first()
      .getByRole('link')
      .click()
    await page.getByRole('link', { name: 'Open page' }).click()
    await expect(page.getByRole('button', { name: /First try.*Provider error/ })).toBeVisible()
    await expect(page.getByRole('button', { name: /Retry 1.*counted/ })).toHaveAttribute('aria-current')
    await expect(page.getByRole('img', { name: /absent|present|correct/ }).first()).toBeVisible()
    await expect(page.getByRole('article').getByText('display only').first()).toBeVisible()
  })

  const before = await showJob()
  expect(before.trials.map((trial) => trial.stop_reason)).toContain('max_turns')

  await test.step('a grade finishes its Trial', async () => {
    await page
      .getByRole('navigation', { name: 'Main' })
      .getByRole('link', { name: /Reviews/ })
      .click()
    await expect(page.getByRole('row', { name: /tone of simulated replies/ })).toContainText('0 of 12')
    await page.getByRole('link', { name: 'Start grading' }).click()
    await page.getByLabel('Your name').fill('Tester')
    await page.getByRole('button', { name: 'Continue' }).click()
    await page.getByRole('radio').first().check()
    await page.getByRole('button', { name: 'Submit review' }).click()
    await expect(page.getByText('Review saved.')).toBeVisible()
  })

  const after = await showJob()
  const graded = after.trials.filter((trial, index) => trial.status !== before.trials[index]!.status)
  expect(graded).toMatchObject([{ status: 'succeeded', outcome: 'scored' }])
  const scoreIn = (job: JobReport) => job.agents.find(({ name }) => name === graded[0]!.agent)!.score!
  expect(scoreIn(after)).not.toBe(scoreIn(before))

  await test.step('the comparison has the new score', async () => {
    await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Jobs' }).click()
    await page.getByRole('checkbox', { name: 'Compare Wordle' }).check()
    await page.getByRole('link', { name: 'Compare 1 Job' }).click()
    await expect(
      page.getByRole('region', { name: 'Score', exact: true }).locator('[data-mark=point]'),
    ).toHaveCount(4)
    const row = page
      .getByRole('region', { name: 'Score', exact: true })
      .getByRole('link', { name: graded[0]!.agent })
    await expect(row).toContainText(`${(scoreIn(after) * 100).toFixed(1)}%`)
  })

  await test.step('the drafts of a prompt make a trend', async () => {
    await page.goto('/jobs?group=eval')
    await expect(page.getByRole('main')).toContainText('Ticket triage')
    await expect(page.getByRole('main')).toContainText('triage/sim-medium')
  })

  await test.step('a second demo adds no Job', async () => {
    const again = await startCliServer(trialbook.settings, 'demo')
    await again.stop()
    expect(await listJobs()).toHaveLength(4)
  })

  await test.step('the other examples are on offer', async () => {
    await page.goto('/jobs/new')
    await page.getByLabel('Eval').selectOption('support/support.eval.ts')
    await expect(page.getByRole('region', { name: 'Agents' })).toContainText('simulated')
  })

  await test.step("the demo's Job keeps its code, so a terminal can rerun its Trials", async () => {
    const { id, task } = after.trials.find(({ agent }) => agent === 'solver')!
    const rerun = JSON.parse(await trialbook.cli('trial', 'rerun', id, '--json'))
    expect(rerun.trials).toMatchObject([{ agent: 'solver', task }])
  })
})
