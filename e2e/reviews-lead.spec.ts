import { requestAudit } from '@/lib/store/audits/request-audit'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { RUBRIC, tasksOf } from '@/test/audited-job'
import { composeJob, PERSON } from '@/test/compose/job'
import { press, shownTask, signAs } from './support/grading'
import { record } from './support/record'
import { expect, test } from './support/test'

test('a rubric of words is written, previewed, graded a key at a time, corrected, edited and withdrawn', async ({
  page,
  trialbook,
}) => {
  const job = composeJob('PLANTED-job', tasksOf(3))
  await record(trialbook, job)
  await signAs(page, 'first')
  await page.goto(`/jobs/${job.id}?tab=trials`)
  await page.getByRole('button', { name: 'Send to review' }).click()
  const dialog = page.getByRole('dialog')
  const criterion = (number: number) => dialog.getByRole('group', { name: `Criterion ${number}` })
  await dialog.getByLabel('Rubric name').fill('desk')
  for (const [index, kind] of ['yes/no', 'choice', 'scale'].entries()) {
    if (index > 0) await dialog.getByRole('button', { name: 'Add a criterion' }).click()
    await criterion(index + 1)
      .getByRole('textbox', { name: 'Criterion' })
      .fill(['solved', 'topic', 'depth'][index]!)
    await criterion(index + 1)
      .getByLabel('Takes')
      .selectOption(kind)
  }
  for (const [index, name] of ['billing', 'shipping'].entries())
    await criterion(2)
      .getByLabel(`Option ${index + 1}`, { exact: true })
      .fill(name)
  await criterion(3).getByLabel('Lowest').fill('0')
  await criterion(3).getByLabel('Highest').fill('2')
  await criterion(3).getByText('Words for its points').click()
  await criterion(3).getByLabel('Words for 2').fill('Thorough')
  await dialog.getByRole('button', { name: 'Preview' }).click()
  await expect(dialog).toContainText(/This would send 3 Trials.*An answer\..*Thorough/)
  await dialog.getByRole('button', { name: 'Send' }).click()
  await expect(dialog).toContainText('Sent 3 Trials')

  await page.goto('/reviews')
  await expect(page.getByRole('row', { name: /desk/ })).toBeVisible()
  expect(await page.content()).not.toContain('PLANTED')
  await page.getByRole('link', { name: 'Start grading' }).click()
  const first = await shownTask(page)
  await press(page, 'y', '2', '1', '0', 'Enter')
  await expect(page.getByRole('group', { name: 'depth' })).toContainText('must be a number from 0 to 2')
  await press(page, 'x', 'Enter')
  await shownTask(page, first)
  await press(page, 'n', '1', '2', 'Enter')
  await expect(page.getByText('2 of 3 graded')).toBeVisible()

  await page.goto('/reviews?tab=mine')
  await page.getByRole('link', { name: `Correct your grade of ${first}` }).click()
  await expect(page.getByRole('radio', { name: 'shipping' })).toBeChecked()
  await press(page, 'n', 'Enter')
  await page.keyboard.type('A slip\n')
  await expect(page).toHaveURL('/reviews?tab=mine')
  await expect(page.getByRole('row', { name: first })).toContainText(
    'solved no · topic shipping · depth cannot tell',
  )

  await page.getByRole('button', { name: 'Rubrics' }).click()
  await page.getByRole('button', { name: 'Edit' }).click()
  await dialog.getByLabel('Instructions for reviewers').fill('Be strict.')
  await dialog.getByRole('button', { name: 'Save' }).click()
  await expect(page.getByRole('region', { name: 'desk' })).toContainText('version 2')

  await page.goto(`/jobs/${job.id}?tab=reviews`)
  await expect(page.getByRole('row', { name: /^topic/ })).toContainText('billing 1 · shipping 1')
  await expect(page.getByRole('row', { name: /^depth/ })).toContainText('2.00 · cannot tell 1')
  await page.getByRole('button', { name: 'Withdraw the rest' }).click()
  await dialog.getByRole('button', { name: 'Withdraw' }).click()
  await expect(page.getByRole('list', { name: 'Reviewers' })).toContainText('2 of 2')
  expect(await trialbook.cli('review', 'withdraw', job.id, 'desk')).toMatch(/Took 0 Trials.*2 Trials/)
})

