import type { Page } from '@playwright/test'
import { recordAll } from '@/lib/domain/recorder'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { callAt, composeEpisode, stepAt, stepsUpTo } from '@/test/compose/episode'
import { record } from './support/record'
import { expect, test } from './support/test'

// Tall enough for every record to be drawn at once.
test.use({ viewport: { width: 1280, height: 4000 } })

const recordOn = (page: Page, sequence: number) =>
  page.getByRole('article', { name: `Record ${sequence}`, exact: true })
const fieldOf = (page: Page, sequence: number, name: string) =>
  recordOn(page, sequence).getByRole('group', { name, exact: true })

test('markup in any field runs nothing and requests nothing, and odd characters reach the display', async ({
  page,
  trialbook,
}) => {
  const written = [
    '<script>document.title = "ran"</script>',
    '<img src="/lure.png" onerror="document.title = \'ran\'">',
    `![picture](${trialbook.url}/lure.png "A title")`,
    '[click](javascript:alert("ran"))',
    '[unused]: /lure <!-- aside -->',
  ]
  const text = written.join('\n\n')
  const remote = { type: 'image_url', image_url: { url: `${trialbook.url}/lure.png` } }
  const svg = { type: 'image', artifact: 'lure.svg' }
  const odd = 'a\0b \ud800 \x1b[31mred\x1b[0m 107505301260286111'
  const job = composeEpisode('markup', [
    callAt(1, {
      messages: [
        { role: 'system', content: text },
        { role: 'user', content: [remote, svg] },
      ],
      reasoning: text,
      text,
    }),
    stepAt(2, {
      turn: 1,
      arguments: { text },
      observation: text,
      info: { text },
      view: { kind: 'markdown', markdown: text },
      error: text,
    }),
    stepAt(3, {
      observation: odd,
      info: { id: 107505301260286111n },
      view: { kind: 'key-values', items: [{ label: 'Note', value: text }] },
    }),
    callAt(4, { text: odd }),
  ])
  await record(trialbook, job)
  const requested: string[] = []
  page.on('request', (request) => requested.push(request.url()))
  await page.goto(`/trials/${job.key.trial_id}`)
  await expect(recordOn(page, 4)).toBeVisible()
  const folded = page.getByRole('article').getByRole('button', { name: /^Show all/ })
  while ((await folded.count()) > 0) await folded.first().click()

  const fields = [
    ...['System prompt', 'Reasoning', 'Reply'].map((name) => fieldOf(page, 1, name)),
    ...['Action', 'Observation', 'Info', 'View'].map((name) => fieldOf(page, 2, name)),
    recordOn(page, 2).getByRole('note'),
    fieldOf(page, 3, 'View').getByRole('definition'),
  ]
  for (const field of fields) for (const line of written) await expect(field).toContainText(line)
  await expect(page.getByRole('article').locator('img, script, a[href^="javascript"]')).toHaveCount(0)
  expect(requested.filter((url) => url.includes('lure'))).toEqual([])
  await expect(page).not.toHaveTitle('ran')

  for (const field of [fieldOf(page, 3, 'Observation'), fieldOf(page, 4, 'Reply')]) {
    await expect(field).toContainText('a␀b \\ud800 red 107505301260286111')
    await expect(field.getByText('red', { exact: true })).toHaveCSS('color', /^oklch/)
  }
  await expect(fieldOf(page, 3, 'Info')).toContainText('107505301260286111')
  await page.getByRole('button', { name: 'Record 3 as JSON' }).click()
  await expect(recordOn(page, 3)).toContainText(JSON.stringify(odd))
})

