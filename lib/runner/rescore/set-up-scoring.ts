import { messageOf } from '@/lib/domain/errors'
import type { PlayHooks } from '../execution/play'
import type { ResolvedEval } from '../load/resolve-eval'
import { withoutSecrets } from '../models/keys'
import { indexByName, type EvalPlan } from '../plan'
import type { Assignment, Played } from '../player'
import { type NamedVerifier, runHook, type ReadyEval } from '../ready-eval'
import { brokenResult } from '../verifiers/broken'
import { prepareVerifier } from '../verifiers/verify'
import { scoreStored } from './score-stored'

/** Sets up an eval's Verifiers alone, to score stored evidence. No Agent's model is connected. */
export async function setUpScoring(
  { definition, verifiers }: ResolvedEval,
  plan: EvalPlan,
): Promise<ReadyEval> {
  const findDefinition = indexByName(plan.job.verifiers)
  const shared = await runHook('setup', () => definition.setup?.())
  const unready = new Map<string, string>()
  const ready: NamedVerifier[] = []
  for (const verifier of verifiers) {
    const { name } = verifier
    const planned = findDefinition(name)
    // A judge whose results all carry over needs no key.
    const run = await prepareVerifier(verifier, planned, shared).catch((error: unknown) => {
      unready.set(name, withoutSecrets(messageOf(error)))
      return async () => ({ result: brokenResult(planned, error) })
    })
    ready.push({ name, run, definition: planned })
  }
  const findVerifier = indexByName(ready)

  async function play({ stored, ...key }: Assignment, hooks: PlayHooks): Promise<Played> {
    if (!stored) throw new Error('This eval is open only to score stored evidence.')
    return scoreStored({ ...key, stored }, findVerifier, hooks)
  }

  const close = (): Promise<void> => runHook('teardown', () => definition.teardown?.(shared))
  return { endpoints: new Map(), unready, play, close }
}
