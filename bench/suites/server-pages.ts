import type { Settings } from '@/lib/system/settings'
import { startCliServer } from '@/test/cli'
import { createTestDatabase } from '@/test/database'
import { type Bench, recordJobs } from '../support/bench'
import type { Figure } from '../support/figure'
import { firstTrialIdOf, jobIdOf, type JobShape, RARE_WORD, USUAL_JOB } from '../support/made-job'
import { fetchText, median, percentile, repeat, secondsOf } from '../support/measure'

const PAGE_SECONDS = 0.2

function usualJobs(count: number): JobShape[] {
  return Array.from({ length: count }, (_, index) => ({ ...USUAL_JOB, name: `usual-${index}` }))
}

function pagesOf(shape: JobShape): Record<string, string> {
  const job = `/jobs/${jobIdOf(shape)}`
  return {
    'Jobs list': '/jobs',
    Job: job,
    "Job's Trials": `${job}?tab=trials`,
    "Job's failed Trials": `${job}?tab=trials&verdict=failed`,
    Trial: `/trials/${firstTrialIdOf(shape)}`,
    Queue: '/reviews',
  }
}

/** Each request is for the next Job in turn, and the first ones count, so that no cache hides the cost of a new one. */
async function* timePages(
  bench: Bench,
  settings: Settings,
  shapes: JobShape[],
  where: string,
): AsyncGenerator<Figure> {
  const server = await startCliServer(settings, 'serve')
  const time = (path: string): Promise<number> => secondsOf(() => fetchText(server.url + path))
  const shapeAt = (index: number): JobShape => shapes[index % shapes.length]!
  try {
    for (const [name, path] of Object.entries(pagesOf(shapes.at(-1)!))) {
      // Loads the page's code.
      const bytes = Buffer.byteLength(await fetchText(server.url + path))
      const times = await repeat(bench.quick ? 20 : 40, (index) => time(pagesOf(shapeAt(index))[name]!))
      const label = `${name}, ${where}, p95 (${Math.round(bytes / 1000)} kB)`
      yield { label, value: percentile(times, 0.95), unit: 's', target: { atMost: PAGE_SECONDS } }
    }
    const search = (index: number): string => `/jobs/${jobIdOf(shapeAt(index))}?tab=trials&q=${RARE_WORD}`
    const searches = await repeat(bench.repeats, (index) => time(search(index)))
    yield {
      label: `Search of a Job's transcripts, ${where}`,
      value: median(searches),
      unit: 's',
      target: { atMost: 0.3 },
    }
    if (shapes.length < 2) return
    const compare = (index: number): string =>
      `/compare?job=${jobIdOf(shapeAt(index))}&job=${jobIdOf(shapeAt(index + 1))}`
    const comparisons = await repeat(bench.repeats, (index) => time(compare(index)))
    yield {
      label: `Compare two Jobs, ${where}`,
      value: median(comparisons),
      unit: 's',
      target: { atMost: 1 },
    }
  } finally {
    await server.stop()
  }
}

function describe(shapes: JobShape[]): string {
  return `${shapes.length} × ${shapes[0]!.trials.toLocaleString('en-US')} Trials`
}

export async function* embeddedPages(bench: Bench): AsyncGenerator<Figure> {
  const shapes = usualJobs(bench.quick ? 2 : 10)
  yield* timePages(
    bench,
    await bench.homeWith(`usual-times-${shapes.length}`, shapes),
    shapes,
    describe(shapes),
  )
}

export async function* largeJobPages(bench: Bench): AsyncGenerator<Figure> {
  if (bench.quick) return
  const shapes = [{ ...USUAL_JOB, name: 'tenfold', trials: 10 * USUAL_JOB.trials }]
  yield* timePages(bench, await bench.homeWith('tenfold', shapes), shapes, describe(shapes))
}

export async function* postgresPages(bench: Bench): AsyncGenerator<Figure> {
  if (bench.quick) return
  const { settings, cleanUp } = await createTestDatabase()
  try {
    if (!settings.databaseUrl) throw new Error('Run this suite under scripts/with-postgres.sh.')
    const shapes = usualJobs(100)
    await recordJobs(settings, shapes)
    yield* timePages(bench, settings, shapes, describe(shapes))
  } finally {
    await cleanUp()
  }
}
