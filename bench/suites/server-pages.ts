import type { Settings } from '@/lib/system/settings'
import type { Bench } from '../support/bench'
import type { Figure } from '../support/figure'
import { type JobShape, jobsOf, USUAL_JOB } from '../support/made-job'
import { median, percentile, repeat } from '../support/measure'
import {
  COMPARE,
  JOB_PAGE,
  JOB_TAB_PAGES,
  jobsList,
  PAGES,
  ROUTES,
  SLOWER_PAGES,
  type TimedPage,
} from '../support/page-list'
import { serving, type Visit } from '../support/site'

const QUICK_TRIALS = 2_000
const WARM_UP_VISITS = 10

function describe(shapes: JobShape[]): string {
  return (
    [shapes.length, shapes[0]!.trials].map((count) => count.toLocaleString('en-US')).join(' × ') + ' Trials'
  )
}

/** Each request is for the next Job in turn, and its first visit counts, so that no cache hides the cost of a new one. */
function timePages(
  bench: Bench,
  settings: Settings,
  shapes: JobShape[],
  pages: TimedPage[],
): AsyncGenerator<Figure> {
  const shapeAt = (index: number): JobShape => shapes[index % shapes.length]!
  return serving(settings, async function* (site) {
    async function visitUncached(page: TimedPage): Promise<Visit> {
      await site.emptyCache()
      return site.visit(page, shapes.at(-1)!)
    }
    // Node and the embedded database compile their code as it is used.
    const early = await repeat(WARM_UP_VISITS, async () => (await visitUncached(JOB_PAGE)).seconds)
    yield { label: "A new server's first page", value: early[0]!, unit: 's' }
    yield {
      label: `  median of its first ${WARM_UP_VISITS}, which count nowhere else`,
      value: median(early),
      unit: 's',
    }
    for (const page of pages) {
      const isSlower = SLOWER_PAGES.includes(page)
      const { bytes } = await visitUncached(page)
      await site.emptyCache()
      const times = await repeat(
        isSlower || bench.quick ? bench.repeats : 40,
        async (index) => (await site.visit(page, shapeAt(index), shapeAt(index + 1))).seconds,
      )
      yield {
        label: `${page.name}, ${describe(shapes)}, ${isSlower ? 'median' : 'p95'} (${Math.round(bytes / 1000)} kB)`,
        value: isSlower ? median(times) : percentile(times, 0.95),
        unit: 's',
        target: { atMost: page.seconds },
      }
    }
  })
}

export async function* embeddedPages(bench: Bench): AsyncGenerator<Figure> {
  const shapes = bench.quick ? jobsOf('quick', 2, QUICK_TRIALS) : jobsOf('usual', 10, USUAL_JOB.trials)
  const settings = await bench.homeWith(bench.quick ? 'quick-pages' : 'usual-times-10', shapes)
  yield* timePages(bench, settings, shapes, [...PAGES, ...SLOWER_PAGES])
}

export async function* postgresPages(bench: Bench): AsyncGenerator<Figure> {
  const shapes = jobsOf('usual', 100, USUAL_JOB.trials)
  const settings = await bench.postgresWith('postgres-usual-times-100', shapes)
  yield* timePages(bench, settings, shapes, [...PAGES, ...SLOWER_PAGES])
}

export async function* manyJobsPages(bench: Bench): AsyncGenerator<Figure> {
  const shapes = jobsOf('small', 3_000, 10)
  yield* timePages(bench, await bench.homeWith(`small-times-${shapes.length}`, shapes), shapes, [
    jobsList('Jobs list', ''),
    jobsList('Jobs searched', 'q=second+small-1'),
    jobsList('Jobs by score', 'sort=score'),
    jobsList('Jobs that succeeded', 'status=succeeded'),
    { ...jobsList('Jobs by eval', 'group=eval'), shows: 'tasks_changed' },
    JOB_PAGE,
  ])
}

interface Sizing {
  /** The first visit, by page. */
  first: Map<TimedPage, Visit>
  peakBytes: number
}

