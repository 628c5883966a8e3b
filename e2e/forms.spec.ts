import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { type BrowserContext, expect, type Page } from '@playwright/test'
import { recordAll } from '@/lib/domain/recorder'
import { listRubrics } from '@/lib/store/audits/rubrics'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { editJob, tagJob } from '@/lib/store/jobs/edit-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { createInvitation } from '@/lib/store/team/invitations'
import { callAt, composeEpisode, stepsUpTo } from '@/test/compose/episode'
import { type ComposedTrial, composeJob } from '@/test/compose/job'
import { formOf, PASSWORD } from '@/test/team'
import { signIn, type TeamSite, test } from './support/team-site'

const unique = (name: string) => `${name} ${randomUUID().slice(0, 8)}`
const main = (page: Page) => page.getByRole('main')
const heading = (page: Page) => page.getByRole('heading', { level: 1 })
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const press = (page: Page, name: string | RegExp) => button(page, name).click()
const goBy = (page: Page, name: string) => page.getByRole('banner').getByRole('link', { name }).click()

/** A new project, with the browser signed in as its owner. */
async function enter(context: BrowserContext, site: TeamSite) {
  const store = await site.team.addProject(unique('Forms'))
  const person = await site.team.add(unique('owner'), 'owner', store)
  await signIn(context, site, person)
  async function addJob(name: string, trials: ComposedTrial[] = [{ task: 'a' }]) {
    const job = composeJob(unique(name), trials)
    await recordAll(createStoreRecorder(store, job.id), job.steps)
    return job
  }
  return { store, person, addJob }
}

