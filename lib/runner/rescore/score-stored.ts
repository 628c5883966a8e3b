import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { NO_USAGE } from '@/lib/domain/spend/usage'
import { timestamp } from '../execution/clock'
import { openExecutionMedia } from '../execution/execution-media'
import type { PlayHooks } from '../execution/play'
import { valueWithoutSecrets } from '../models/keys'
import { type Assignment, CANCELLED, type Played } from '../player'
import { readEvidence } from '../verifiers/evidence'
import { type ReadyVerifier, runVerifiers } from '../verifiers/verify'
import { abstainingAtMasks, isCode } from './masked-evidence'

/** Runs Verifiers on the evidence of an earlier execution. No Agent plays. */
export async function scoreStored(
  { trial_id, execution_id, stored }: ExecutionKey & Required<Pick<Assignment, 'stored'>>,
  findVerifier: (name: string) => { run: ReadyVerifier; definition: VerifierDefinition },
  hooks: PlayHooks,
): Promise<Played> {
  const key = { trial_id, execution_id }
  const started_at = timestamp()
  hooks.emit({ type: 'set_status', ...key, status: 'scoring', at: started_at })
  hooks.onControl?.('verifier')
  const media = openExecutionMedia(key, hooks.emit, stored.media)
  const { results, status } = await runVerifiers(
    stored.verifiers
      .map(findVerifier)
      .map(({ run, definition }) => (isCode(definition) ? abstainingAtMasks(run, definition) : run)),
    readEvidence(stored.evidence, stored.records, media),
    { cancel: hooks.cancel, media },
    (result, log) => {
      if (log) hooks.emit({ type: 'add_artifact', ...key, ...log })
      hooks.onVerified?.(valueWithoutSecrets(result))
    },
  )
  const { aborted } = hooks.cancel
  const episode = { stop_reason: null, terminated: null, truncated: null, turns: null, output: null }
  const verifier_results = results.filter(({ usage }) => !aborted || usage.calls > 0)
  const model = { requested: null, answered: [], endpoint: null }
  return valueWithoutSecrets({
    result: {
      ...episode,
      ...(aborted ? CANCELLED : status),
      step_reward_total: null,
      usage: NO_USAGE,
      verifier_results,
    },
    measured: { model, started_at, completed_at: timestamp(), phases: [], trace_id: null },
  })
}
