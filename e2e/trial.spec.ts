import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { recordAll } from '@/lib/domain/recorder'
import { callAt, composeEpisode, stepAt, stepsUpTo, toolCall } from '@/test/compose/episode'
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
  await expect(fieldOn(page, 'check')).toContainText(/Failed.*0\.0%.*needs 100\.0% to pass/)
  await expect(page.getByRole('button', { name: /Retry 1.*counted/ })).toHaveAttribute('aria-current')
  await expect(fieldOn(page, 'Reply')).toContainText('An answer.')
  await expect(
    page.getByRole('region', { name: 'Details' }).getByText('took no further action'),
  ).toBeVisible()
  await expect(page.getByRole('link', { name: 'Grade it' })).toHaveAttribute(
    'href',
    `/reviews/${trialId}?verifier=person`,
  )

  await page.getByRole('button', { name: /First try.*Provider error/ }).click()
  await expect(page).toHaveURL(/execution=0/)
  await page.reload()
  await expect(page.getByRole('note')).toContainText('It met rate_limited.')
  await expect(fieldOn(page, 'Reply')).toContainText('First try.')

  await page.getByRole('button', { name: 'Usage' }).click()
  await expect(page.getByRole('row', { name: /^Agent/ })).toContainText('at least $0.01')
  await expect(page.getByRole('row', { name: /First try/ })).toContainText('unknown')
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
    User: /sent to the model.*Guess\./,
    'Tool call': /from the Agent.*guess.*word.*ox/,
    Observation: /reached the model in turn 2.*Half right\./,
    Reward: /0\.5.*training only/,
    Info: /secret: on.*scoring only/,
    View: /display only/,
  })) {
    await expect(fieldOn(page, name)).toContainText(text)
  }
  await expect(page.getByRole('img', { name: 'o correct, x absent' })).toBeVisible()
  await expect(page.getByText('Half right.')).toHaveCount(1)
  await recordOn(page, 3).getByRole('button', { name: '3 messages' }).click()
  await expect(page.getByText('Half right.')).toHaveCount(2)
})

test('the first screen has the Task, the answer, the cause once and the transcript, with code drawn as code', async ({
  page,
  trialbook,
}) => {
  const patch = '--- a/sum.py\n+++ b/sum.py\n@@ -1 +1 @@\n-total = 0\n+total = 1'
  const edit = { path: 'src/sum.py', old_str: 'total = 0', new_str: 'total = 1' }
  const job = composeEpisode('coding', [
    callAt(1, {
      messages: [{ role: 'system', content: `${'Be careful.\n'.repeat(40)}The last rule.` }],
      tool_calls: [toolCall('bash', { command: "cat > sum.py <<'END'\nimport math\nEND" })],
    }),
    stepAt(2, { turn: 1, action: '', observation: `${'writing\n'.repeat(50)}Disk nearly full` }),
    callAt(3, { turn: 2, tool_calls: [toolCall('editor', edit)] }),
    stepAt(4, { turn: 2, action: 'editor', tool_call_id: 'c', observation: patch }),
  ])
  for (const step of job.steps) {
    if (step.type === 'plan_trials') step.tasks[0]!.input = 'Mend the sum.'
    if (step.type !== 'finish_execution') continue
    Object.assign(step.result, { stop_reason: 'max_seconds', output: patch })
    Object.assign(step.result.verifier_results[0]!, {
      kind: 'agent',
      feedback: 'It is **off by one**.',
      evidence: ['Expected: 0\nActual: 1'],
    })
  }
  await record(trialbook, job)
  await page.setViewportSize({ width: 1440, height: 900 })
  await page.goto(`/trials/${job.key.trial_id}`)
  await expect(page.getByRole('region', { name: 'Diagnostics' })).toContainText('No other problem')
  await expect(page.getByText('ran out of time')).toHaveCount(1)
  await expect(fieldOn(page, 'Task')).toContainText('Mend the sum.')
  await expect(fieldOn(page, 'Final answer')).toContainText('adds 1 line and removes 1, in sum.py')
  expect((await recordOn(page, 1).boundingBox())!.y).toBeLessThan(400)
  await expect(page.getByRole('navigation', { name: 'Turns' })).toHaveText(/Write sum\.py.*Edit sum\.py/)
  await expect(fieldOn(page, 'check').locator('strong')).toHaveText('off by one')
  await expect(fieldOn(page, 'check').getByRole('definition')).toHaveText(['0', '1'])

  await expect(fieldOn(page, 'System prompt')).not.toContainText('The last rule.')
  await expect(recordOn(page, 1).locator('.terminal .hljs-keyword')).toHaveText('import')
  await expect(recordOn(page, 2).locator('.terminal')).toContainText('Disk nearly full')
  await expect(recordOn(page, 3).getByRole('deletion')).toHaveText('total = 0')
  await expect(recordOn(page, 3).getByRole('insertion')).toHaveText('total = 1')
  await expect(recordOn(page, 4).locator('[data-change=added]')).toHaveText('+total = 1')

  const find = page.getByRole('search', { name: 'Episode' })
  await find.getByRole('textbox').fill('import math')
  await expect(find).toContainText('1 of 1')
  // In the excerpt, and across two colours.
  await expect.poll(() => page.evaluate(() => CSS.highlights.get('found')?.size)).toBe(2)
  await find.getByRole('textbox').fill('mend the')
  await expect(find).toContainText('In the Task')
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
