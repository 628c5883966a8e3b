import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

const job = composeJob(
  'doubles',
  Array.from({ length: 52 }, (_, index) => index + 1).flatMap((n) => {
    const task = { task: String(n), tags: [n % 2 ? 'odd' : 'even'] }
    const errs = n % 26 === 0
    return [
      { ...task, agent: 'careful', text: `It is ${n * 2}` },
      { ...task, agent: 'hasty', text: `It is ${n * 2 + Number(errs)}`, score: Number(!errs) },
    ]
  }),
)
for (const step of job.steps)
  if (step.type === 'plan_trials')
    for (const task of step.tasks)
      Object.assign(task, { input: `Double ${task.name}.`, expected: `It is ${+task.name * 2}` })

test('a reader finds where answers differ, and steps through them beside the list', async ({
  page,
  trialbook,
}) => {
  await record(trialbook, job)
  await page.goto(`/jobs/${job.id}`)
  const rows = page.getByRole('table', { name: 'Answers' }).locator('tbody tr')
  const panel = page.getByRole('complementary', { name: 'Trial' })
  const heading = panel.locator('header').first()
  await expect(rows.first()).toContainText(/Double 1\..*It is 2.*Passed: It is 2.*\$0\.01 · 1\.0 s/)
  await expect(page.getByRole('table', { name: 'Leaderboard' }).getByRole('row').last()).toContainText(
    /92\.3%100\.0%$/,
  )

  await rows.nth(49).getByRole('link').first().click()
  await expect(heading).toContainText(/Task 50.*careful/)
  await page.keyboard.press('l')
  await expect(heading).toContainText(/Task 50.*hasty/)
  await page.keyboard.press('j')
  await expect(heading).toContainText(/Task 51.*hasty/)
  await expect(page).toHaveURL(/page=2.*trial=|trial=.*page=2/)
  await page.reload()
  await expect(panel.getByRole('article', { name: 'Record 1' })).toContainText('It is 102')
  await page.keyboard.press('k')
  await expect(heading).toContainText(/Task 50.*hasty/)
  await page.keyboard.press('Escape')
  await expect(panel).toBeHidden()
  await expect(rows.nth(49).getByRole('link').last()).toBeFocused()
  await expect(rows.nth(49)).toBeInViewport()

  await page.getByRole('button', { name: 'Disagreements 2' }).click()
  await expect(rows.getByRole('rowheader')).toHaveText([/Double 26/, /Double 52/])
  await page.getByLabel('Mark differences').selectOption({ label: 'Differences from the key' })
  await expect(rows.locator('del')).toHaveText(['52', '104'])
  await expect(rows.locator('ins')).toHaveText(['53', '105'])
  await page.getByRole('searchbox').fill('double 52')
  await expect(rows).toHaveCount(1)
  await page.getByRole('button', { name: 'Export' }).click()
  const csv = await page.getByRole('link', { name: 'Trials as CSV' }).getAttribute('href')
  expect((await (await page.request.get(csv!)).text()).trim().split('\r\n').slice(1)).toEqual([
    expect.stringContaining(',52,'),
    expect.stringContaining(',52,'),
  ])
  await page.keyboard.press('Escape')
  await rows.getByRole('link').last().click()
  await expect(panel.locator('ins')).toHaveText('105')
  await page.keyboard.press('o')
  await expect(page).toHaveURL(new RegExp(`/trials/${job.trials.at(-1)!.id}`))

  const later = composeJob('later', [{ agent: 'other', task: '3', text: 'It is 7', score: 0 }])
  await record(trialbook, later)
  await page.goto(`/compare?job=${job.id}&job=${later.id}&tab=answers&disagree=true`)
  await expect(rows.getByRole('rowheader')).toHaveText([/^3 /, /^26 /, /^52 /])
  await expect(rows.first().getByRole('link')).toHaveText([/It is 6/, /It is 6/, /Failed: It is 7/])
})

test('the server sends the first rows, and a reload or a link still reaches the last', async ({
  page,
  request,
  trialbook,
}) => {
  await record(trialbook, job)
  const path = `/jobs/${job.id}`
  const html = await (await request.get(path)).text()
  expect(html).toContain('<bdi>Double 20.</bdi>')
  expect(html).not.toContain('<bdi>Double 21.</bdi>')

  await page.goto(path)
  const last = page.getByRole('table', { name: 'Answers' }).locator('tbody tr').nth(49)
  await last.scrollIntoViewIfNeeded()
  await page.reload()
  await expect(last).toBeInViewport()

  const trial = await last.getByRole('link').first().getAttribute('data-trial')
  await page.goto(`${path}?trial=${trial}`)
  await expect(last).toBeInViewport()
})
