import type { Route } from '@playwright/test'
import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'
import { RENEW_EVERY_MS } from '@/lib/domain/reviews/lease'
import { composeQueue, press, shownTask, signAs } from './support/grading'
import { record } from './support/record'
import { expect, test } from './support/test'

test('two reviewers at once never get the same Trial, and leaving frees one', async ({
  page,
  browser,
  trialbook,
}) => {
  const job = composeQueue(6)
  await record(trialbook, job)
  const rival = await browser.newPage({ baseURL: trialbook.url })
  await Promise.all([signAs(page, 'first'), signAs(rival, 'second')])
  await Promise.all([page.goto('/reviews/next'), rival.goto('/reviews/next')])
  expect(await shownTask(page)).not.toBe(await shownTask(rival))

  const left = page.url()
  await page.getByRole('main').getByRole('link', { name: 'Reviews' }).click()
  await expect(page.getByRole('row', { name: /essays/ })).toContainText('second')
  await expect(page.getByRole('row', { name: /essays/ })).not.toContainText('first')
  await page.goBack()
  await shownTask(page)
  await expect(page).toHaveURL(left)

  for (let round = 0; round < 2; round++) {
    await Promise.all(
      [page, rival].map(async (tab) => {
        const task = await shownTask(tab)
        await press(tab, '4', 'Enter')
        await shownTask(tab, task)
      }),
    )
  }
  expect(await shownTask(page)).not.toBe(await shownTask(rival))
  await Promise.all([page, rival].map((tab) => press(tab, '4', 'Enter')))
  for (const tab of [page, rival])
    await expect(tab.getByText(/You gave 3 grades|Others have the rest/)).toBeVisible()
  expect(JSON.parse(await trialbook.cli('job', 'show', job.id, '--json')).status).toBe('succeeded')
  await rival.close()
})

test.describe('a grade that is not saved', () => {
  test.use({ expectedConsoleErrors: /409 \(Conflict\)|ERR_FAILED/ })

  test('is flagged with its text, and can be sent again', async ({ page, trialbook }) => {
    await record(trialbook, composeQueue(2))
    await signAs(page, 'first')
    await page.goto('/reviews/next')
    const task = await shownTask(page)
    await page.route('**/submitReview', (route) => route.abort(), { times: 1 })
    await page.keyboard.type('3fKept.')
    await press(page, 'Control+Enter')
    const next = await shownTask(page, task)
    await expect(page.getByText(`Your grade of ${task} was not saved`)).toBeVisible()
    await expect(page.getByText('0 of 2 graded')).toBeVisible()

    await press(page, '5', 'r')
    await expect(page.getByText('The server did not confirm the review')).toBeVisible()
    await expect(page.getByLabel('Feedback')).toHaveValue('Kept.')
    await expect(page.getByRole('radio', { name: '3' })).toBeChecked()
    await press(page, 'Enter')
    expect(await shownTask(page, task)).toBe(next)
    await expect(page.getByRole('radio', { name: '5' })).toBeChecked()
    await press(page, 'Enter')
    await expect(page.getByText('You gave 2 grades.')).toBeVisible()
  })

  test('is flagged on the pages that the reviewer goes on to', async ({ page, trialbook }) => {
    await record(trialbook, composeQueue(2))
    await signAs(page, 'first')
    await page.goto('/reviews/next')
    const task = await shownTask(page)
    const sent = new Promise<Route>((resolve) => void page.route('**/submitReview', resolve, { times: 1 }))
    const notice = page.getByText(`Your grade of ${task} was not saved`)
    async function leave() {
      await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Jobs' }).click()
      await expect(page.getByRole('heading', { name: 'Jobs' })).toBeVisible()
    }
    async function comeBack() {
      await expect(notice).toBeVisible()
      await page.getByRole('link', { name: 'Return to it' }).click()
      expect(await shownTask(page)).toBe(task)
      await expect(page.getByRole('radio', { name: '3' })).toBeChecked()
    }

    await press(page, '3', 'Enter')
    await leave()
    await (await sent).abort()
    await comeBack()
    await leave()
    await comeBack()
    await press(page, 'Enter')
    await expect(page.getByText('Review saved.')).toBeVisible()
    await leave()
    await expect(notice).toHaveCount(0)
  })

  test('says who took the Trial after its lease was lost, and keeps the text', async ({
    page,
    trialbook,
  }) => {
    const job = composeQueue(1)
    await record(trialbook, job)
    await signAs(page, 'late')
    await page.clock.install()
    await page.goto('/reviews/next')
    await shownTask(page)
    await page.keyboard.type('3fFrom late.')

    const slot = { trial_id: job.trials[0]!.id, verifier_name: 'person' }
    const as = (name: string) => ({ cookie: `${REVIEWER_COOKIE}=${name}` })
    const post = (path: string, data: object, headers: Record<string, string>) =>
      fetch(`${trialbook.url}/api/ui/${path}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(data),
      })
    expect(
      (await post('releaseClaims', { slots: [slot] }, { ...as('late'), origin: 'https://example.com' }))
        .status,
    ).toBe(403)
    await post('releaseClaims', { slots: [slot] }, as('late'))
    await post('claimReviews', { skipped: [] }, as('early'))
    await page.clock.fastForward(RENEW_EVERY_MS)
    await expect(page.getByText('being graded by early')).toBeVisible()
    await expect(page.getByRole('button', { name: 'Submit review' })).toHaveCount(0)

    await post('releaseClaims', { slots: [slot] }, as('early'))
    await page.clock.fastForward(RENEW_EVERY_MS)
    await expect(page.getByRole('button', { name: 'Submit review' })).toBeVisible()
    await post('releaseClaims', { slots: [slot] }, as('late'))
    await post('submitReview', { ...slot, scores: { quality: 1 }, feedback: '' }, as('early'))
    await press(page, 'Control+Enter')
    await expect(page.getByText('already graded by early')).toBeVisible()
    await expect(page.getByLabel('Feedback')).toHaveValue('From late.')

    page.on('dialog', (dialog) => dialog.accept())
    await page.reload()
    await expect(page.getByRole('heading', { name: 'Nothing here for you to grade' })).toBeVisible()
    await expect(page.getByText('From late.')).toBeVisible()
  })
})
