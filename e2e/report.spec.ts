import { pathToFileURL } from 'node:url'
import AxeBuilder from '@axe-core/playwright'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

const MARKUP = [
  'Written: </script><script>document.title = "ran"</script>',
  '<img src="http://127.0.0.1:9/a.png" onerror="document.title = \'ran\'">',
  '![remote](http://127.0.0.1:9/b.png) [press](javascript:document.title="ran")',
].join('\n\n')

test('reports of a Job and of a comparison open offline, and each link leads somewhere', async ({
  page,
  context,
  trialbook,
}, { outputDir }) => {
  test.slow()
  const before = composeJob('Before', [{ task: 'front' }, { task: 'back' }, { task: 'side' }])
  const after = composeJob(
    'After',
    [
      { task: 'front', score: 0, text: MARKUP },
      { task: 'back', reviewed: true },
      { task: 'side', unstarted: true },
    ],
    'cancelled',
  )
  after.job.agents[0]!.simulated = true
  await record(trialbook, before)
  await record(trialbook, after)
  await trialbook.cli('trial', 'label', after.trials[1]!.id, 'unsure')
  await trialbook.cli('trial', 'note', after.trials[1]!.id, 'It <b>guessed</b>.', '--cite', '1')

  async function download(address: string, name: string) {
    await page.goto(address)
    await page.getByRole('button', { name: 'Export' }).click()
    const saving = page.waitForEvent('download')
    await page.getByRole('link', { name: 'Report as HTML' }).click()
    await (await saving).saveAs(`${outputDir}/${name}`)
  }
  await download(`/jobs/${after.id}?tab=trials&verdict=failed`, 'failed.html')
  await download(`/compare?job=${before.id}&job=${after.id}`, 'downloaded.html')
  await trialbook.cli('job', 'export', after.id, '--out', `${outputDir}/whole.html`)
  await trialbook.cli('compare', before.id, after.id, '--html', `${outputDir}/compared.html`)

  await page.goto('about:blank')
  await context.setOffline(true)
  const requested: string[] = []
  page.on('request', (request) => /^(file|data):/.test(request.url()) || requested.push(request.url()))
  const open = (name: string) => page.goto(pathToFileURL(`${outputDir}/${name}`).href)
  const heading = page.getByRole('heading', { level: 1 })
  const rows = page.getByRole('table', { name: 'Trials' }).locator('tbody tr')

  await open('failed.html')
  await expect(page.getByText('filtered: 1 of 3, with verdict “failed”')).toBeVisible()
  await expect(page.getByText('This Job is partial')).toBeVisible()
  await expect(page.getByRole('table', { name: 'Leaderboard' })).toContainText('simulated')
  await expect(page.getByRole('region', { name: 'Score' }).locator('.plot svg')).toBeVisible()
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([])
  await rows.getByRole('link', { name: 'front' }).click()
  const episode = page.getByRole('group', { name: 'Episode' })
  await expect(episode).toContainText('Written: </script><script>document.title = "ran"</script>')
  await expect(episode.locator('img, script, a[href^="javascript"]')).toHaveCount(0)
  await expect(page).toHaveTitle('After · Trialbook report')
  await page.reload()
  await expect(heading).toHaveText('front')

  await open('whole.html')
  await expect(rows).toHaveCount(3)
  await page.getByRole('table', { name: 'Causes' }).getByRole('link').first().click()
  await expect(rows).toHaveCount(1)
  await page.goBack()
  await page.getByRole('table', { name: 'Labels' }).getByRole('link', { name: 'unsure' }).click()
  await expect(rows).toHaveText([/^back.*unsure/])
  await page.goBack()
  await page.getByRole('table', { name: 'Notes' }).getByRole('link').click()
  await expect(page.getByRole('article', { name: 'Record 1' })).toContainText('It <b>guessed</b>.')
  await expect(page.getByRole('button', { name: /^(Annotate|Remove)/ })).toHaveCount(0)
  await expect(page.getByText('It waits for a person')).toBeVisible()
  await expect(page.getByText(/^Grade (it|this Trial)/)).toHaveCount(0)
  await page.getByRole('link', { name: 'Next Trial' }).click()
  await expect(heading).toHaveText('side')

  for (const name of ['downloaded.html', 'compared.html']) {
    await open(name)
    await expect(page.getByRole('table', { name: 'Tasks by difference' })).toContainText('front')
  }
  const links = await page
    .locator('main a')
    .evaluateAll((all) => all.map((link) => link.getAttribute('href')))
  expect(links.length).toBeGreaterThan(4)
  for (const href of new Set(links)) {
    await page.locator(`a[href="${href}"]`).first().press('Enter')
    await expect(heading).toHaveText(/^(Before|After|front)$/)
    await expect(page.getByText('No Trial matches')).toHaveCount(0)
    await page.goBack()
  }
  expect(requested).toEqual([])
})
