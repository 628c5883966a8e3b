import { execFileSync } from 'node:child_process'
import { networkInterfaces } from 'node:os'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'
import { formatCount } from '@/lib/values/format'
import type { Bench } from '../support/bench'
import { Site } from '../support/browser'
import type { Figure } from '../support/figure'
import { median, secondsOf } from '../support/measure'
import { megabytesIn } from '../support/megabytes'
import { hasPromptfoo, runPromptfoo, startPromptfooViewer } from '../support/promptfoo'
import { runCommand } from '../support/run-command'
import { measureProgram, runSupportFile } from '../support/run/measure-program'
import { withMockModel } from '../support/run/with-mock-model'
import { visitAgain } from './browser'

const CONCURRENCY = 10
const ANSWER = 'Repeat the number'

function hasOnlyLoopback(): boolean {
  return Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal))
}

/** promptfoo calls its makers' servers, whatever its settings say. */
function runAgainOnLoopback({ quick }: Bench): void {
  const isolated = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']
  const suite = [packagePath('bench/main.mjs'), packagePath('bench/run-suites.ts'), 'beside-promptfoo']
  const command = [process.execPath, ...suite, ...(quick ? ['--quick'] : [])]
  execFileSync('unshare', [...isolated, ...command], { stdio: 'inherit' })
}

async function runOurs({ home }: Settings, env: Record<string, string>): Promise<void> {
  const args = [packagePath('bin', 'trialbook.js'), 'run', runSupportFile('echo.eval.mjs')]
  await measureProgram([...args, '--min-pass-rate', '1'], { home, env })
}

function* compared(label: string, ours: number, theirs: number, atLeast: number): Generator<Figure> {
  yield { label, value: ours, unit: 's' }
  yield { label: '  promptfoo', value: theirs, unit: 's' }
  yield { label: '  our speed against theirs', value: theirs / ours, unit: 'times', target: { atLeast } }
}

/** Both start from an empty home. Each round runs one and then the other, so that they meet the same machine. */
export async function* besidePromptfoo(bench: Bench): AsyncGenerator<Figure> {
  if (!hasPromptfoo()) return console.log('  Skipped: promptfoo is not on the PATH.')
  if (!hasOnlyLoopback()) return runAgainOnLoopback(bench)

  const work = { calls: bench.quick ? 1_000 : 5_000, concurrency: CONCURRENCY }
  const rounds = []
  for (let round = 0; round < (bench.quick ? 1 : 3); round += 1) {
    const [ours, theirs] = [bench.emptyHome(), bench.emptyHome().home]
    const ourSeconds = await withMockModel(work, (env) => secondsOf(() => runOurs(ours, env)))
    const theirSeconds = await withMockModel(work, (env) => secondsOf(() => runPromptfoo(theirs, env)))
    rounds.push({ ours, theirs, ourSeconds, theirSeconds })
  }
  yield* compared(
    `${formatCount(work.calls)} one-call Trials, until they are stored`,
    median(rounds.map(({ ourSeconds }) => ourSeconds)),
    median(rounds.map(({ theirSeconds }) => theirSeconds)),
    3,
  )
  const { ours, theirs } = rounds.at(-1)!
  yield { label: 'Our home, with the database and its log', value: megabytesIn(ours.home), unit: 'MB' }
  yield { label: '  promptfoo', value: megabytesIn(theirs), unit: 'MB' }

  const firstRows = (path: string, selector: string) =>
    async function* (site: Site): AsyncGenerator<number> {
      const waits = await visitAgain(bench, site, (visit) =>
        visit.secondsToOpen(path, { selector, text: ANSWER }),
      )
      yield median(waits)
    }
  const { id } = JSON.parse(await runCommand(ours, ['job', 'show', 'latest', '--json'])) as { id: string }
  const seconds: number[] = []
  for await (const each of Site.serving(ours, firstRows(`/jobs/${id}`, 'table[aria-label=Answers]')))
    seconds.push(each)
  for await (const each of Site.at(await startPromptfooViewer(theirs), firstRows('/eval', 'tbody tr')))
    seconds.push(each)
  yield* compared('First rows of that Job, cold browser', seconds[0]!, seconds[1]!, 5)
}