/** A new server for each Job, so that its peak memory is that Job's. */
async function* sizeUp(bench: Bench, shape: JobShape, isTimed: boolean): AsyncGenerator<Figure, Sizing> {
  const settings = await bench.homeWith(`sized-${shape.trials}`, [shape])
  return yield* serving(settings, async function* (site) {
    const first = new Map<TimedPage, Visit>()
    // A small Job has too few matches to fill a page, which would pass for growth.
    const slower = bench.quick ? [COMPARE] : SLOWER_PAGES
    for (const page of [...PAGES, ...slower, ...ROUTES]) {
      await site.visit(page, shape)
      await site.emptyCache()
      const visit = await site.visit(page, shape)
      first.set(page, visit)
      if (!isTimed || ROUTES.includes(page)) continue
      const label = `${page.name}, ${describe([shape])}`
      yield { label: `${label}, first visit`, value: visit.seconds, unit: 's' }
      if (bench.quick || !PAGES.includes(page)) continue
      const times = await repeat(20, async () => (await site.visit(page, shape)).seconds)
      const target = { atMost: page.seconds }
      yield { label: `${label}, p95 of later ones`, value: percentile(times, 0.95), unit: 's', target }
    }
    return { first, peakBytes: site.peakBytes() }
  })
}

function greatestGrowth(small: Sizing, large: Sizing, measure: keyof Visit): Pick<Figure, 'label' | 'value'> {
  const growths = [...large.first].map(([page, visit]) => ({
    label: `Most growth in ${measure} at ten times the Trials: ${page.name}`,
    value: visit[measure] / small.first.get(page)![measure],
  }))
  return growths.reduce((most, next) => (next.value > most.value ? next : most))
}

export async function* largeJobPages(bench: Bench): AsyncGenerator<Figure> {
  const trials = bench.quick ? 500 : USUAL_JOB.trials
  const small = yield* sizeUp(bench, { ...USUAL_JOB, trials }, false)
  const large = yield* sizeUp(bench, { ...USUAL_JOB, trials: 10 * trials }, true)
  yield { ...greatestGrowth(small, large, 'seconds'), unit: 'times', target: { atMost: 10 } }
  // Longer numbers take a few more bytes.
  yield { ...greatestGrowth(small, large, 'bytes'), unit: 'times', target: { atMost: 1.05 } }
  yield {
    label: `Growth of the server's peak memory, to ${Math.round(large.peakBytes / 1e6)} MB`,
    value: large.peakBytes / small.peakBytes,
    unit: 'times',
    target: { atMost: 10 },
  }
}

export async function* wideJobPages(bench: Bench): AsyncGenerator<Figure> {
  const shape = { name: 'wide', trials: 30_000, records: 4, agents: 30, checks: 20 }
  yield* serving(await bench.homeWith('wide', [shape]), async function* (site) {
    const spend = JOB_TAB_PAGES.find(({ name }) => name === "Job's spend")!
    await repeat(WARM_UP_VISITS, () => site.visit(spend, shape))
    for (const tab of JOB_TAB_PAGES) {
      // A page of a wide Job has fewer rows, and so lacks the Tasks that the usual one ends with.
      const page = { ...tab, shows: /\d/.test(tab.shows) ? 'task-0' : tab.shows }
      await site.emptyCache()
      const { seconds, bytes } = await site.visit(page, shape)
      const label = `${page.name}, 30 Agents, 20 Verifiers and 30,000 Trials, first visit`
      yield { label, value: seconds, unit: 's', target: { atMost: 1 } }
      const later = await repeat(3, async () => (await site.visit(page, shape)).seconds)
      yield { label: '  later ones, median', value: median(later), unit: 's' }
      yield { label: '  its size', value: bytes / 1e6, unit: 'MB', target: { atMost: 0.5 } }
      yield { label: "  the server's peak memory so far", value: site.peakBytes() / 1e6, unit: 'MB' }
    }
  })
}
