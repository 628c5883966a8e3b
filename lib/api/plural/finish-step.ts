import { TrialbookError } from '@/lib/domain/errors'
import type { FinishExecutionStep } from '@/lib/domain/recorder'
import { statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { applyReportedTotals, NO_USAGE, type Usage } from '@/lib/domain/spend/usage'
import { type EpisodeRecord, totalStepReward } from '@/lib/domain/trial/episode'
import {
  createReceipt,
  type ExecutionSubject,
  failureCodeSchema,
  toStopReason,
} from '@/lib/domain/trial/execution'
import { answeredModels, finalReply } from '@/lib/formats/import/execution-steps'
import { withModelStop } from '@/lib/formats/import/model-ending'
import { harnessReportSchema, resultSchema, verifierResultSchema } from '@/lib/formats/plural/documents'
import { turnsOf, usageOfEpisode } from '@/lib/formats/plural/episode'
import { failureOf, phasesOf } from '@/lib/formats/plural/outcome'
import { toResult } from '@/lib/formats/plural/scoring'
import { checkHash } from '@/lib/hosted/pins'
import type { SentResult, Transition } from './bodies'

/** Totals with a count of calls are taken as sent. Without one, the recorded calls tell what they leave out. */
function usageOf(sent: Partial<Usage> | null | undefined, recorded: Usage): Usage {
  if (!sent?.calls) {
    const isPartial = sent?.cost_usd != null && recorded.cost_usd !== null
    return isPartial ? { ...recorded, cost_usd: sent.cost_usd! } : applyReportedTotals(recorded, sent ?? {})
  }
  const missing = (...figures: (number | null | undefined)[]): number =>
    figures.some((figure) => figure == null) ? sent.calls! : 0
  return {
    ...NO_USAGE,
    calls_missing_tokens: missing(sent.input_tokens, sent.output_tokens),
    calls_missing_cost: missing(sent.cost_usd),
    calls_missing_estimate: missing(sent.estimated_cost_usd),
    ...sent,
  }
}

/** In the Task's order. A person's grade is left out while it is pending. */
function resultsOf({ job, task }: ExecutionSubject, sent: SentResult[], isScored: boolean): VerifierResult[] {
  const verifiers = task.verifiers.flatMap((name) => job.verifiers.filter((each) => each.name === name))
  for (const { verifier_name: name, verifier_digest = null } of sent) {
    const verifier = verifiers.find((each) => each.name === name)
    checkHash(`The Verifier "${name}"`, verifier_digest, verifier?.content_hash ?? null)
    if (!verifier)
      throw new TrialbookError('invalid_input', `The Task "${task.name}" has no Verifier "${name}".`)
  }
  return verifiers.flatMap((verifier) => {
    const given = sent.find(({ verifier_name }) => verifier_name === verifier.name)
    if (given) {
      const { status, usage, ...rest } = given
      const result = toResult(
        verifierResultSchema.parse({ ...rest, status: status === 'abstained' ? undefined : status }),
        verifier,
      )
      return { ...result, status, ...(usage && { usage: usageOf(usage, result.usage) }) }
    }
    if (!isScored) return []
    if (verifier.kind === 'human') return unscoredResult(verifier, 'awaiting_review')
    throw new TrialbookError('invalid_input', `verifier_results has no result of "${verifier.name}".`)
  })
}

/** The worker API's final body, completed from the hosted plan and the records that came before it. */
export function toFinishStep(
  subject: ExecutionSubject,
  body: Transition,
  records: EpisodeRecord[],
): FinishExecutionStep {
  const { status, error_code, error_message } = body
  const sent = resultSchema.parse({
    status,
    error_code,
    error_message,
    receipt: { phases: body.result?.phases },
  })
  const report = harnessReportSchema.parse(body.result ?? {})
  const stop_reason = toStopReason(report.stop_reason)
  const verifier_results = resultsOf(subject, body.verifier_results ?? [], status === 'succeeded')
  const failure = failureOf(sent, stop_reason)
  // Plural's `timeout` says less than ours does.
  const ownCode =
    failure?.status === 'failed' && failureCodeSchema.exclude(['timeout']).safeParse(error_code).data
  const episode = { records, isWhole: true }
  const phases = phasesOf(sent.receipt)
  const times = phases.flatMap((phase) => [phase.started_at, phase.completed_at])
  times.sort((one, other) => Date.parse(one) - Date.parse(other))
  const planned = createReceipt(subject)
  const { job_id, trial_id, execution_id } = planned
  return {
    type: 'finish_execution',
    trial_id,
    execution_id,
    result: withModelStop(
      {
        ...(failure ?? statusAfterScoring(verifier_results)),
        ...(ownCode && { error_code: ownCode, error_message: sent.error_message }),
        stop_reason,
        terminated: report.terminated,
        truncated: report.truncated,
        turns: turnsOf(episode),
        step_reward_total: report.total_reward ?? totalStepReward(records),
        output: report.response ?? finalReply(records),
        usage: usageOf(body.result?.usage?.agent, usageOfEpisode(episode)),
        verifier_results,
      },
      records,
    ),
    receipt: {
      ...planned,
      model: { ...planned.model, answered: answeredModels(records) },
      started_at: times[0] ?? null,
      completed_at: times.at(-1) ?? new Date().toISOString(),
      phases,
      ...body.receipt,
      job_id,
      trial_id,
      execution_id,
    },
    retrying: false,
  }
}
