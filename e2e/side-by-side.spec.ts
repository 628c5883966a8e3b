import type { Step } from '@/lib/domain/recorder'
import { composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

test("a Harness's own answers show where no record differs, and so do tests that did not run", async ({
  page,
  trialbook,
}) => {
  const { id, trials, steps } = composeJob('answers', [
    { agent: 'old', task: 'a' },
    { agent: 'new', task: 'a', score: 0 },
  ])
  for (const step of steps)
    if (step.type === 'finish_execution') {
      step.result.output = step.trial_id === trials[0].id ? 'billing' : 'zebra'
      step.result.verifier_results[0]!.evidence = ['test.sh: line 3: pytest: command not found']
    }
  await record(trialbook, { id, steps })
  await page.goto(`/compare?job=${id}`)
  await expect(page.getByText('In 1 Trial of answers, the tests seem not to have run.')).toBeVisible()
  await page.goto(`/compare/trials?left=${trials[0].id}&right=${trials[1].id}`)
  await expect(page.getByText('Neither takes an action, but their final answers differ.')).toBeVisible()
  await expect(page.getByText('zebra')).toBeVisible()
  await expect(page.getByRole('region').filter({ hasText: 'tests seem not' })).toHaveAccessibleName('Trial B')
})

test('a regression leads to the turn where its two Trials first differ', async ({ page, trialbook }) => {
  const job = composeJob('maze', [
    { agent: 'old', task: 'lost' },
    { agent: 'old', task: 'won', score: 0 },
    { agent: 'new', task: 'lost' },
    { agent: 'new', task: 'lost', score: 0 },
    { agent: 'new', task: 'won' },
  ])
  const strayed = stepsUpTo(300).with(249, stepAt(250, { action: 'jump' }))
  const steps = job.steps.map((step): Step =>
    step.type === 'append_records'
      ? { ...step, records: step.trial_id === job.trials[3].id ? strayed : stepsUpTo(300) }
      : step,
  )
  await record(trialbook, { id: job.id, steps })
  await page.goto(`/compare?job=${job.id}`)
  const tasks = page.getByRole('table', { name: 'Tasks by difference' }).getByRole('rowheader')
  await expect(tasks).toHaveText([/^won/, /^lost/])
  await page.getByRole('button', { name: 'Regressions 1' }).click()
  await expect(tasks).toHaveText([/^lost/])
  await page.getByRole('button', { name: 'Different 2' }).click()
  await page.getByRole('link', { name: 'Side by side: won' }).click()
  const stepper = page.getByRole('navigation', { name: 'Other Tasks' })
  await expect(stepper).toHaveText('1 of 2 that differ')
  await page.keyboard.press(']')
  await expect(stepper).toHaveText('2 of 2 that differ')

  await expect(page.getByText('They first differ after 249 identical actions.')).toBeInViewport()
  for (const name of ['Left, turn 250', 'Right, turn 250'])
    await expect(page.getByRole('group', { name }).getByText('First difference')).toBeInViewport()
  await expect(page.getByRole('group', { name: 'Right, turn 250' })).toContainText('jump')
  await expect(
    page.getByRole('region', { name: 'Trial B' }).getByText('Failed', { exact: true }),
  ).toBeInViewport()
  expect(await page.getByRole('article').count()).toBeLessThan(60)

  await page.getByLabel('Attempt shown as Trial B').selectOption({ label: 'Attempt 1: Passed' })
  await expect(page.getByText('No difference found. They take 300 identical actions')).toBeVisible()
  await expect(page.getByText('The Task or its Verifiers differ')).toHaveCount(0)

  const other = composeEpisode('another', stepsUpTo(2))
  await record(trialbook, other)
  await page.goto(`/compare/trials?left=${other.key.trial_id}&right=${job.trials[0].id}`)
  await expect(page.getByText('A stops acting after 2 identical actions, and B goes on.')).toBeVisible()
  await expect(page.getByText('The Task or its Verifiers differ')).toBeVisible()
})

test('two Trials first differ at a result, and the line that differs in a long action is marked', async ({
  page,
  trialbook,
}) => {
  const rows = Array.from({ length: 80 }, (_, index) => `row ${index + 1}`)
  const episode = (name: string, observation: string, lines: string[]) =>
    composeEpisode(name, [
      stepAt(1),
      stepAt(2, { observation }),
      stepAt(3, { action: 'write', arguments: { text: lines.join('\n') } }),
    ])
  const [left, right] = [
    episode('sound', 'Stored.', rows),
    episode('broken', 'No room.', rows.with(61, 'row 62 oops')),
  ]
  for (const job of [left, right]) await record(trialbook, job)
  await page.goto(`/compare/trials?left=${left.key.trial_id}&right=${right.key.trial_id}`)
  await expect(
    page.getByText('They first differ where the same action gets a different result.'),
  ).toBeVisible()
  await expect(
    page.getByRole('group', { name: 'Right, turn 2' }).getByText('First difference'),
  ).toBeInViewport()
  await page.getByRole('button', { name: 'Turn 3 Action write text, line 62: row 62 oops' }).click()
  await expect(page.getByRole('group', { name: 'Right, turn 3' }).getByRole('mark')).toHaveText('oops')
})
