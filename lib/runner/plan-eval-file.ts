import { ChildPlayer } from './child/child-player'
import type { EvalSource, EvalTerms } from './child/protocol'
import type { EvalPlan } from './plan'

/** Loads, checks and pins an eval in a child process, without running its `setup` or any Trial. */
export async function planEvalFile(
  source: Pick<EvalSource, 'file' | 'overrides'>,
): Promise<EvalPlan & Pick<EvalTerms, 'warnings'>> {
  const player = new ChildPlayer({ ...source, planOnly: true }, new AbortController().signal)
  try {
    const { plan, warnings } = await player.open()
    return { ...plan, warnings }
  } finally {
    await player.close()
  }
}
