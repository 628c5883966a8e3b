import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { recordAll } from '@/lib/domain/recorder'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { composeJob } from '@/test/compose/job'
import { record } from './support/record'
import { expect, test } from './support/test'

const recordOn = (page: Page, sequence: number) =>
  page.getByRole('article', { name: `Record ${sequence}`, exact: true })
const fieldOn = (page: Page, name: string) => page.getByRole('group', { name, exact: true })

test('a retried Trial shows its selected execution, and the failed one with its error', async ({
  page,
  trialbook,
}) => {
  const job = composeJob('retried', [
    {
      task: 'door',
      score: 0,
      reviewed: true,
      retries: [{ error: 'rate_limited', text: 'First try.', cost: null }],
    },
  ])
  await record(trialbook, job)
  const trialId = job.trials[0]!.id
  await page.goto(`/trials/${trialId}`)
  await expect(page.getByText('Scored 0.0% on "check", under its minimum of 100.0%.')).toBeVisible()
  await expect(page.getByRole('button', { name: /Execution 1.*selected/ })).toHaveAttribute('aria-current')
  await expect(fieldOn(page, 'Reply')).toContainText('An answer.')
  await expect(page.getByText('because the Agent gave a reply and no further action')).toBeVisible()
  await expect(page.getByRole('link', { name: 'Grade it' })).toHaveAttribute(
    'href',
    `/reviews/${trialId}?verifier=person`,
  )

  await page.getByRole('button', { name: /Execution 0.*Provider error/ }).click()
  await expect(page).toHaveURL(/execution=0/)
  await page.reload()
  await expect(page.getByRole('note')).toContainText('It met rate_limited.')
  await expect(fieldOn(page, 'Reply')).toContainText('First try.')

  await page.getByRole('button', { name: 'Usage' }).click()
  await expect(page.getByRole('row', { name: /^Agent/ })).toContainText('at least $0.01')
  await expect(page.getByRole('row', { name: /execution 0/ })).toContainText('unknown')
})

test('every field is labelled, and nothing is repeated until the request is opened', async ({
  page,
  trialbook,
}) => {
  const tool_calls = [
    { id: 'c', type: 'function' as const, function: { name: 'guess', arguments: '{"word":"ox"}' } },
  ]
  const view = { kind: 'marks-grid', rows: [{ letters: 'ox', marks: ['correct', 'absent'] }] }
  const messages = [
    { role: 'assistant', content: 'I try ox.', tool_calls },
    { role: 'tool', content: 'Half right.' },
  ]
  const job = composeEpisode('labels', [
    callAt(1, { messages: [{ role: 'user', content: 'Guess.' }], text: 'I try ox.', tool_calls }),
    stepAt(2, {
      turn: 1,
      tool_call_id: 'c',
      observation: 'Half right.',
      reward: 0.5,
      info: { secret: 'on' },
      view,
    }),
    callAt(3, { turn: 2, messages, messages_offset: 1, text: 'I give up.' }),
  ])
  await record(trialbook, job)
  await page.goto(`/trials/${job.key.trial_id}`)
  for (const [name, text] of Object.entries({
    User: /Sent to the model.*Guess\./,
    'Tool call': /From the Agent.*guess.*word.*ox/,
    Observation: /Reached the model in turn 2.*Half right\./,
    Reward: /0\.5.*Training only, not in the score/,
    Info: /Scoring only, hidden from the Agent.*secret.*on/,
    View: /Display only, hidden from the Agent/,
  })) {
    await expect(fieldOn(page, name)).toContainText(text)
  }
  await expect(page.getByRole('img', { name: 'o correct, x absent' })).toBeVisible()
  await expect(page.getByText('Half right.')).toHaveCount(1)
  await recordOn(page, 3).getByRole('button', { name: '3 messages' }).click()
  await expect(page.getByText('Half right.')).toHaveCount(2)
})

test('what an Agent wrote stays text, on the page and as a download', async ({ page, trialbook }) => {
  const written = [
    '<script>document.title = "ran"</script>',
    '<img src="/lure.png" onerror="document.title = \'ran\'">',
    '![picture](/lure.png)',
    '[click](javascript:void0)',
  ]
  const text = written.join('\n\n')
  const job = composeEpisode(
    'markup',
    [callAt(1, { text }), stepAt(2, { observation: '{"id":107505301260286111}' })],
    text,
  )
  await record(trialbook, job)
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))
  await page.goto(`/trials/${job.key.trial_id}`)
  for (const line of written) await expect(fieldOn(page, 'Reply')).toContainText(line)
  await expect(fieldOn(page, 'Reply').locator('a, img, script')).toHaveCount(0)
  await expect(fieldOn(page, 'Observation')).toContainText('107505301260286111')
  expect(requested.filter((url) => url.includes('lure'))).toEqual([])

  await page.getByRole('button', { name: /^Artifacts/ }).click()
  const link = page.getByRole('link', { name: 'Download answer.txt' })
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()])
  expect(download.suggestedFilename()).toBe('answer.txt')
  expect(await readFile(await download.path(), 'utf8')).toBe(text)
  const response = await page.request.get(download.url())
  expect(response.headers()['content-type']).toBe('application/octet-stream')
})

test('a long episode opens at any record, and a large field comes whole on request', async ({
  page,
  trialbook,
}) => {
  const large = stepAt(4_000, { observation: `${'line\n'.repeat(10_000)}The end.` })
  const job = composeEpisode('long', stepsUpTo(5_000).with(3_999, large))
  await record(trialbook, job)
  await page.goto(`/trials/${job.key.trial_id}?record=4000`)
  const focused = recordOn(page, 4_000)
  await expect(focused).toHaveAttribute('aria-current')
  await expect(focused).toBeInViewport({ ratio: 1 })
  await expect(page.getByText('Score 100.0%')).toBeInViewport()
  expect(await page.locator('*').count()).toBeLessThan(1_500)

  await focused.getByRole('button', { name: /Load the whole record/ }).click()
  await focused.getByRole('button', { name: 'Show all 10,001 lines' }).click()
  await expect(focused).toContainText('The end.')
})

test('a record near the end is reached, though the rows before it turn out tall', async ({
  page,
  trialbook,
}) => {
  const tall = stepsUpTo(30).map((step) => ({ ...step, observation: 'line\n'.repeat(16) }))
  const job = composeEpisode('tall', tall)
  await record(trialbook, job)
  await page.goto(`/trials/${job.key.trial_id}?record=29`)
  await expect(recordOn(page, 29)).toBeInViewport({ ratio: 1 })
})

test('a running Trial is followed, unless the reader has scrolled away', async ({ page, trialbook }) => {
  const { id, key, steps } = composeEpisode('live', stepsUpTo(1))
  const started = steps.findIndex(({ type }) => type === 'append_records') + 1
  const recorder = await record(trialbook, { id, steps: steps.slice(0, started) })
  const append = (from: number, to: number) =>
    recordAll(recorder, [
      { type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null },
      { type: 'append_records', ...key, records: stepsUpTo(to).slice(from - 1) },
    ])
  await page.goto(`/trials/${key.trial_id}`)
  await expect(recordOn(page, 1)).toBeVisible()

  await append(2, 45)
  await expect(recordOn(page, 45)).toBeInViewport()

  await page.mouse.wheel(0, -100_000)
  await expect(recordOn(page, 1)).toBeInViewport()
  await append(46, 50)
  await recordAll(recorder, steps.slice(started))
  await expect(page.getByText('Score 100.0%')).toBeVisible()
  await expect(recordOn(page, 1)).toBeInViewport()
})
