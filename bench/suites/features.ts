import { startCliServer } from '@/test/cli'
import type { Bench } from '../support/bench'
import { FEATURES } from '../support/feature-list'
import type { Figure } from '../support/figure'
import type { JobShape } from '../support/made-job'
import { serving } from '../support/site'

const USUAL_TRIALS = 1_000

/** In order, since a feature may use what an earlier one stored. `report` makes a figure of a time, if it is to be shown. */
async function* timeFeatures(
  bench: Bench,
  trials: number,
  report: (name: string, seconds: number) => Figure[],
): AsyncGenerator<Figure> {
  const shapeOf = (name: string): JobShape => ({ name, trials, records: 6, checks: 3, varied: true })
  const [other, job] = [shapeOf('before'), shapeOf('after')]
  const settings = await bench.copyOf(await bench.homeWith(`varied-${trials}`, [other, job]))
  const team = await startCliServer(bench.emptyHome(), 'serve')
  try {
    yield* serving(settings, async function* (site) {
      const subject = { settings, site, job, other, teamUrl: team.url, out: bench.emptyHome().home }
      for (const { name, time } of FEATURES) {
        await site.emptyCache()
        yield* report(name, await time(subject))
      }
    })
  } finally {
    await team.stop()
  }
}

/** Each feature that reads or changes stored Jobs, with nothing cached, on two Jobs of a usual size and of ten times that. */
export async function* features(bench: Bench): AsyncGenerator<Figure> {
  const trials = bench.quick ? USUAL_TRIALS / 2 : USUAL_TRIALS
  const usual = new Map<string, number>()
  yield* timeFeatures(bench, trials, (name, seconds) => {
    usual.set(name, seconds)
    return []
  })
  yield* timeFeatures(bench, 10 * trials, (name, seconds) => {
    const before = usual.get(name)!
    const label = `${name}: ${before.toFixed(2)} s, and ${seconds.toFixed(2)} s at ${(10 * trials).toLocaleString('en-US')}`
    return [{ label, value: seconds / before, unit: 'times', target: { atMost: 10 } }]
  })
}