/** The first poll shows that the page has come alive. */
async function open(page: Page, path: string) {
  await Promise.all([page.waitForResponse(/\/api\/ui\//), page.goto(path)])
}

async function chooseFromMenu(page: Page, job: string, item: string) {
  const name = new RegExp(`^Actions for ${job}`)
  await press(page, name)
  await page.getByRole('group', { name }).getByRole('button', { name: item }).click()
}

/** Holds the next POST of a write, before the server has it or after, until `release` is called. */
async function hold(page: Page, write: string, what: 'request' | 'reply') {
  const events = new EventEmitter()
  const [held, released] = [once(events, 'held'), once(events, 'released')]
  let isFirst = true
  await page.route(new RegExp(`/api/ui/${write}\\?`), async (route) => {
    if (!isFirst || route.request().method() !== 'POST') return route.fallback()
    isFirst = false
    const response = what === 'reply' ? await route.fetch() : null
    events.emit('held')
    await released
    await (response ? route.fulfill({ response }) : route.continue()).catch(() => {})
  })
  return { held, release: () => events.emit('released') }
}

test('a rubric survives Enter, Escape and a reload, and a double click deletes none', async ({
  page,
  context,
  site,
}) => {
  const { store, addJob } = await enter(context, site)
  await open(page, `/jobs/${(await addJob('letters')).id}?tab=trials`)
  const sent: string[] = []
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()))
  const name = page.getByLabel('Rubric name')
  await press(page, 'Send to review')
  await name.fill('dropped')
  await press(page, 'Cancel')
  await press(page, 'Send to review')
  await expect(name).toHaveValue('')

  await name.fill('manners')
  await page.getByRole('textbox', { name: 'Criterion' }).fill('tone')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await open(page, page.url())
  await press(page, 'Send to review')
  await expect(name).toHaveValue('manners')
  expect(sent).toEqual([])
  await press(page, 'Send')
  await press(page, 'Close')

  await press(page, 'Send to review')
  await expect(name).toHaveValue('')
  await page.getByRole('combobox', { name: 'Rubric' }).selectOption('manners')
  await button(page, 'Delete').dblclick()
  await expect(button(page, 'Keep it')).toBeFocused()
  expect(await listRubrics(store)).toHaveLength(1)
  await press(page, 'Delete it')
  await expect.poll(() => listRubrics(store)).toEqual([])
})

test("Edit tags keeps a colleague's tag, and only listed Jobs count as ticked", async ({
  page,
  context,
  site,
}) => {
  const { store, addJob } = await enter(context, site)
  const [first, second, third] = [await addJob('first'), await addJob('second'), await addJob('third')]
  await tagJob(store, first.id, ['old', 'kept'])
  await open(page, '/jobs')
  await chooseFromMenu(page, 'first', 'Edit tags')
  await button(page, 'Remove old').dblclick()
  await page.getByLabel('Add tags').fill('mine')
  const saving = await hold(page, 'editJob', 'request')
  await press(page, 'Save')
  await saving.held
  await tagJob(store, first.id, ['theirs'])
  saving.release()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect((await findJob(store, first.id)).tags).toEqual(['kept', 'theirs', 'mine'])

  await addJob('fourth')
  for (const name of ['first', 'second', 'third', 'fourth']) await page.getByLabel(`Compare ${name}`).check()
  await chooseFromMenu(page, 'fourth', 'Archive')
  await expect(page.getByRole('link', { name: 'Compare 3 Jobs' })).toBeVisible()
  await page.getByRole('searchbox').fill('no such name')
  await editJob(store, second.id, { archived: true })
  await deleteJob(store, third.id)
  await expect(page.getByRole('link', { name: 'Compare 1 Job' })).toHaveAttribute(
    'href',
    new RegExp(first.id),
  )
})

test('Cancel withdraws what a dialog sent, or says that it came too late', async ({
  page,
  context,
  site,
}) => {
  const { id } = await (await enter(context, site)).addJob('kept')
  async function cancelInTime(write: string, submit: string) {
    const { held, release } = await hold(page, write, 'request')
    await page.getByRole('dialog').getByRole('button', { name: submit, exact: true }).click()
    await held
    await press(page, 'Cancel')
    await expect(page.getByRole('dialog')).toHaveCount(0)
    const reply = page.waitForResponse((response) => response.request().method() === 'POST')
    release()
    expect(await (await reply).json(), write).toEqual({ detail: 'This was cancelled, and nothing was done.' })
  }

  await open(page, `/jobs/${id}?tab=trials`)
  for (const [item, write, submit] of [
    ['Rename', 'editJob', 'Save'],
    ['Edit tags', 'editJob', 'Save'],
    ['Delete', 'deleteJob', 'Delete Job'],
  ] as const) {
    await chooseFromMenu(page, 'kept', item)
    await cancelInTime(write, submit)
  }
  await press(page, 'Send to review')
  await cancelInTime('requestAudit', 'Send')

  await chooseFromMenu(page, 'kept', 'Rename')
  await page.getByRole('textbox', { name: 'Name' }).fill('renamed')
  const { held, release } = await hold(page, 'editJob', 'reply')
  await press(page, 'Save')
  await held
  await press(page, 'Cancel')
  release()
  await expect(page.getByRole('dialog')).toContainText('It was too late to cancel')
  await press(page, 'Close')
  await expect(heading(page)).toHaveText('renamed')

  await open(page, '/settings')
  for (const [opener, write, submit] of [
    ['Rename', 'renameProject', 'Save'],
    ['New project', 'createProject', 'Create'],
    ['New token', 'createToken', 'Create'],
    ['Invite', 'invite', 'Make the link'],
  ] as const) {
    await press(page, opener)
    await cancelInTime(write, submit)
  }
})

test('imports go on between pages, and their results outlive a reload', async ({ page, context, site }) => {
  await enter(context, site)
  const imports = page.getByRole('list', { name: 'Imports' })
  const fileOf = (name: string, value: object) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(JSON.stringify(value)),
  })
  await open(page, '/jobs')
  const first = await hold(page, 'import', 'request')
  await page
    .getByLabel('Files to import')
    .setInputFiles([fileOf('good.jsonl', callAt(1)), fileOf('bad.json', { a: 1 })])
  await first.held
  await goBy(page, 'Compare')
  await expect(heading(page)).toHaveText('Compare')
  first.release()
  await expect(page.getByRole('note')).toContainText('bad.json')
  await page.getByRole('link', { name: 'See why' }).click()
  await expect(imports).toContainText('Imported good.jsonl')

  const cut = await hold(page, 'import', 'request')
  await page.getByLabel('Files to import').setInputFiles(fileOf('cut.jsonl', callAt(1)))
  await cut.held
  const asked: string[] = []
  page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept())
  await page.reload()
  expect(asked).toEqual(['beforeunload'])
  await expect(imports.getByRole('listitem')).toHaveText([
    /Imported good/,
    /bad.json: no run was found/,
    /cut.jsonl .* the page was left/,
  ])
  await press(page, 'Dismiss bad.json')
  await page.reload()
  await expect(imports.getByRole('listitem')).toHaveCount(2)
})

test('New Job keeps what was typed through an outage and a reload, until it starts', async ({
  page,
  context,
  site,
}) => {
  await enter(context, site)
  const name = page.getByRole('textbox', { name: 'Name', exact: true })
  await page.goto('/jobs/new')
  await name.fill('mine')
  await page.getByLabel('Attempts').fill('3')
  await page.getByRole('checkbox', { name: /stand-in/ }).uncheck()
  await context.setOffline(true)
  await press(page, 'Start Job')
  await expect(main(page).getByRole('alert')).toContainText('This browser is offline.')
  await context.setOffline(false)
  await expect(name).toHaveValue('mine')
  await page.reload()
  await expect(main(page)).toContainText('1 Agent × 3 Tasks × 3 attempts')
  await press(page, 'Start Job')
  await expect(heading(page)).toHaveText('mine')
  await page.goto('/jobs/new')
  await expect(main(page)).toContainText('2 Agents × 3 Tasks × 1 attempt')
})

