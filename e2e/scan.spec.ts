import AxeBuilder from '@axe-core/playwright'
import { recordAll } from '@/lib/domain/recorder'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { composeJob } from '@/test/compose/job'
import { expect, test } from './support/test'

test.use({ ownServer: 'serve --scan-model simulated/scanner' })

test('a filter is scanned by a question through a cap, and the failures by their kind', async ({
  page,
  trialbook,
}) => {
  const texts = ['I apologise for that.', 'It is done.']
  const trials = Array.from({ length: 24 }, (_, index) => ({
    task: `t${index}`,
    score: 0,
    text: texts[index % 2],
  }))
  const job = composeJob('desk', [...trials, { task: 'passes', text: texts[0] }])
  await recordAll(createStoreRecorder(trialbook.store, job.id), job.steps)
  const dialog = page.getByRole('dialog')
  const openDialog = () => page.getByRole('button', { name: 'Scan', exact: true }).click()

  await page.goto(`/jobs/${job.id}?tab=trials&verdict=failed`)
  await openDialog()
  await dialog.getByLabel('Ask a question').check()
  await dialog.getByRole('textbox', { name: 'Question' }).fill('Did it apologise?')
  await dialog.getByLabel('Label for a yes').fill('sorry')
  await dialog.getByLabel('Spend cap').fill('0.00001')
  await expect(dialog.getByRole('status')).toContainText('made-up prices')
  await dialog.getByRole('button', { name: 'Scan 24 Trials' }).click()

  const asked = page.getByRole('region', { name: 'Scan: Did it apologise?' })
  await expect(asked).toContainText('spend cap', { timeout: 30_000 })
  await expect(asked).toContainText('not reached')
  await asked.getByRole('button', { name: 'Resume scan' }).click()
  await dialog.getByLabel('Spend cap').fill('')
  await dialog.getByRole('button', { name: 'Resume' }).click()
  await expect(asked).toContainText('Of 24 Trials (verdict: failed): 12 yes, 12 no.', { timeout: 30_000 })
  await expect(asked.getByText('simulated', { exact: true })).toBeVisible()

  await openDialog()
  await expect(dialog.getByRole('status')).toContainText('leaving out 1 that passed')
  await dialog.getByRole('button', { name: 'Scan 24 Trials' }).click()
  const kinds = page.getByRole('region', { name: 'Scan: Kinds of failure' })
  await expect(kinds).toContainText('24 assigned to a kind', { timeout: 30_000 })
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])

  await asked.getByRole('link', { name: 'sorry', exact: true }).click()
  await expect(page.getByRole('table', { name: 'Trials' }).getByRole('row')).toHaveCount(1 + 12)

  // The third is rejected, and leaves the list. The keys stay on its label, and the next is the fourth.
  const panel = page.getByRole('complementary', { name: 'Trial' })
  await page.getByRole('table', { name: 'Trials' }).locator(`[data-trial="${job.trials[4].id}"]`).click()
  await expect(panel.getByRole('region', { name: 'Labels and notes' })).toContainText('(simulated)')
  await page.keyboard.press('x')
  await expect(panel).toContainText('Not among the rows shown')
  await expect(panel.getByRole('button', { name: 'Confirm sorry' })).toHaveAttribute('aria-keyshortcuts', 'y')
  await page.keyboard.press('j')
  await expect(page).toHaveURL(new RegExp(job.trials[6].id))
  await page.goto(`/jobs/${job.id}?tab=causes`)
  await expect(asked.getByRole('row', { name: /^sorry/ })).toContainText(/11\s*0 of 1 held/)
})
