import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

const job = composeJob('doors', [
  { task: 'front', text: 'It opened.' },
  { task: 'back', score: 0, text: '门锁住了, "100%" STUCK' },
  { task: 'side', score: 0.5, retries: [{ error: 'timeout', cost: 0.25 }] },
  { task: 'cellar', error: 'rate_limited' },
])

test('a reader goes from a low score to its cause, and on through the same filter', async ({
  page,
  trialbook,
}) => {
  await record(trialbook, job)
  const rerun = composeJob('again', [{ task: 'back' }])
  rerun.job.link = { kind: 'rerun', job_id: job.id, trial_id: null }
  await record(trialbook, rerun)
  await page.goto(`/jobs/${rerun.id}`)
  await page.getByRole('link', { name: 'doors' }).click()
  await expect(page.getByRole('link', { name: 'again' })).toBeVisible()
  await expect(page.getByRole('main').locator('header').first()).toContainText(
    /50\.0%\s*of 3 scored · 1 infrastructure error left out/,
  )
  const problems = page.getByRole('region', { name: 'What went wrong' })
  await expect(problems).toContainText('It met rate_limited.')
  await problems.getByRole('link', { name: /2 Trials Failed "check"/ }).click()
  await expect(page.getByRole('group', { name: 'Filters' }).getByRole('status')).toHaveText('2 Trials')
  await page.getByRole('link', { name: 'back Do back.' }).click()
  await page.getByRole('link', { name: 'Open page' }).click()

  const others = page.getByRole('navigation', { name: 'Other Trials' })
  await expect(others).toContainText('1 of 2 matching')
  await page.keyboard.press(']')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('side')
  await expect(others.getByRole('button', { name: 'Next Trial' })).toBeDisabled()
  await others.getByRole('link', { name: '2 of 2 matching' }).click()
  await expect(page.getByRole('button', { name: /^Failed "check"/, pressed: true })).toBeVisible()

  await page.getByRole('button', { name: 'Clear filters' }).click()
  await page.getByRole('button', { name: 'Cost' }).click()
  await expect(page.getByRole('table', { name: 'Trials' }).getByRole('rowheader')).toHaveText([
    /side/,
    /front/,
    /back/,
    /cellar/,
  ])
  await page.getByRole('button', { name: 'Spend' }).click()
  await expect(page.getByRole('table', { name: 'Spend' }).getByRole('cell')).toHaveText([
    /\$0\.04/,
    'none recorded',
    /\$0\.25/,
    /\$0\.29/,
  ])
})

test('on a phone the leaderboard and the tabs need no scrolling, and a slow link shows that it is loading', async ({
  page,
  trialbook,
}) => {
  await record(trialbook, job)
  await page.setViewportSize({ width: 390, height: 1600 })
  await page.goto(`/jobs/${job.id}`)
  await page.waitForLoadState('networkidle')
  await expect(page.getByRole('table', { name: 'Leaderboard' }).getByRole('cell').last()).toBeInViewport({
    ratio: 1,
  })
  await expect(page.getByRole('button', { name: 'Pins' })).toBeInViewport({ ratio: 1 })

  await page.route(/\/reviews\?_rsc/, () => {})
  await page.getByRole('link', { name: 'Reviews' }).click()
  await expect(page.locator('[data-loading]')).toBeVisible()
})

test('the grid puts the lowest Task first, and a search lands on the matching record', async ({
  page,
  trialbook,
}) => {
  await record(trialbook, job)
  await page.goto(`/jobs/${job.id}?tab=tasks`)
  await page.getByLabel('Order').selectOption('lowest')
  await expect(
    page.getByRole('table', { name: 'Attempts by Task and Agent' }).getByRole('rowheader'),
  ).toHaveText(['back Do back.', 'side Do side.', 'front Do front.', 'cellar Do cellar.'])

  await page.getByRole('button', { name: 'Trials', exact: true }).click()
  await page.getByRole('searchbox', { name: 'Search Tasks and transcripts' }).fill('住了, "100%" stuck')
  await expect(page.locator('mark')).toHaveText('住了, "100%" STUCK')
  await page.getByRole('link', { name: /Record 1/ }).click()
  await expect(page).toHaveURL(new RegExp(`/trials/${job.trials[1]!.id}\\?execution=0&record=1&find=`))
  await expect(page.getByRole('article', { name: 'Record 1', exact: true })).toContainText('门锁住了')
})
