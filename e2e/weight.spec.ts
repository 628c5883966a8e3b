import { readFileSync } from 'node:fs'
import { packagePath } from '@/lib/system/package-root'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { JOBS_LIST_SCRIPT_BYTES, scriptsFetchedBy } from '@/test/page-loading'
import { composeQueue, signAs } from './support/grading'
import { record } from './support/record'
import { expect, test } from './support/test'

test('the Jobs list is light, and charts, diffs and syntax colours load only where one is drawn', async ({
  page,
  request,
  trialbook,
}) => {
  const job = composeQueue(2)
  await record(trialbook, job)
  await signAs(page, 'first')
  const fetchedAhead: string[] = []
  page.on('request', (sent) => sent.headers()['next-router-prefetch'] && fetchedAhead.push(sent.url()))

  const scripts = await scriptsFetchedBy(page, '/jobs')
  expect(Math.min(...scripts.map(({ bytes }) => bytes))).toBeGreaterThan(0)
  expect(scripts.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(JOBS_LIST_SCRIPT_BYTES)

  async function fetches(path: string, marks: RegExp) {
    const urls = (await scriptsFetchedBy(page, path)).map(({ url }) => url)
    const sources = await Promise.all(urls.map(async (url) => (await request.get(url)).text()))
    return sources.some((source) => marks.test(source))
  }
  for (const path of [
    '/jobs',
    `/jobs/${job.id}`,
    `/trials/${job.trials[0]!.id}`,
    '/reviews',
    '/reviews/next',
    '/compare',
  ]) {
    expect(await fetches(path, /recharts-surface|highlightAuto|oneChangePerToken/), path).toBe(false)
  }
  const scored = composeEpisode('scored', stepsUpTo(1))
  await record(trialbook, scored)
  await expect.poll(() => fetches(`/compare?job=${scored.id}`, /recharts-surface/)).toBe(true)
  expect(fetchedAhead).toEqual([])
})

test('scripts and styles come as the build compressed them, or plain for a client that asks', async ({
  request,
}) => {
  const html = await (await request.get('/jobs')).text()
  for (const [extension, type] of Object.entries({ js: 'text/javascript', css: 'text/css' })) {
    const [path, file] = new RegExp(`/_next/(static/chunks/[\\w-]+\\.${extension})`).exec(html)!
    const built = packagePath('.next', file!)
    const compressed = await request.get(path)
    expect(compressed.headers()).toMatchObject({
      'content-type': `${type}; charset=utf-8`,
      'content-length': String(readFileSync(`${built}.gz`).length),
      'cache-control': expect.stringContaining('immutable'),
    })
    const plain = await request.get(path, { headers: { 'accept-encoding': 'gzip;q=0, identity' } })
    expect(plain.headers()['content-encoding']).toBeUndefined()
    for (const reply of [compressed, plain]) expect(await reply.text()).toBe(readFileSync(built, 'utf8'))
  }
  expect((await request.get('/_next/static/chunks/absent.js')).status()).toBe(404)
})

test("a Trial's first records come with its page", async ({ page, browser, trialbook }) => {
  const odd = `${'Long enough to be sent apart. '.repeat(40)}\ud800\0`
  const job = composeEpisode('episode', stepsUpTo(100).with(0, stepAt(1, { observation: odd })))
  await record(trialbook, job)
  const path = `/trials/${job.key.trial_id}`

  const withoutScripts = await browser.newPage({ javaScriptEnabled: false })
  await withoutScripts.goto(trialbook.url + path)
  await expect(withoutScripts.getByRole('article', { name: 'Record 1' })).toBeInViewport()
  await withoutScripts.close()

  const asked: string[] = []
  page.on('request', (sent) => sent.url().includes('/records?') && asked.push(sent.url()))
  await page.goto(path)
  await expect(page.getByRole('button', { name: 'Turn 1, look' })).toBeVisible()
  await expect(page.getByRole('article', { name: 'Record 1', exact: true })).toContainText('\\ud800␀')
  expect(asked).toEqual([])
})

test('Markdown that is slow to parse is left to the browser', async ({ page, request, trialbook }) => {
  const texts = ['**Plain** enough', `${'>'.repeat(200)} Deep`, '[<http://a.test>](http://b.test)']
  const job = composeEpisode(
    'episode',
    texts.map((text, index) => callAt(index + 1, { text })),
  )
  await record(trialbook, job)
  const path = `/trials/${job.key.trial_id}`

  const html = await (await request.get(path)).text()
  expect(html).toContain('<strong>Plain</strong>')
  expect(html).not.toContain('<blockquote>')
  await page.goto(path)
  await expect(page.locator('blockquote')).toHaveCount(200)
  await expect(page.getByRole('article', { name: 'Record 3' })).toContainText(texts[2]!)
})

test('a search follows the keys, one request at a time, and Back leaves it in one step', async ({
  page,
  trialbook,
}) => {
  const job = composeQueue(12)
  await record(trialbook, job)
  await page.goto(`/jobs/${job.id}`)
  await page
    .getByRole('navigation', { name: 'Views of the Job' })
    .getByRole('button', { name: 'Trials' })
    .click()
  const matches = page.getByRole('group', { name: 'Filters' }).getByRole('status')
  await expect(matches).toHaveText('12 Trials')

  const sought: (string | null)[] = []
  let answer = () => {}
  const answering = new Promise<void>((resolve) => (answer = resolve))
  await page.route(/\/jobTab\?.*%22q%22/, async (route) => {
    sought.push(JSON.parse(new URL(route.request().url()).searchParams.get('input')!).q)
    await answering
    await route.continue()
  })
  await page.getByRole('searchbox').pressSequentially('absent', { delay: 100 })
  answer()
  await expect(matches).toHaveText('0 Trials')
  expect(sought).toEqual(['a', 'absent'])

  await expect(page).toHaveURL(/q=absent/)
  await page.goBack()
  await expect(page.getByRole('searchbox')).toHaveValue('')
  await expect(matches).toHaveText('12 Trials')

  await page.getByLabel('Lowest score').pressSequentially('-0.05')
  await expect(page.getByLabel('Lowest score')).toHaveValue('-0.05')
  await expect(page).toHaveURL(/min=-0.05/)
})
