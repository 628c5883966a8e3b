import { type EpisodeRecord, usageOfRecords } from '@/lib/domain/trial/episode'
import type { Receipt } from '@/lib/domain/trial/execution'
import type { AgentPlan } from '@/lib/domain/job/plan'
import { costOf, tokensOf, type Usage } from '@/lib/domain/spend/usage'
import { groupBy } from '@/lib/results/group'
import { type Fields, known, toSteps } from './written-steps'

const VERSION = 'ATIF-v1.7'

interface AtifSubject {
  records: readonly EpisodeRecord[]
  receipt: Receipt
  agent?: Pick<AgentPlan, 'version' | 'simulated'>
  /** The execution's totals, where a source reported more than its records add up to. */
  usage?: Usage
}

type Conversations = Map<number | undefined, EpisodeRecord[]>

/** The steps of the Agent or of the subagent that the record `parent` started, and the subagents within. */
function toConversation(
  conversations: Conversations,
  id: string,
  parent?: number,
): Fields & { steps: Fields[] } {
  const records = conversations.get(parent) ?? []
  const subagents = new Map<number, Fields>()
  for (const { sequence } of records.filter((record) => conversations.has(record.sequence))) {
    const trajectory_id = `${id}:${sequence}`
    const conversation = toConversation(conversations, trajectory_id, sequence)
    if (conversation.steps.length === 0) continue
    const agent = { name: 'subagent', version: 'unknown' }
    subagents.set(sequence, { schema_version: VERSION, trajectory_id, agent, ...conversation })
  }
  return {
    steps: toSteps(records, ({ sequence }) =>
      subagents.has(sequence) ? [{ trajectory_id: `${id}:${sequence}` }] : undefined,
    ),
    subagent_trajectories: subagents.size > 0 ? [...subagents.values()] : undefined,
  }
}

/** ATIF cannot say "at least", so a total that leaves calls out is left to the steps' own figures. */
function wholeTotals(usage: Usage): Fields {
  const tokens = {
    total_prompt_tokens: usage.input_tokens,
    total_completion_tokens: usage.output_tokens,
    total_cached_tokens: usage.cached_input_tokens,
  }
  const reported = costOf({ ...usage, estimated_cost_usd: null })
  return { ...(!tokensOf(usage).partial && tokens), total_cost_usd: reported.partial ? null : reported.value }
}

/** An episode as ATIF 1.7, or null when it has no step, which ATIF does not allow. Rewards and scores stay out. */
export function toAtif({
  records,
  receipt,
  agent,
  usage = usageOfRecords(records),
}: AtifSubject): Fields | null {
  const { job_id, trial_id, execution_id } = receipt
  const trajectory_id = `${job_id}:${trial_id}:${execution_id}`
  const conversation = toConversation(
    groupBy(records, ({ parent }) => parent),
    trajectory_id,
  )
  if (conversation.steps.length === 0) return null
  return {
    schema_version: VERSION,
    session_id: trial_id,
    trajectory_id,
    agent: known({
      name: receipt.agent_name,
      version: agent?.version ?? 'unknown',
      model_name: receipt.model.requested,
      extra: agent?.simulated ? { simulated: true } : null,
    }),
    ...conversation,
    final_metrics: known({
      ...wholeTotals(usage),
      total_steps: conversation.steps.length,
      extra: {
        llm_calls: usage.calls,
        calls_missing_tokens: usage.calls_missing_tokens,
        calls_missing_cost: usage.calls_missing_cost,
      },
    }),
    extra: { trialbook: { job_id, trial_id, execution_id, task: receipt.task_pin.name } },
  }
}
