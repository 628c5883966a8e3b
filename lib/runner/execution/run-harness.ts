import type { Harness, HarnessContext } from '@/lib/contracts/harness'
import { blame, ExecutionFailure } from '../failure'
import { ModelStopped } from '../models/model'
import type { AgentClock } from './clock'
import { GRACE_SECONDS } from './deadline'
import { type Episode, EpisodeOver } from './episode'
import { watchForForgottenAwait } from './forgotten-await'
import { type HarnessReport, readHarnessResult } from './harness-result'
import type { RecordedEnvironment } from './recorded-environment'

interface HarnessRun {
  harness: Harness
  context: HarnessContext
  episode: Episode
  environment: RecordedEnvironment
  clock: AgentClock
}

function overrunFailure({ episode, environment }: HarnessRun): ExecutionFailure {
  if (environment.acting) {
    return new ExecutionFailure('environment_failed', 'An action of the Environment never returned.')
  }
  const limit = episode.limitReached === 'max_seconds' ? `its ${episode.limits.seconds} s were up` : 'the end'
  return new ExecutionFailure('harness_timeout', `The Harness was still running after ${limit}.`)
}

/** A client throws an error of its own for a call that was refused or held up, so that is taken for the cause. */
function causeOf(error: unknown, { refusal, outage }: Episode): unknown {
  return error instanceof ExecutionFailure ? error : (refusal ?? outage ?? error)
}

/** An error that follows a model's refusal or cut-off reply ends the episode, and does not fail the Trial. */
function reportAfterFailure(failure: ExecutionFailure, episode: Episode): HarnessReport {
  if (failure instanceof ModelStopped) episode.modelStop = failure.stop
  else if (failure.code === 'harness_failed' && episode.modelStop && !episode.done)
    return { crash: failure.message }
  else episode.fail(failure)
  return {}
}

async function callHarness({ harness, context, episode }: HarnessRun): Promise<HarnessReport> {
  try {
    const refuseForgottenAwait = watchForForgottenAwait(context)
    const returned = await harness(context)
    refuseForgottenAwait()
    if (episode.outage && !episode.done) throw episode.outage
    return readHarnessResult(returned)
  } catch (error) {
    // After an abort any error is expected, since libraries wrap the abort in errors of their own.
    if (episode.signal.aborted || error instanceof EpisodeOver) return {}
    return reportAfterFailure(blame('harness_failed', 'The Harness failed', causeOf(error, episode)), episode)
  }
}

/** Returns when the Harness does, or soon after it was told to stop. Any failure is left on the episode. */
export async function runHarness(run: HarnessRun): Promise<HarnessReport> {
  const { episode, clock } = run
  let graceTimer: NodeJS.Timeout | undefined
  let abandon = (): void => {}
  const startGrace = (): void => {
    graceTimer = setTimeout(abandon, GRACE_SECONDS * 1000)
  }
  episode.signal.addEventListener('abort', startGrace)
  clock.start()
  const report = await new Promise<HarnessReport>((resolve) => {
    abandon = () => {
      episode.fail(overrunFailure(run))
      resolve({})
    }
    void callHarness(run).then(resolve)
  })
  episode.signal.removeEventListener('abort', startGrace)
  clearTimeout(graceTimer)
  if (clock.stop().overran) episode.reachLimit('max_seconds')
  episode.stop()
  return report
}
