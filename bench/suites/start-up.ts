import { runCli, startCliServer } from '@/test/cli'
import { killEmbeddedDatabase } from '@/test/database'
import type { Bench } from '../support/bench'
import type { Figure } from '../support/figure'
import { USUAL_JOB } from '../support/made-job'
import { fetchText, median, repeat, secondsOf } from '../support/measure'

export async function* startUp(bench: Bench): AsyncGenerator<Figure> {
  const settings = await bench.homeWith('usual', [USUAL_JOB])
  const help = await repeat(bench.repeats, () => secondsOf(() => runCli(settings, ['--help'])))
  yield { label: 'trialbook --help', value: median(help), unit: 's', target: { atMost: 0.2 } }

  const starts = await repeat(bench.repeats + 1, async () => {
    await killEmbeddedDatabase(settings.home)
    const start = performance.now()
    const server = await startCliServer(settings, 'serve')
    const page = await fetchText(`${server.url}/jobs`)
    const seconds = (performance.now() - start) / 1000
    await server.stop()
    if (!page.includes(USUAL_JOB.name)) throw new Error('The Jobs list does not show the Job.')
    return seconds
  })
  const label = 'serve to the Jobs list, embedded database not yet running'
  // The first start recovers from the kill of a database that was being written to.
  yield { label, value: median(starts.slice(1)), unit: 's', target: { atMost: 3 } }
}
