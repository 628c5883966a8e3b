import { messageOf } from '@/lib/domain/errors'
import { NO_USAGE } from '@/lib/domain/spend/usage'
import { timestamp } from '../execution/clock'
import { openExecutionMedia } from '../execution/execution-media'
import type { PlayHooks } from '../execution/play'
import type { ResolvedEval } from '../load/resolve-eval'
import { valueWithoutSecrets, withoutSecrets } from '../models/keys'
import { indexByName, type EvalPlan } from '../plan'
import { type Assignment, CANCELLED, type Played } from '../player'
import { runHook, type ReadyEval } from '../ready-eval'
import { brokenResult } from '../verifiers/broken'
import { readEvidence } from '../verifiers/evidence'
import { prepareVerifier, type ReadyVerifier, runVerifiers } from '../verifiers/verify'
import { abstainingAtMasks, isCode } from './masked-evidence'

/** Sets up an eval's Verifiers alone, to score stored evidence. No Agent's model is connected. */
export async function setUpScoring(
  { definition, verifiers }: ResolvedEval,
  plan: EvalPlan,
): Promise<ReadyEval> {
  const findDefinition = indexByName(plan.job.verifiers)
  const shared = await runHook('setup', () => definition.setup?.())
  const unready = new Map<string, string>()
  const ready: { name: string; run: ReadyVerifier }[] = []
  for (const verifier of verifiers) {
    const { name } = verifier
    const planned = findDefinition(name)
    // A judge whose results all carry over needs no key.
    const run = await prepareVerifier(verifier, planned, shared).catch((error: unknown) => {
      unready.set(name, withoutSecrets(messageOf(error)))
      return async () => ({ result: brokenResult(planned, error) })
    })
    ready.push({ name, run: isCode(planned) ? abstainingAtMasks(run, planned) : run })
  }
  const findVerifier = indexByName(ready)

  async function play({ trial_id, execution_id, stored }: Assignment, hooks: PlayHooks): Promise<Played> {
    if (!stored) throw new Error('This eval is open only to score stored evidence.')
    const key = { trial_id, execution_id }
    const started_at = timestamp()
    hooks.emit({ type: 'set_status', ...key, status: 'scoring', at: started_at })
    hooks.onControl?.('verifier')
    const media = openExecutionMedia(key, hooks.emit, stored.media)
    const { results, status } = await runVerifiers(
      stored.verifiers.map((name) => findVerifier(name).run),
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

  const close = (): Promise<void> => runHook('teardown', () => definition.teardown?.(shared))
  return { endpoints: new Map(), unready, play, close }
}
