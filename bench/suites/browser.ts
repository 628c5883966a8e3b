import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'
import { formatCount } from '@/lib/values/format'
import { JOBS_LIST_SCRIPT_BYTES, scriptsFetchedBy } from '@/test/page-loading'
import { type Bench, recordJobs } from '../support/bench'
import { type Sight, Site, type Visit, type Wait } from '../support/browser'
import type { Figure } from '../support/figure'
import { firstTrialIdOf, jobIdOf, type JobShape, RARE_WORD, USUAL_JOB } from '../support/made-job'
import { median, repeat } from '../support/measure'

const FIRST_ROW = 'table[aria-label=Trials] tbody tr'
const FIRST_RECORD: Sight = { selector: 'article[aria-label="Record 1"]' }
/** About 80 words a minute. */
const BETWEEN_KEYS_MS = 150

function figuresOf(label: string, waits: Wait[], atMost: number): Figure[] {
  return [
    { label, value: median(waits.map((wait) => wait.seconds)), unit: 's', target: { atMost } },
    {
      label: "  CPU of the page's main thread",
      value: median(waits.map((wait) => wait.cpuSeconds)),
      unit: 's',
    },
  ]
}

/** The browser is cold each time, but the server has loaded the page's code. */
export async function visitAgain<Value>(
  bench: Bench,
  site: Site,
  work: (visit: Visit) => Promise<Value>,
): Promise<Value[]> {
  const [, ...values] = await repeat(bench.quick ? 2 : bench.repeats + 1, () => site.visit(work))
  return values
}

async function browseJob(visit: Visit, shape: JobShape): Promise<Record<'rows' | 'verdict' | 'text', Wait>> {
  const rows = await visit.open(`/jobs/${jobIdOf(shape)}?tab=trials`, { selector: FIRST_ROW })
  const filters = visit.page.getByRole('group', { name: 'Filters' })
  const failed = filters.getByRole('button', { name: /^Failed/ })
  const counted = (count: string): Sight => ({ selector: '[aria-label=Filters] [role=status]', text: count })
  const failures = (await failed.innerText()).replace(/^Failed\s*/, '')
  // The count is drawn from the same answer as the rows.
  const verdict = await visit.act(() => failed.click(), counted(`${failures} Trials`))
  await visit.act(() => failed.click(), counted(formatCount(shape.trials)))
  const text = await visit.act(
    () => filters.getByRole('searchbox').pressSequentially(RARE_WORD, { delay: BETWEEN_KEYS_MS }),
    { selector: `${FIRST_ROW} mark`, text: RARE_WORD },
  )
  return { rows, verdict, text }
}

export async function* browserJob(bench: Bench): AsyncGenerator<Figure> {
  const shape = bench.quick ? { ...USUAL_JOB, trials: 1_000 } : USUAL_JOB
  yield* Site.serving(await bench.homeWith(`one-job-of-${shape.trials}`, [shape]), async function* (site) {
    const scripts = await site.visit(({ page }) => scriptsFetchedBy(page, '/jobs'))
    yield {
      label: 'JavaScript transferred for the Jobs list',
      value: scripts.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6,
      unit: 'MB',
      target: { atMost: JOBS_LIST_SCRIPT_BYTES / 1e6 },
    }
    const visits = await visitAgain(bench, site, (visit) => browseJob(visit, shape))
    const label = `First rows of a Job of ${formatCount(shape.trials)} Trials, cold browser`
    yield* figuresOf(
      label,
      visits.map(({ rows }) => rows),
      0.7,
    )
    yield* figuresOf(
      'Filter it by verdict, from the click',
      visits.map(({ verdict }) => verdict),
      0.2,
    )
    yield* figuresOf(
      'Filter it by transcript text, from the last key',
      visits.map(({ text }) => text),
      0.3,
    )
  })
}

async function openTrial(visit: Visit, shape: JobShape): Promise<Wait & { heap: number }> {
  const wait = await visit.open(`/trials/${firstTrialIdOf(shape)}`, FIRST_RECORD)
  // The outline and the diagnostics read every record. They count towards the heap, and must not hold up the next visit.
  await visit.page.getByRole('button', { name: /^Turn 1,/ }).waitFor()
  await visit.page
    .getByText(/^Checking/)
    .first()
    .waitFor({ state: 'detached', timeout: 120_000 })
  return { ...wait, heap: await visit.heapMegabytes() }
}

export async function* browserTrial(bench: Bench): AsyncGenerator<Figure> {
  const sizes = bench.quick ? [2_000] : [2_000, 100_000]
  const shapes = sizes.map((records) => ({ name: `records-${records}`, trials: 2, records }))
  yield* Site.serving(await bench.homeWith(`long-trials-${sizes.length}`, shapes), async function* (site) {
    for (const [index, shape] of shapes.entries()) {
      const allowance = index === 0 ? 1 : 1.5
      const visits = await visitAgain(bench, site, (visit) => openTrial(visit, shape))
      const label = `Open a Trial of ${formatCount(shape.records)} records, cold browser`
      yield* figuresOf(label, visits, (600 * allowance) / 1000)
      const heap = median(visits.map((visit) => visit.heap))
      yield { label: '  JavaScript heap', value: heap, unit: 'MB', target: { atMost: 30 * allowance } }
    }
  })
}

async function gradeTrials(visit: Visit, count: number): Promise<Wait[]> {
  const { page } = visit
  await page.goto('/reviews')
  await page
    .context()
    .addCookies([{ name: REVIEWER_COOKIE, value: 'bench', url: new URL(page.url()).origin }])
  await visit.open('/reviews/next', FIRST_RECORD)
  return repeat(count, async () => {
    await page.keyboard.press('3')
    // Each Trial has a timeline of its own, so a first record without this mark is the next Trial's.
    await page.locator(FIRST_RECORD.selector).evaluate((record) => record.setAttribute('data-graded', ''))
    const next = { selector: `${FIRST_RECORD.selector}:not([data-graded])` }
    const wait = await visit.act(() => page.keyboard.press('Enter'), next)
    await page.getByText('Review saved.').waitFor()
    return wait
  })
}

export async function* browserGrading(bench: Bench): AsyncGenerator<Figure> {
  // One Trial in fifty awaits a grade.
  const [trials, grades] = bench.quick ? [500, 5] : [2_000, 21]
  const settings = bench.emptyHome()
  await recordJobs(settings, [{ name: 'to-grade', trials, records: 10 }])
  yield* Site.serving(settings, async function* (site) {
    const waits = await site.visit((visit) => gradeTrials(visit, grades))
    yield* figuresOf(`Next Trial after a grade, from the key, median of ${grades}`, waits, 0.1)
  })
}
