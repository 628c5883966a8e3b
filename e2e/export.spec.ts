import { readFile } from 'node:fs/promises'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

test('a Job, its filtered Trials and one Trial download from their pages', async ({ page, trialbook }) => {
  const job = composeJob('Doors / "门"', [
    { task: 'front' },
    { task: 'back', retries: [{ error: 'timeout' }] },
  ])
  await record(trialbook, job)
  async function download(label: string) {
    await page.getByRole('button', { name: 'Export' }).click()
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: label }).click(),
    ])
    const path = await saved.path()
    return { path, name: saved.suggestedFilename(), text: await readFile(path, 'utf8') }
  }

  await page.goto(`/jobs/${job.id}?tab=trials`)
  await page.getByRole('button', { name: 'Retried' }).click()
  const csv = await download('Trials as CSV')
  expect(csv.name).toBe(`Doors-门-${job.id.slice(0, 12)}.csv`)
  expect(csv.text.trim().split('\r\n').slice(1)).toEqual([expect.stringContaining(',back,')])
  expect(JSON.parse((await download('Tasks file')).text)).toMatchObject({ name: 'back' })
  const zip = await download('Whole Job as a zip')
  expect(JSON.parse(await trialbook.cli('import', zip.path, '--json'))).toEqual({
    jobs: [{ id: job.id, name: job.job.name }],
    warnings: [],
  })

  await page.goto(`/trials/${job.trials[1]!.id}?execution=0`)
  expect(JSON.parse((await download('ATIF trajectory')).text).extra.trialbook).toMatchObject({
    task: 'back',
    execution_id: 0,
  })
  expect(JSON.parse((await download('Portable record')).text)).toMatchObject({
    status: 'error',
    error: { class: 'timeout' },
  })
})
