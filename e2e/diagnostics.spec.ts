import { appendFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import type { Step } from '@/lib/domain/recorder'
import { findArtifactFiles } from '@/lib/formats/job-folder/artifact-files'
import { jobDirectory } from '@/lib/system/settings'
import { callAt, composeEpisode, stepAt } from '@/test/compose/episode'
import { composeJob } from '@/test/compose/job'
import { record, recordInFolder } from './support/record'
import { expect, test } from './support/test'

const diagnosticsOn = (page: Page) => page.getByRole('region', { name: 'Diagnostics' })

test('a sound Trial takes one line, and each problem of another leads to its evidence', async ({
  page,
  trialbook,
}) => {
  const other = composeJob('earlier', [{ task: 'vault' }])
  const job = composeEpisode('vault', [
    stepAt(1, { info: { code: 'K7-9921' } }),
    callAt(2, { messages: [{ role: 'system', content: 'The code is K7-9921.' }] }),
    stepAt(3, { error: 'The door is stuck.' }),
  ])
  for (const each of [other, job]) await recordInFolder(trialbook, each)
  const checks = diagnosticsOn(page)

  await page.goto(`/trials/${other.trials[0]!.id}`)
  await expect(checks).toContainText('No problem found with the run.')
  await expect(checks.getByRole('listitem')).toHaveCount(0)
  await checks.getByRole('button').click()
  await expect(checks).toContainText('3 files are unchanged')
  await expect(checks).toContainText('Endpoint: not recorded.')
  await expect(checks.getByRole('link', { name: 'vault' })).toHaveAttribute(
    'href',
    `/compare?job=${job.id}&job=${other.id}`,
  )

  appendFileSync(
    findArtifactFiles(jobDirectory(trialbook.settings.home, job.id), job.key).get('answer.txt')!,
    '!',
  )
  await page.goto(`/trials/${job.key.trial_id}`)
  await expect(checks).toContainText('3 things to look at.')
  await expect(checks).toContainText('Possible leak: "K7-9921"')
  await expect(checks).toContainText(`"answer.txt" has changed in the Job's folder`)
  await checks.getByRole('link', { name: 'Artifacts' }).click()
  await expect(page).toHaveURL(/tab=artifacts/)
  for (const [name, sequence] of [
    ['Hidden in record 1', 1],
    ['Request in record 2', 2],
    ['Record 3', 3],
  ] as const) {
    await checks.getByRole('link', { name }).click()
    await expect(page).toHaveURL(new RegExp(`record=${sequence}`))
    await expect(page.getByRole('article', { name: `Record ${sequence}`, exact: true })).toBeInViewport()
  }
})

test('a very large answer, input and evidence stay out of the page, and open on request', async ({
  page,
  trialbook,
}) => {
  const large = `${'word '.repeat(400_000)}end`
  const job = composeJob('large', [{ task: 'essay' }])
  const steps = job.steps.map((step): Step => {
    if (step.type === 'plan_trials')
      return { ...step, tasks: step.tasks.map((task) => ({ ...task, input: large })) }
    if (step.type !== 'finish_execution') return step
    const verifier_results = step.result.verifier_results.map((result) => ({ ...result, evidence: [large] }))
    return { ...step, result: { ...step.result, output: large, verifier_results } }
  })
  await record(trialbook, { ...job, steps })
  const response = await page.goto(`/trials/${job.trials[0]!.id}?tab=task`)
  expect((await response!.body()).length).toBeLessThan(300_000)
  await page.getByRole('button', { name: 'Final answer' }).click()
  for (const label of ['final answer', 'input', 'evidence']) {
    const href = await page.getByRole('link', { name: `Open the whole ${label}` }).getAttribute('href')
    expect((await (await page.request.get(href!)).text()).includes(large)).toBe(true)
  }
})
