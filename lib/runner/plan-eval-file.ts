import { ChildPlayer } from './child/child-player'
import type { EvalSource, EvalTerms } from './child/protocol'
import type { EvalPlan } from './plan'

/** Loads, checks and pins an eval in a child process, without running any Trial. Only a check of its models runs its `setup`. */
export async function planEvalFile(
  source: Pick<EvalSource, 'file' | 'overrides' | 'checksModels'>,
): Promise<EvalPlan & EvalTerms> {
  const player = new ChildPlayer({ ...source, planOnly: true }, new AbortController().signal)
  try {
    const { plan, snapshot, ...terms } = await player.open()
    return { ...plan, ...terms }
  } finally {
    await player.close()
  }
}