test('each observation says where it went, and a switch leaves only what the Agent saw', async ({
  page,
  trialbook,
}) => {
  const usage = { ...UNREPORTED_CALL, input_tokens: 321 }
  const hidden = {
    reward: 0.5,
    terminated: true,
    info: { key: 'under the mat' },
    view: { kind: 'markdown', markdown: 'A **plan**' },
  }
  const job = composeEpisode('labels', [
    callAt(1, { messages: [{ role: 'user', content: 'Find the key.' }], text: 'I look.', usage }),
    stepAt(2, { turn: 1, observation: 'A hall.', ...hidden }),
    stepAt(3, { turn: 1, observation: 'A cellar.' }),
    callAt(4, {
      turn: 1,
      parent: 3,
      messages: [{ role: 'user', content: 'Search below.' }],
      text: 'Nothing.',
    }),
    callAt(5, {
      turn: 2,
      messages: [{ role: 'user', content: 'You see: A hall.' }],
      messages_offset: 1,
      text: 'Again.',
    }),
    stepAt(6, { turn: 2, observation: 'A garden.' }),
  ])
  await record(trialbook, job)
  await page.goto(`/trials/${job.key.trial_id}`)
  await expect(recordOn(page, 2)).toContainText('reached the model in turn 2')
  await expect(recordOn(page, 3)).toContainText('not found in any request to the model')
  await expect(recordOn(page, 4)).toContainText('Subagent of record 3')
  await expect(recordOn(page, 6)).toContainText('no model call follows')
  await expect(fieldOf(page, 2, 'View').locator('strong')).toHaveText('plan')

  await recordOn(page, 2).getByRole('button', { name: 'turn 2' }).click()
  await expect(recordOn(page, 5)).toHaveAttribute('aria-current')
  await recordOn(page, 5).getByRole('button', { name: '2 messages' }).click()
  const request = page.getByRole('region', { name: 'Request of record 5' })
  await expect(request.getByRole('group')).toHaveText([/Find the key\./, /new in this request.*A hall\./])

  const episode = page.getByRole('group', { name: 'Episode', exact: true }).first()
  const unseen = ['321 tokens in', 'Reward', 'ended', 'under the mat', 'A plan']
  for (const text of unseen) await expect(episode).toContainText(text)
  const firstTurn = page.getByRole('navigation', { name: 'Turns' }).getByRole('button').first()
  await expect(firstTurn).toHaveAccessibleName(/reward \+0\.5/)
  await page.getByRole('switch', { name: 'What the Agent saw' }).click()
  await expect(page).toHaveURL(/saw=true/)
  await page.reload()
  await expect(recordOn(page, 2)).toContainText('A hall.')
  for (const text of unseen) await expect(episode).not.toContainText(text)
  await expect(firstTurn).toHaveAccessibleName('Turn 1, look')
  await expect(firstTurn).not.toContainText('0.5')
})

test('calls that failed reached no model, and their turns are accounted for', async ({ page, trialbook }) => {
  const failed = { error: 'Overloaded.', http_status: 503 }
  const job = composeEpisode('refused', [
    callAt(1, { messages: [{ role: 'user', content: 'Begin.' }], ...failed }),
    callAt(2, { messages_offset: 1, text: 'I look.' }),
    stepAt(3, { turn: 2 }),
    callAt(4, { turn: 3, messages: [{ role: 'user', content: 'Room 3.' }], messages_offset: 1, ...failed }),
    callAt(5, { turn: 4, messages_offset: 2, ...failed }),
  ])
  for (const step of job.steps) if (step.type === 'finish_execution') step.result.turns = 1
  await record(trialbook, job)
  await page.goto(`/trials/${job.key.trial_id}`)
  await expect(fieldOf(page, 1, 'User')).toContainText('in a failed call')
  await expect(fieldOf(page, 2, 'Request')).toContainText(/The same 1 message.*sent to the model/)
  await expect(recordOn(page, 3)).toContainText('whose call failed in turn 3')
  await expect(page.getByRole('article').getByText(/(sent to|reached) the model/)).toHaveCount(1)
  await expect(page.getByText('4 (1 taken, 3 lost to failed model calls)')).toBeVisible()
})

test('the observation that ends a page is traced once its request arrives', async ({ page, trialbook }) => {
  const { id, key, steps } = composeEpisode('live', stepsUpTo(40))
  const started = steps.findIndex(({ type }) => type === 'append_records') + 1
  const recorder = await record(trialbook, { id, steps: steps.slice(0, started) })
  await page.goto(`/trials/${key.trial_id}?record=40`)
  await expect(recordOn(page, 40)).toContainText('no model call follows')
  await recordAll(recorder, [
    { type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null },
    {
      type: 'append_records',
      ...key,
      records: [callAt(41, { messages: [{ role: 'user', content: 'Room 40.' }] })],
    },
  ])
  await expect(recordOn(page, 40)).toContainText('reached the model in turn 41')
})
