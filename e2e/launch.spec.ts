import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, type Page } from '@playwright/test'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import type { Store } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { runCli, startCliServer } from '@/test/cli'
import { deskEval } from '@/test/compose/desk-eval'
import { createTestStore } from '@/test/store'
import { createTeam, formOf, PASSWORD } from '@/test/team'
import { writeFiles } from '@/test/temporary-folder'
import { test as base } from './support/hydration'

const FIRST_PAGE = { offset: 0, limit: 10 }

interface Site {
  evals: string
  settings: Settings
  store: Store
  serve(): Promise<string>
}

const test = base.extend<{ site: Site }>({
  async site({}, provide) {
    const evals = mkdtempSync(join(tmpdir(), 'trialbook-evals-'))
    writeFiles(evals, { 'desk.eval.ts': deskEval(evals), 'broken.eval.ts': "throw new Error('No data.')" })
    const { store, settings, cleanUp } = await createTestStore()
    let server: Awaited<ReturnType<typeof startCliServer>> | undefined
    const serve = async () => (server = await startCliServer(settings, ['serve', '--evals', evals])).url
    await provide({ evals, settings, store, serve })
    rmSync(join(evals, 'slow'), { force: true })
    await server?.stop()
    await cleanUp()
    rmSync(evals, { recursive: true })
  },
})

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()
const confirm = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name }).click()
const headerOf = (page: Page) => page.getByRole('main').locator('header').first()

async function choose(page: Page, item: string) {
  await page.getByRole('button', { name: /^Actions for/ }).click()
  await page
    .getByRole('group', { name: /^Actions for/ })
    .getByRole('button', { name: item })
    .click()
}

async function walk(page: Page, url: string, evals: string, store: Store) {
  const shown = () => getJobReport(store, /job_\w+/.exec(page.url())![0])
  const outcomes = async () => (await shown()).trials.map(({ task, outcome }) => `${task} ${outcome}`)

  await test.step('the Trials are counted before the Job starts', async () => {
    writeFiles(evals, { slow: '' })
    await page.goto(`${url}/jobs`)
    await page.getByRole('link', { name: 'New Job' }).click()
    await page.getByLabel('Eval').selectOption('desk.eval.ts')
    await expect(page.getByRole('status')).toContainText('6 Trials')
    await page.getByRole('checkbox', { name: 'stand-in simulated' }).uncheck()
    await page.getByRole('searchbox').fill('RARE')
    await press(page, 'Remove them')
    await page.getByLabel('Name', { exact: true }).fill('Monday')
    await expect(page.getByRole('status')).toHaveText('2 Trials 1 Agent × 2 Tasks × 1 attempt')
    await press(page, 'Start Job')
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Monday')
  })
  const original = page.url()
  const { id } = await shown()

  await test.step('cancelling keeps what has finished', async () => {
    await expect.poll(outcomes).toEqual(['a scored', 'b pending'])
    await choose(page, 'Delete')
    await expect(page.getByRole('button', { name: 'Delete Job' })).toBeDisabled()
    await page.keyboard.press('Escape')
    await press(page, 'Cancel Job')
    await confirm(page, 'Cancel Job')
    await expect(headerOf(page)).toContainText('Cancelled')
    expect(await outcomes()).toEqual(['a scored', 'b cancelled'])
  })

  await test.step('a resume and a retry are new executions of the same Trial', async () => {
    rmSync(join(evals, 'slow'))
    writeFiles(evals, { down: '' })
    await choose(page, 'Resume')
    await confirm(page, 'Run 1 Trial')
    await expect(page.getByRole('region', { name: 'What went wrong' })).toContainText('The desk is down.')
    await expect(headerOf(page)).toContainText('Finished')
    const broken = (await shown()).trials[1]!
    rmSync(join(evals, 'down'))
    await press(page, 'Retry errors')
    await confirm(page, 'Run 1 Trial')
    await expect.poll(outcomes).toEqual(['a scored', 'b scored'])
    await page.goto(`${url}/trials/${broken.id}`)
    await expect(page.getByRole('button', { name: /(First try|Retry \d).*Environment/ })).toBeVisible()
  })

  await test.step('a Trial and a Job are rerun as linked Jobs', async () => {
    await press(page, 'Rerun this Trial')
    await confirm(page, 'Run 1 Trial')
    await expect(page.getByRole('link', { name: 'one Trial' })).toBeVisible()
    await expect.poll(outcomes).toEqual(['b scored'])
    await page.goto(original)
    await choose(page, 'Rerun')
    await confirm(page, 'Run 2 Trials')
    await expect(page.getByText('Rerun of', { exact: true })).toBeVisible()
    await expect.poll(outcomes).toEqual(['a scored', 'b scored'])
  })

  await test.step('an edited Verifier refuses a rerun, and gives a rescore', async () => {
    writeFiles(evals, { 'desk.eval.ts': deskEval(evals, { wanted: 'no' }) })
    await page.goto(original)
    await choose(page, 'Rerun')
    await confirm(page, 'Run 2 Trials')
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
      'the Verifier "right" has changed',
    )
    await page.keyboard.press('Escape')
    await choose(page, 'Rescore')
    await confirm(page, 'Rescore')
    await expect(page.getByText('Rescore of', { exact: true })).toBeVisible()
    await expect(headerOf(page)).toContainText('Finished')
    expect((await shown()).trials.map(({ score }) => score)).toEqual([0, 0])
    expect((await getJobReport(store, id)).trials.map(({ score }) => score)).toEqual([1, 1])
  })
}

