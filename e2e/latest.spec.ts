import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

test('latest:TAG serves for an id in addresses', async ({ page, trialbook }) => {
  const job = composeJob('Tagged', [{ task: 'front' }])
  job.job.tags.push('über 100%')
  await record(trialbook, job)
  const latest = `latest:${encodeURIComponent('über 100%')}`

  await page.goto(`/jobs/${latest}`)
  await expect(page.getByRole('heading', { name: 'Tagged' })).toBeVisible()
  await expect(page).toHaveTitle(/^Tagged/)
  await page.goto(`/compare?job=${latest}&match=name`)
  await expect(page).toHaveURL(new RegExp(`job=${job.id}&match=name`))
})
