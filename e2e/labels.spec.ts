import AxeBuilder from '@axe-core/playwright'
import { addAnnotations } from '@/lib/store/annotations/annotate'
import { composeJob } from '@/test/compose/job'
import { signAs } from './support/grading'
import { record } from './support/record'
import { expect, test } from './support/test'

test('Trials are labelled by key and by filter, and labels are checked, merged, removed and hidden from a reviewer', async ({
  page,
  trialbook,
}) => {
  const job = composeJob('Labelled', [
    { task: 'front', score: 0 },
    { task: 'back', score: 0 },
    { task: 'side', reviewed: true },
  ])
  const [front, back, side] = job.trials.map(({ id }) => id) as [string, string, string]
  await record(trialbook, job)
  await signAs(page, 'Ana')
  const author = { kind: 'model', name: 'openai/reader' } as const
  await addAnnotations(
    trialbook.store,
    job.id,
    [front, back].map((trial_id) => ({ trial_id, kind: 'label', text: 'guessed', author })),
  )
  const card = page.getByRole('region', { name: 'Labels and notes' })
  const dialog = page.getByRole('dialog')
  /** A key does nothing until the page's script has loaded. */
  async function type(key: string, text: string, save = 'Enter') {
    await expect(async () => {
      await page.keyboard.press(key)
      await expect(dialog).toBeVisible({ timeout: 1_000 })
    }).toPass()
    await page.keyboard.type(text)
    await page.keyboard.press(save)
    await expect(dialog).toBeHidden()
  }

  await page.goto(`/trials/${side}?record=1`)
  await type('a', '<b>loops</b>')
  await type('Shift+M', 'It asks twice.', 'Control+Enter')
  await expect(card).toContainText('<b>loops</b> by Ana')
  await expect(page.getByRole('article', { name: 'Record 1', exact: true })).toContainText('It asks twice.')

  await type('m', 'Not so.', 'Control+Enter')
  await card.getByRole('listitem').filter({ hasText: 'Not so.' }).getByRole('button').click()
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(card).not.toContainText('Not so.')

  await page.goto(`/jobs/${job.id}?tab=trials&label=guessed&trial=${front}`)
  await expect(card).toContainText('model-labelled by openai/reader')
  await page.keyboard.press('y')
  await expect(card).toContainText('Confirmed by Ana')
  await page.keyboard.press(']')
  await expect(card.getByRole('button', { name: 'Confirm guessed' })).toBeVisible()
  await page.keyboard.press('x')
  await expect(card).toContainText('Rejected by Ana')
  expect(
    (await new AxeBuilder({ page }).include('[aria-label="Labels and notes"]').analyze()).violations,
  ).toEqual([])

  await page.goto(`/jobs/${job.id}?tab=trials&verdict=failed`)
  await page.getByRole('button', { name: 'Label all' }).click()
  await dialog.getByLabel('Label').fill('loop')
  await dialog.getByLabel('Note').fill('By mistake.')
  await dialog.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByRole('table', { name: 'Trials' }).getByText('loop', { exact: true })).toHaveCount(2)
  await page.setViewportSize({ width: 390, height: 800 })
  await expect(page.getByRole('button', { name: 'Send to review' })).toBeVisible()
  expect(
    await page
      .getByRole('group', { name: 'Filters' })
      .evaluate((each) => each.scrollWidth - each.clientWidth),
  ).toBe(0)
  await page.setViewportSize({ width: 1280, height: 800 })

  await page.goto(`/jobs/${job.id}?tab=labels`)
  const labels = page.getByRole('table', { name: 'Labels' })
  await expect(labels).toContainText('model-labelled: checked 2, held 1')
  await expect(page.getByRole('table', { name: 'Notes' })).toContainText('It asks twice.')
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
  await page
    .getByRole('row', { name: /By mistake.*and 1 more Trial/ })
    .getByRole('button')
    .click()
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByRole('table', { name: 'Notes' }).getByRole('link')).toHaveText(['It asks twice.'])
  await page.getByRole('button', { name: 'Rename or merge <b>loops</b>' }).click()
  await dialog.getByLabel('New name').fill('Loop')
  await dialog.getByRole('button', { name: 'Merge' }).click()
  await page.getByRole('button', { name: 'Remove guessed' }).click()
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(labels.getByRole('link')).toHaveText(['loop'])
  await labels.getByRole('link').click()
  await expect(page.getByRole('group', { name: 'Filters' }).getByRole('status')).toHaveText('3 Trials')

  const answers: Promise<string>[] = []
  page.on('response', (sent) => sent.url().includes('/api/ui/') && answers.push(sent.text().catch(() => '')))
  await page.goto(`/reviews/${side}`)
  await expect(page.getByRole('article').first()).toBeVisible()
  expect([await page.content(), ...(await Promise.all(answers))].join()).not.toContain('It asks twice.')
})