test('a lead settles a disagreement, and is back on the tab', async ({ page, trialbook }) => {
  const job = composeJob('split', tasksOf(1))
  await record(trialbook, job)
  await requestAudit(trialbook.store, { job: job.id, filter: {}, rubric: RUBRIC, reviewers: 2 })
  for (const good of ['yes', 'no']) {
    const grade = { verifier_name: 'good', reviewer: `says ${good}`, scores: { good }, feedback: '' }
    await submitReview(trialbook.store, { trial_id: job.trials[0]!.id, ...grade })
  }
  await signAs(page, 'lead')
  await page.goto(`/jobs/${job.id}?tab=reviews`)
  await page.getByRole('link', { name: 'Settle task-0' }).click()
  await expect(page.getByRole('region', { name: 'Grades given' })).toContainText('says no: good no')
  await press(page, 'y', 'Enter')
  await page.route('**/api/ui/submitReview*', (route) => void setTimeout(() => route.continue(), 200))
  // With no later read, the tab has to be right when it opens.
  await page.route('**/api/ui/job*', () => {})
  await page.keyboard.type('The policy allows it\n')
  await expect(page.getByRole('region', { name: 'Reviewers against each other' })).toContainText(
    'final (yes)',
  )
  const { reviews } = JSON.parse(await trialbook.cli('job', 'show', job.id, '--json'))
  expect(reviews).toMatchObject([{ agents: [{ people: { score: 1 } }], reviewers: { settled: 1 } }])

  await signAs(page, 'says no')
  await page.goto(`/trials/${job.trials[0]!.id}`)
  await page.getByRole('link', { name: 'Correct', exact: true }).click()
  await expect(page.getByText('has a final grade, which still counts')).toBeVisible()
})

test('twenty criteria keep the feedback and the button on the screen', async ({ page, trialbook }) => {
  const job = composeJob('long', [{ task: 'task-0', reviewed: true }])
  const criteria = tasksOf(20).map((_, index) => ({ ...PERSON.criteria[0]!, name: `part ${index}` }))
  job.job.verifiers[1] = { ...PERSON, criteria }
  await record(trialbook, job)
  await signAs(page, 'first')
  await page.setViewportSize({ width: 1280, height: 800 })
  await page.goto('/reviews/next')
  await shownTask(page)
  await page.keyboard.type('3'.repeat(19))
  for (const part of [
    page.getByLabel('Feedback'),
    page.getByRole('button', { name: 'Submit review' }),
    page.getByRole('group', { name: 'part 19' }),
  ])
    await expect(part).toBeInViewport({ ratio: 0.95 })
})

test.describe(() => {
  test.use({ ownServer: 'serve --scan-model simulated/scanner' })

  test('people pick the better answer with one key each, and a judge is held against them', async ({
    page,
    trialbook,
  }) => {
    const answers = { 'PLANTED-terse': 'No.', 'PLANTED-kind': 'Yes, gladly.' }
    const job = composeJob(
      'PLANTED-job',
      Object.entries(answers).flatMap(([agent, text]) => tasksOf(6, () => ({ agent, text }))),
    )
    await record(trialbook, job)
    await signAs(page, 'first')
    const dialog = page.getByRole('dialog')
    async function ask(who: string, preview: string) {
      await page.goto(`/compare?job=${job.id}&tab=preference`)
      await page.getByRole('button', { name: 'Ask which is better' }).click()
      await dialog.getByLabel('Who picks').selectOption({ label: who })
      await expect(dialog.getByRole('status')).toContainText(preview)
      await dialog.getByRole('button', { name: 'Ask', exact: true }).click()
      await expect(dialog).toHaveCount(0)
    }
    await ask('People', '6 pairs')

    await page.goto('/reviews/next')
    for (let [given, task] = [0, '']; given < 6; given++) {
      task = await shownTask(page, task)
      await expect(page.getByRole('region', { name: 'Right timeline' })).toContainText(/No\.|gladly/)
      expect(await page.content()).not.toContain('PLANTED')
      const isLeftKind = (await page.getByRole('region', { name: 'Left answer' }).innerText()).includes(
        'gladly',
      )
      await press(page, isLeftKind ? 'ArrowLeft' : 'ArrowRight')
    }
    await expect(page.getByText('You gave 6 grades.')).toBeVisible()

    await ask('The judge simulated/scanner', 'about 12 calls')
    await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText(
      'People prefer PLANTED-kind to PLANTED-terse',
    )
    await expect(page.getByRole('region', { name: 'Picks of simulated/scanner' })).toContainText(
      'agrees with people on 6 of 6',
      { timeout: 30_000 },
    )
  })
})