test('Retry errors offers a rescore where only scores lack, and a rescore keeps its eval', async ({
  page,
  site,
}) => {
  const mended = deskEval(site.evals)
  const throwing = mended.replace("output === 'yes'", 'output.no.such')
  writeFiles(site.evals, { 'desk.eval.ts': throwing, 'mended.eval.ts': mended })
  await page.goto(`${await site.serve()}/jobs/new?eval=desk.eval.ts`)
  await press(page, 'Start Job')
  await press(page, 'Retry errors')
  await expect(page.getByRole('dialog')).toContainText('6 Trials lack only a score.')
  await expect(page.getByRole('dialog').getByRole('button')).toHaveText(['Cancel', 'Rescore'])
  await page.getByRole('dialog').getByLabel('Eval').selectOption('mended.eval.ts')
  await confirm(page, 'Rescore')
  await expect(page.getByText('Rescore of', { exact: true })).toBeVisible()
  await expect(headerOf(page)).toContainText('Finished')
  await choose(page, 'Rescore')
  await expect(page.getByRole('dialog').getByLabel('Eval')).toHaveValue('mended.eval.ts')
})

test('a Job stays partial through a retry of its errors, until it is resumed', async ({ page, site }) => {
  const source = deskEval(site.evals, { tasks: "['a', 'b', 'c', 'd']" })
  const failing = source.replace("task.name === 'b'", "task.name === 'c'")
  writeFiles(site.evals, { 'desk.eval.ts': failing, slow: '', down: '' })
  const url = await site.serve()
  await page.goto(`${url}/jobs/new?eval=desk.eval.ts`)
  await press(page, 'Start Job')
  await expect(page.getByRole('progressbar', { name: 'Trials played' })).toHaveAttribute('aria-valuenow', '7')
  await press(page, 'Cancel Job')
  await confirm(page, 'Cancel Job')
  await expect(headerOf(page)).toContainText(/Cancelled\s*partial/)

  rmSync(join(site.evals, 'down'))
  await press(page, 'Retry errors')
  await confirm(page, 'Run 2 Trials')
  await expect(headerOf(page)).toContainText('Partial')
  await expect(page.getByRole('note')).toContainText('7 of 8 Trials')
  await page.goto(`${url}/jobs?status=partial`)
  await page
    .getByRole('row', { name: /Partial/ })
    .getByRole('link', { name: 'Desk', exact: true })
    .click()

  rmSync(join(site.evals, 'slow'))
  await press(page, 'Resume')
  await confirm(page, 'Run 1 Trial')
  await expect(headerOf(page)).toContainText('Finished')
  await expect(page.getByRole('note')).toHaveCount(0)
})

