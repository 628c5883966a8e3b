import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { AddArtifactStep, ExecutionKey, ExecutionStep, SetStatusStep } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import {
  createReceipt,
  type ExecutionResult,
  type ExecutionSubject,
  type Phase,
  sumOfPhases,
  type Receipt,
} from '@/lib/domain/trial/execution'
import { batchesOf } from '@/lib/values/iterables'
import { withModelStop } from './model-ending'

/** A Recorder never splits a step, and a very long episode must not become one batch. */
const RECORDS_PER_STEP = 100

export type ImportedArtifact = Omit<AddArtifactStep, 'type' | keyof ExecutionKey>

export interface ImportedExecution extends Partial<Pick<Receipt, 'started_at' | 'completed_at' | 'phases'>> {
  records: EpisodeRecord[]
  /** May be lazy, so that one artifact at a time is in memory. */
  artifacts: Iterable<ImportedArtifact>
  /** Null for an execution that never ended. It stays open, and a later import can finish it. */
  result: ExecutionResult | null
  /** The exception that ended it, where that came from the Agent's side and not from a grader. */
  agentError?: string | null
  retrying?: boolean
  /** What the source's own receipt says beyond the plan. A time with no start or end goes in `duration_ms`. */
  receipt?: Partial<Receipt>
}

/** A source's reward as a Verifier: only a full reward passes. For a score with no pass mark, set `minimum` to null. */
export function rewardVerifier(name: string, instructions: string): VerifierDefinition {
  return {
    name,
    kind: 'deterministic',
    content_hash: null,
    weight: 1,
    minimum: 1,
    instructions,
    criteria: [],
  }
}

/** For measures that must not be averaged. The others are still recorded, at weight 0. */
export function withOnlyFirstScoring(verifiers: readonly VerifierDefinition[]): VerifierDefinition[] {
  return verifiers.map((verifier, index) => (index === 0 ? verifier : { ...verifier, weight: 0 }))
}

/** The text of the Agent's last reply that had any. */
export function finalReply(records: readonly EpisodeRecord[]): string | null {
  const replies = records.filter((record) => record.kind === 'model.call')
  return replies.findLast(({ text, parent }) => text !== '' && parent === undefined)?.text ?? null
}

export function answeredModels(records: readonly EpisodeRecord[]): string[] {
  return [
    ...new Set(
      records.flatMap(
        (record) => (record.kind === 'model.call' && record.error === null && record.model) || [],
      ),
    ),
  ]
}

/** A source's 0 for the time of a model's or an Agent's work is unknown. */
function withoutZeroTime(record: EpisodeRecord): EpisodeRecord {
  return record.kind === 'model.call' && record.duration_ms === 0 ? { ...record, duration_ms: null } : record
}

function isMeasured(phase: Phase): boolean {
  return phase.name !== 'agent_execution' || sumOfPhases([phase]) > 0
}

/** Every step of one execution, in an order that the rules of status allow. */
export function* executionSteps(
  subject: ExecutionSubject,
  execution: ImportedExecution,
): Generator<ExecutionStep> {
  const { artifacts, retrying = false } = execution
  const records = execution.records.map(withoutZeroTime)
  const result = execution.result && withModelStop(execution.result, records, execution.agentError)
  const { started_at = null, completed_at = null, phases = [] } = execution
  const key = { trial_id: subject.trial.id, execution_id: subject.executionId }
  const startOf = (name: string): string | null =>
    phases.find((phase) => phase.name === name)?.started_at ?? null
  const moveTo = (status: SetStatusStep['status'], at: string | null): SetStatusStep => ({
    type: 'set_status',
    ...key,
    status,
    at,
  })

  yield moveTo('queued', null)
  yield moveTo('provisioning', started_at)
  yield moveTo('running', startOf('agent_execution'))
  for (const some of batchesOf(records, RECORDS_PER_STEP))
    yield { type: 'append_records', ...key, records: some }
  for (const artifact of artifacts) yield { type: 'add_artifact', ...key, ...artifact }
  if (result === null) return
  yield moveTo('scoring', startOf('scoring'))
  const planned = createReceipt(subject)
  const model = { ...planned.model, answered: answeredModels(records) }
  const receipt = {
    ...planned,
    model,
    started_at,
    completed_at,
    phases: phases.filter(isMeasured),
    ...execution.receipt,
  }
  yield { type: 'finish_execution', ...key, result, receipt, retrying }
}
