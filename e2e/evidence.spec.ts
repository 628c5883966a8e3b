import type { Step } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

const PAGE = '<script>document.title = "ran"</script><img src="/seen.png" onerror="document.title = \'ran\'">'
const DRAWING =
  '<svg xmlns="http://www.w3.org/2000/svg" onload="document.title = \'ran\'"><image href="/seen.png"/></svg>'

test.use({ timezoneId: 'Asia/Tokyo', locale: 'en-US' })

test('artifacts preview as text, overlapping phases add up apart, and times are in the reader’s zone', async ({
  page,
  trialbook,
}) => {
  const job = composeJob('evidence', [{ task: 'one', cost: 0.25, ms: 4000 }])
  const key = { trial_id: job.trials[0]!.id, execution_id: 0 }
  const file = (path: string, media_type: string, content: string): Step => ({
    type: 'add_artifact',
    ...key,
    path,
    role: 'output',
    media_type,
    content,
  })
  const finish = job.steps.find((step) => step.type === 'finish_execution')!
  finish.receipt.phases.push({
    ...finish.receipt.phases[0]!,
    name: 'artifact_collection',
    completed_at: '2026-03-01T10:00:03Z',
  })
  const files = [
    file('page.html', 'text/html', PAGE),
    file('drawing.svg', 'image/svg+xml', DRAWING),
    file('long.log', 'text/plain', 'line\n'.repeat(50_000)),
  ]
  job.steps.splice(job.steps.indexOf(finish), 0, ...files)
  await record(trialbook, job)
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))

  await page.goto(`/trials/${key.trial_id}?tab=artifacts&artifact=page.html`)
  await expect(page.getByText(PAGE)).toBeVisible()
  await page.getByRole('button', { name: 'drawing.svg' }).click()
  await expect(page.getByText(DRAWING)).toBeVisible()
  await page.getByRole('button', { name: 'long.log' }).click()
  await expect(page.getByText('Download the file for all 250.0 kB')).toBeVisible()
  expect(await page.title()).not.toBe('ran')
  expect(requested.filter((url) => url.includes('seen.png'))).toEqual([])

  await expect(page.getByText('Phases added up')).toContainText('7.0 s')
  await expect(page.getByText('Start to finish')).toContainText('4.0 s')
  await expect(page.getByText(/Mar 1, 2026, 7:00:00\sPM/)).toBeVisible()

  await page.getByRole('button', { name: 'Usage' }).click()
  await expect(page.getByRole('table', { name: 'Usage by turn' }).getByRole('row').last()).toContainText(
    '$0.25',
  )
  await page.getByRole('table', { name: 'Usage by turn' }).getByRole('button', { name: 'Turn 1' }).click()
  await expect(page).toHaveURL(/record=1/)

  await page.goto(`/jobs/${job.id}?tab=events`)
  await expect(page.getByRole('row', { name: /completed/ })).toContainText(/Mar 1, 2026, 7:01:00\sPM/)
})
