import { AsyncLocalStorage } from 'node:async_hooks'
import { setMaxListeners } from 'node:events'
import type { Agent } from '@/lib/contracts/agent'
import type { HarnessContext } from '@/lib/contracts/harness'
import { EVIDENCE_ARTIFACT } from '@/lib/domain/trial/artifact'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { PreparedEval } from '@/lib/runner/load/prepare-eval'
import type { Played, Player } from '@/lib/runner/player'
import { setUpEval } from '@/lib/runner/ready-eval'

/** What is kept in memory of one execution. */
export interface Witnessed {
  played: Played
  records: EpisodeRecord[]
  storedEvidence?: string
  /** What a custom Harness returned, before it was made JSON. */
  returned?: unknown
}

export interface InProcessPlayer extends Player {
  /** By Trial, in order. */
  executions: Map<string, Witnessed[]>
  close(): Promise<void>
}

const current = new AsyncLocalStorage<Omit<Witnessed, 'played'>>()

function keepingReturn(agent: Agent): Agent {
  if (!agent.harness) return agent
  const { harness } = agent
  return {
    ...agent,
    async harness(context: HarnessContext) {
      const seen = current.getStore()
      const returned = await harness(context)
      if (seen) seen.returned = returned
      return returned
    },
  }
}

/** Sets the eval up in this process, and remembers every execution that it plays. */
export async function openInProcessPlayer(
  { resolved, plan }: PreparedEval,
  cancel: AbortSignal,
): Promise<InProcessPlayer> {
  setMaxListeners(0, cancel)
  const stage = await setUpEval({ ...resolved, agents: resolved.agents.map(keepingReturn) }, plan)
  const executions = new Map<string, Witnessed[]>()
  return {
    executions,
    prepare: async () => {},
    close: () => stage.close(),
    async play(assignment, emit) {
      const seen: Omit<Witnessed, 'played'> = { records: [] }
      const played = await current.run(seen, () =>
        stage.play(assignment, {
          cancel,
          emit(step) {
            if (step.type === 'append_records') seen.records.push(...step.records)
            if (step.type === 'add_artifact' && step.path === EVIDENCE_ARTIFACT) {
              seen.storedEvidence = String(step.content)
            }
            emit(step)
          },
        }),
      )
      executions.set(assignment.trial_id, [
        ...(executions.get(assignment.trial_id) ?? []),
        { ...seen, played },
      ])
      return played
    },
  }
}
