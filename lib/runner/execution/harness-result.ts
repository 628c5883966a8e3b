import { z } from 'zod'
import { totalStepReward } from '@/lib/domain/trial/episode'
import { type ExecutionResult, type StopReason, stopReasonSchema } from '@/lib/domain/trial/execution'
import { isTruncation } from '@/lib/domain/trial/model-stop'
import { isPlainObject } from '@/lib/values/json'
import { orUnset } from '@/lib/values/lenient'
import { ordinalSchema } from '@/lib/values/scalars'
import { jsonCopy } from '../frozen'
import { describeIssues } from '../load/issues'
import { refuseLostInJson } from '../lost-in-json'
import type { Episode } from './episode'
import { reportedMessagesSchema } from './reported-messages'
import { reportedUsageSchema } from './reported-usage'

/** An invalid value counts as not reported, so that it does not fail the Trial. */
const harnessResultSchema = z.strictObject({
  output: z.unknown().optional(),
  messages: reportedMessagesSchema.nullish(),
  usage: reportedUsageSchema.nullish(),
  trace_id: orUnset(z.string()),
  metadata: orUnset(
    z.object({
      stop_reason: orUnset(stopReasonSchema),
      terminated: orUnset(z.boolean()),
      truncated: orUnset(z.boolean()),
      turns: orUnset(ordinalSchema),
      total_reward: orUnset(z.number()),
    }),
  ),
})
export type HarnessReport = z.infer<typeof harnessResultSchema> & {
  /** What the Harness threw after its model fell short. The Trial is scored all the same. */
  crash?: string
}

export function readHarnessResult(returned: unknown): HarnessReport {
  if (typeof returned === 'string') return { output: returned }
  if (isPlainObject(returned) && 'toolCalls' in returned && 'text' in returned)
    throw new Error("it returned the model's whole reply: return its `text`.")
  const { data, error } = harnessResultSchema.safeParse(returned ?? {})
  if (error) throw new Error(`it must return a string or { output, … }. ${describeIssues(error.issues)}`)
  const output = jsonCopy(data.output)
  refuseLostInJson({ output: data.output })
  return { ...data, output }
}

export type Ending = Pick<
  ExecutionResult,
  'stop_reason' | 'terminated' | 'truncated' | 'step_reward_total' | 'output'
> & { turns: number }

export function observedStopReason({ terminated, truncated }: Episode): StopReason | null {
  return terminated ? 'environment_terminated' : truncated ? 'environment_truncated' : null
}

/** Recorded facts override the Harness's report. A custom Harness may still name its own stop reason. */
export function endingOf(episode: Episode, report: HarnessReport, { native }: { native: boolean }): Ending {
  const { metadata = {} } = report
  const { limitReached } = episode
  const observed = observedStopReason(episode)
  const modelStop = observed === null && !episode.failure ? episode.modelStop : null
  const flagsSeen = native || observed !== null || limitReached !== null || modelStop !== null
  return {
    stop_reason: limitReached ?? modelStop ?? (native ? observed : null) ?? metadata.stop_reason ?? null,
    terminated: flagsSeen ? episode.terminated : (metadata.terminated ?? null),
    truncated: flagsSeen
      ? episode.truncated || limitReached !== null || isTruncation(modelStop)
      : (metadata.truncated ?? null),
    turns: episode.turnsTaken || (metadata.turns ?? 0),
    step_reward_total: totalStepReward(episode.records) ?? metadata.total_reward ?? null,
    output: report.output ?? null,
  }
}