test('a Job is started, cancelled, retried, rerun and rescored, all within a second project', async ({
  page,
  site,
}) => {
  const second = await (await createTeam(site.store)).addProject('Second')
  const url = await site.serve()
  await page.goto(`${url}/sign-in`)
  await page.getByLabel('Email').fill(formOf('owner').email)
  await page.getByLabel('Password').fill(PASSWORD)
  await press(page, 'Sign in')
  await expect(page).toHaveURL(/\/jobs\?project=default$/)
  const example = page.getByRole('button', { name: 'Play the example' })
  await expect(example).toBeVisible()
  await page.goto(`${url}/jobs?project=${second.projectId}`)
  await expect(page.getByText('No Jobs yet')).toBeVisible()
  await expect(example).toHaveCount(0)
  await walk(page, url, site.evals, second)
  expect((await listJobs(second, FIRST_PAGE)).total).toBe(4)
  expect((await listJobs(site.store, FIRST_PAGE)).total).toBe(0)
})

test('the notice of a Job from a terminal has a button only where the server can resume it', async ({
  page,
  site,
}) => {
  const url = await site.serve()
  const unpriced = `export default {
    concurrency: 1,
    tasks: [{ name: 'a' }, { name: 'b' }],
    agents: [{ name: 'unpriced', harness: () => 'yes' }],
    verifiers: [{ name: 'always', check: () => true }],
  }`
  async function runUntilStopped(file: string) {
    writeFiles(site.evals, { [file]: unpriced })
    const run = await runCli(site.settings, ['run', join(site.evals, file), '--max-spend', '1', '--json'])
    const { id } = JSON.parse(run.stdout)
    await runCli(site.settings, ['job', 'show', id])
    await page.goto(`${url}/jobs/${id}`)
    return id
  }
  const unlisted = await runUntilStopped('.unlisted/other.eval.ts')
  await expect(page.getByText(`npx trialbook job resume ${unlisted} --max-spend none`)).toBeVisible()

  const id = await runUntilStopped('unpriced.eval.ts')
  await press(page, 'Resume')
  await page.getByRole('dialog').getByRole('spinbutton').fill('')
  await confirm(page, 'Run 1 Trial')
  await expect
    .poll(async () => (await getJobReport(site.store, id)).trials.map(({ status }) => status))
    .toEqual(['succeeded', 'succeeded'])
})

test('a broken eval shows its error, and a Job from a terminal is rerun only from a listed eval', async ({
  page,
  site,
}) => {
  const url = await site.serve()
  await page.goto(`${url}/jobs/new?eval=broken.eval.ts`)
  await expect(page.getByRole('region', { name: 'This eval did not load' })).toContainText('No data.')
  writeFiles(site.evals, { 'broken.eval.ts': deskEval('', { tasks: '[...Array(5000).keys()].map(String)' }) })
  await press(page, 'Load again')
  await page.getByRole('searchbox').fill('499')
  await press(page, 'Only these 15')
  await expect(page.getByRole('status')).toContainText('30 Trials')

  async function runAndChooseRerun(file: string) {
    const job = JSON.parse((await runCli(site.settings, ['run', join(site.evals, file), '--json'])).stdout)
    await runCli(site.settings, ['job', 'show', job.id])
    await page.goto(`${url}/jobs/${job.id}`)
    await choose(page, 'Rerun')
    return job
  }
  await runAndChooseRerun('desk.eval.ts')
  await confirm(page, 'Run 6 Trials')
  await expect(page.getByText('Rerun of')).toBeVisible()

  writeFiles(site.evals, { '.unlisted/other.eval.ts': deskEval('') })
  const job = await runAndChooseRerun('.unlisted/other.eval.ts')
  await expect(page.getByRole('dialog').locator('code')).toHaveText(`npx trialbook job rerun ${job.id}`)
  await expect(page.getByRole('dialog').getByRole('button', { name: /^Run/ })).toHaveCount(0)
})
