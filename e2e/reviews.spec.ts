import { composeJob } from '@/test/compose-job'
import { record } from './support/record'
import { expect, test } from './support/test'

test("grading the queue asks for a name once, and moves the Job's score", async ({ page, trialbook }) => {
  const job = composeJob(
    'essays',
    ['one', 'two'].map((task) => ({ agent: 'hidden-agent', task, reviewed: true })),
  )
  await record(trialbook, job)
  const navigation = page.getByRole('navigation', { name: 'Main' })
  const submit = page.getByRole('button', { name: 'Submit review' })

  await page.goto('/reviews')
  await expect(navigation).toContainText('Reviews2')
  await expect(page.getByRole('row', { name: /essays/ })).toContainText('0 of 2')
  await page.getByRole('link', { name: 'Start grading' }).click()
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('An answer.')
  await page.getByRole('button', { name: 'Record 1 as JSON' }).click()
  await expect(page.getByRole('main')).not.toContainText(/hidden-agent|test\/model|\$0\.01/)

  await page.getByLabel('Feedback').fill('Clear <b>enough</b>.')
  await submit.click()
  await expect(page.getByRole('group', { name: /quality/ })).toContainText('needs a value from 1 to 5')
  await expect(page.getByLabel('Your name')).toHaveAccessibleDescription(/Give your name/)
  await expect(page.getByLabel('Feedback')).toHaveValue('Clear <b>enough</b>.')

  await page.getByRole('radio', { name: '5' }).check()
  await page.getByLabel('Your name').fill('Réviseur; 1')
  await submit.dblclick()
  await expect(page.getByText('Grading as Réviseur; 1.')).toBeVisible()
  await expect(page.getByLabel('Feedback')).toBeEmpty()
  await expect(navigation).toContainText('Reviews1')

  await page.getByRole('radio', { name: '1' }).check()
  await submit.click()
  await expect(page.getByRole('heading', { name: 'Nothing awaits review' })).toBeVisible()
  await expect(page.getByText('Review saved.')).toBeVisible()
  const report = JSON.parse(await trialbook.cli('job', 'show', job.id, '--json'))
  expect(report).toMatchObject({ status: 'succeeded', agents: [{ score: 0.75 }] })
})

test.describe('a review that is not saved', () => {
  test.use({ expectedConsoleErrors: /ERR_FAILED/ })

  test('says why, and keeps its text', async ({ page, context, trialbook }) => {
    const job = composeJob('contested', [{ task: 'one', reviewed: true }])
    await record(trialbook, job)
    const rival = await context.newPage()
    for (const [name, tab] of Object.entries({ late: page, early: rival })) {
      await tab.goto(`/reviews/${job.trials[0]!.id}`)
      await expect(tab.getByRole('region', { name: 'Timeline' })).toContainText('An answer.')
      await tab.getByRole('radio', { name: '3' }).check()
      await tab.getByLabel('Feedback').fill(`From ${name}.`)
      await tab.getByLabel('Your name').fill(name)
    }

    await page.route('**/reviews/trl_*', (route) => route.abort(), { times: 1 })
    await page.getByRole('button', { name: 'Submit review' }).click()
    await expect(page.getByText('The server did not confirm the review')).toBeVisible()

    await rival.getByRole('button', { name: 'Submit review' }).click()
    await expect(rival.getByText('Review saved.')).toBeVisible()
    await page.getByRole('button', { name: 'Submit review' }).click()
    await expect(page.getByText('already graded by early')).toBeVisible()
    await expect(page.getByLabel('Feedback')).toHaveValue('From late.')
    await page.reload()
    await expect(page.getByRole('heading', { name: 'Nothing here for you to grade' })).toBeVisible()
  })
})
