import { ChildPlayer } from './child/child-player'
import type { EvalSource } from './child/protocol'
import type { EvalPlan } from './plan'

/** Loads, checks and pins an eval in a child process, without running its `setup` or any Trial. */
export async function planEvalFile(source: Pick<EvalSource, 'file' | 'overrides'>): Promise<EvalPlan> {
  const player = new ChildPlayer({ ...source, planOnly: true }, new AbortController().signal)
  try {
    return (await player.open()).plan
  } finally {
    await player.close()
  }
}