test('exports follow the sort, and no page outlives its rows or its filter', async ({
  page,
  context,
  site,
}) => {
  const { addJob } = await enter(context, site)
  const tasks = Array.from({ length: 120 }, (_, index) => `task-${index}`)
  const rising = await addJob(
    'rising',
    tasks.map((task, index) => ({ task, score: index / 120 })),
  )
  await open(page, `/jobs/${rising.id}?tab=trials&sort=-score&page=9`)
  await expect(page.getByRole('navigation', { name: 'Pages' })).toContainText('101–120 of 120')
  await expect(page).toHaveURL(/page=3/)
  await press(page, 'Export')
  for (const name of ['Trials as CSV', 'Trials as JSON Lines']) {
    const reply = await page.request.get((await page.getByRole('link', { name }).getAttribute('href'))!)
    const lines = (await reply.text()).split('\n')
    expect(lines.flatMap((line) => /task-\d+/.exec(line)?.[0] ?? [])).toEqual(tasks.toReversed())
  }
  await page.goto('/jobs?page=4')
  await expect(page.getByRole('rowheader')).toHaveText([/rising/])

  const pair = await addJob(
    'pair',
    ['old', 'new'].flatMap((agent) =>
      tasks.slice(0, 40).map((task, index) => ({
        agent,
        task,
        score: agent === 'old' ? 1 : 0,
        tags: index < 32 ? ['most'] : [],
      })),
    ),
  )
  const pager = page.locator('#differences').getByRole('navigation', { name: 'Pages' })
  await page.goto(`/compare?job=${pair.id}&show=regressions&page=3`)
  await expect(pager).toContainText('31–40 of 40')
  await page.getByLabel('Task tag').selectOption('most')
  await expect(pager).toContainText('1–15 of 32')
  await pager.getByLabel('Next page').click()
  await expect(pager).toContainText('16–30 of 32')
  await page
    .getByRole('link', { name: /^Side by side/ })
    .first()
    .click()
  await expect(page).toHaveURL(/compare\/trials/)
  await main(page).getByRole('link', { name: 'Compare', exact: true }).click()
  await expect(pager).toContainText('16–30 of 32')
  await expect(page).toHaveURL(/show=regressions/)
})

test('a running Trial that is longer than the window is followed', async ({ page, context, site }) => {
  const { store } = await enter(context, site)
  const { id, key, steps } = composeEpisode(unique('live'), stepsUpTo(30))
  const recorder = createStoreRecorder(store, id)
  const beat = () => ({ type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null }) as const
  const record = (sequence: number) => page.getByRole('article', { name: `Record ${sequence}`, exact: true })
  await recordAll(recorder, [
    ...steps.slice(0, steps.findIndex(({ type }) => type === 'append_records') + 1),
    beat(),
  ])
  await page.goto(`/trials/${key.trial_id}`)
  await expect(record(30)).toBeInViewport()
  await page.keyboard.press('Shift')
  await recordAll(recorder, [beat(), { type: 'append_records', ...key, records: stepsUpTo(45).slice(30) }])
  await expect(record(45)).toBeInViewport()
})

/** The server does what the form asks, and neither its reply nor its cookies reach the browser. */
async function pressTwiceOverLostReply(page: Page, name: string) {
  await page.route(
    /\/api\/ui\/account\//,
    async (route) => {
      const request = route.request()
      const init = { method: 'POST', headers: await request.allHeaders(), body: request.postData() }
      expect((await fetch(request.url(), init)).status).toBe(200)
      await route.abort()
    },
    { times: 1 },
  )
  await press(page, name)
  await expect(main(page)).toContainText('The server does not answer. This may or may not have been done.')
  await press(page, name)
}

test('the account forms say what happened, and are safe to repeat', async ({ page, context, site }) => {
  const { accounts, owner } = site.team
  const { name, email } = formOf(unique('newcomer'))
  await page.goto(`/join?code=${await createInvitation(site.store, owner.id, { role: 'member', note: '' })}`)
  await page.getByLabel('Your name').fill(name)
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(PASSWORD)
  await pressTwiceOverLostReply(page, 'Create account')
  await expect(heading(page)).toHaveText('Jobs')

  await open(page, '/account')
  await page.getByLabel('Current password').fill(PASSWORD)
  await page.getByLabel('New password').fill('a second long password')
  await pressTwiceOverLostReply(page, 'Change password')
  await expect(heading(page)).toHaveText('Your password was changed')

  await page.getByRole('link', { name: 'Continue' }).click()
  await expect(heading(page)).toHaveText('Jobs')
  await page.getByTitle('Projects and account').click()
  await context.setOffline(true)
  await press(page, 'Sign out')
  await expect(page.getByText('This browser is offline. You may still be signed in.')).toBeVisible()
  await context.setOffline(false)
  await press(page, 'Sign out')
  await expect(heading(page)).toHaveText('Sign in')

  const link = `/reset-password?code=${await accounts.createResetCode(email)}`
  await page.goto(link)
  await page.getByLabel('New password').fill('a third long password')
  await pressTwiceOverLostReply(page, 'Set password')
  await expect(main(page)).toContainText('Your new password is set.')
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill('a third long password')
  await expect(button(page, 'Sign in')).toBeEnabled()
  await context.setOffline(true)
  await press(page, 'Sign in')
  await expect(main(page)).toContainText('This browser is offline. Try again.')
  await context.setOffline(false)
  await press(page, 'Sign in')
  await expect(heading(page)).toHaveText('Jobs')
  await page.goto(link)
  await expect(heading(page)).toHaveText('This link no longer works')
})
