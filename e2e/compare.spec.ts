import { composeJob } from '@/test/compose/job'
import { corpusPath, hasCorpus } from '@/test/corpus'
import { record } from './support/record'
import { expect, test } from './support/test'

test('Jobs picked on the page are charted on the Tasks that they share', async ({ page, trialbook }) => {
  await page.goto('/compare')
  await expect(page.getByRole('heading', { name: 'No Jobs to compare yet' })).toBeVisible()
  const before = composeJob('before', [
    { task: 'kept', score: 0, cost: 0.02, ms: 2000 },
    { task: 'edited', score: 1, cost: 0.04, ms: 4000 },
  ])
  const after = composeJob('after', [
    { task: 'kept', score: 1, cost: null },
    { task: 'edited', taskVersion: '2' },
  ])
  await record(trialbook, before)
  await record(trialbook, after)
  const chart = (name: string) => page.getByRole('region', { name, exact: true })
  const rows = (name: string) => chart(name).getByRole('listitem')

  await page.getByRole('checkbox', { name: /^before/ }).click()
  await expect(rows('Score')).toHaveText([/50\.0%/])
  await page.getByRole('button', { name: 'Add Job' }).click()
  await page.getByRole('searchbox', { name: 'Find a Job' }).fill('aft')
  await expect(page.getByRole('checkbox')).toHaveCount(1)
  await page.getByRole('checkbox').click()
  await page.keyboard.press('Escape')

  await expect(page).toHaveURL(`/compare?job=${before.id}&job=${after.id}`)
  await expect(rows('Score')).toHaveText([/^agent0\.0%beforebaseline/, /^agent100\.0%after/])
  await expect(chart('Score')).toContainText('Mean over 1 Task,')
  await expect(chart('Score').locator('[data-mark=point]')).toHaveCount(2)
  await expect(rows('Cost per Trial')).toHaveText([/\$0\.02/, /unknown.*not reported/])
  await expect(chart('Cost per Trial').locator('[data-mark=span]')).toHaveCount(1)
  await chart('Latency')
    .getByRole('application')
    .hover({ position: { x: 40, y: 45 } })
  await expect(page.getByRole('tooltip')).toContainText('beforeMedian2.0 s')
  await page.getByRole('button', { name: 'Causes' }).click()
  await expect(page.getByRole('row', { name: /^Failed "check"/ })).toHaveText(
    /Shrank100% \(1 of 1\)0% \(0 of 1\)/,
  )
  await page.getByRole('button', { name: 'Left out 1' }).click()
  await expect(
    chart('Tasks left out').getByRole('row', { name: /^edited.* Different Task data$/ }),
  ).toBeVisible()

  await page.getByRole('button', { name: 'Tokens', exact: true }).click()
  await expect(page).toHaveURL(/spend=tokens/)
  await page.reload()
  await expect(rows('Tokens per Trial')).toHaveText([/110/, /110/])
  await page.getByRole('button', { name: 'Remove after' }).click()
  await expect(rows('Score')).toHaveText([/50\.0%/])
})

test('Harbor runs are charted only where their pins match, with an estimate for a listed model', async ({
  page,
  trialbook,
}) => {
  test.skip(!hasCorpus, 'The corpus of real runs is not here.')
  async function compare(...folders: string[]) {
    const paths = folders.map((folder) => corpusPath(`harbor/${folder}`))
    const { jobs } = JSON.parse(await trialbook.cli('import', ...paths, '--json'))
    await page.goto(`/compare?job=${jobs[0].id}&job=${jobs[1].id}`)
  }

  await compare('hard-opus-4.5', 'hard-sonnet-4.5')
  const scores = page.getByRole('region', { name: 'Score', exact: true })
  await expect(scores.getByRole('listitem')).toHaveText([/14\.3%/, /12\.5%/])
  await expect(scores).toContainText('Mean over 7 Tasks')
  await expect(page.getByRole('region', { name: 'Cost per Trial' })).toContainText('$0.44 est.')

  await compare('easy-opus-4.5-unfinished', 'easy-sonnet-4.5')
  await expect(page.getByRole('heading', { name: 'These Jobs have no Task in common' })).toBeVisible()
  await expect(scores).toHaveCount(0)
})
