import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

test.use({ expectedConsoleErrors: /422/ })

test('a sample of the filtered Trials goes to review under a rubric that is saved for reuse', async ({
  page,
  trialbook,
}) => {
  const job = composeJob(
    'letters',
    [0, 0, 0, 1, 1].map((score, index) => ({ task: `letter-${index}`, score })),
  )
  await record(trialbook, job)
  const dialog = page.getByRole('dialog', { name: 'Send to review' })
  const send = dialog.getByRole('button', { name: 'Send' })

  await page.goto(`/jobs/${job.id}?tab=trials&verdict=failed`)
  await page.getByRole('button', { name: 'Send to review' }).click()
  await expect(dialog).toContainText('The filter matches 3 Trials.')
  await dialog.getByLabel('Sample size').fill('2')
  await dialog.getByRole('textbox', { name: 'Criterion' }).fill('tone')
  await dialog.getByLabel('Highest').fill('1')
  await send.click()
  await expect(dialog.getByLabel('Rubric name')).toHaveAccessibleDescription('Give a name.')
  await expect(dialog.getByLabel('Highest')).toHaveAccessibleDescription('Must be above the lowest.')

  await dialog.getByLabel('Rubric name').fill('manners & <tact>')
  await dialog.getByLabel('Highest').fill('3')
  await send.click()
  await expect(dialog).toContainText('Sent 2 Trials to review under "manners & <tact>"')
  await dialog.getByRole('link', { name: 'Start grading' }).click()
  await page.getByLabel('Your name').fill('Ada')
  await page.getByRole('button', { name: 'Continue' }).click()
  await expect(page.getByRole('group', { name: /tone/ })).toBeVisible()
  await page.goto('/reviews')
  await expect(page.getByRole('row', { name: /manners & <tact>/ })).toContainText('0 of 2')

  await page.goto(`/jobs/${job.id}?tab=trials&verdict=passed`)
  await page.getByRole('button', { name: 'Send to review' }).click()
  await dialog.getByRole('combobox', { name: 'Rubric' }).selectOption('manners & <tact>')
  await send.click()
  await expect(dialog).toContainText('Sent 2 Trials')

  const printed = await trialbook.cli('review', 'request', job.id, '--rubric', 'manners & <tact>', '--json')
  expect(JSON.parse(printed)).toMatchObject({ already_sent: 4, trial_ids: [expect.any(String)] })
  await page.goto(`/jobs/${job.id}?tab=reviews`)
  await expect(page.getByRole('region', { name: 'Audit manners & <tact>' })).toContainText('0 of 5')
})
