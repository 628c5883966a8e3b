import { reviewStep } from '@/test/compose/grades'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

test('a Trial on which a Verifier and people disagree is one click away', async ({ page, trialbook }) => {
  const job = composeJob(
    'judged',
    ['agreed', 'disputed'].map((task) => ({ task, reviewed: true })),
  )
  const [agreed, disputed] = job.trials.map(({ id }) => id)
  await record(trialbook, { ...job, steps: [...job.steps, reviewStep(agreed!, 5), reviewStep(disputed!, 1)] })

  await page.goto(`/jobs/${job.id}`)
  await page.getByRole('button', { name: 'Reviews', exact: true }).click()
  const check = page.getByRole('region', { name: 'check against people' })
  await expect(check).toContainText('Agrees with people on 1 of 2 Trials')
  await expect(check).toContainText('Too few Trials')
  await check.getByRole('link', { name: /disputed/ }).click()
  await expect(page).toHaveURL(`/trials/${disputed}`)
  expect(await trialbook.cli('job', 'show', job.id)).toContain('check: kappa 0.00')
})
