import type { JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { StoredExecution } from '@/lib/domain/job/stored-job'
import { takesGrades } from '@/lib/domain/reviews/audit'
import { scoringFirst, statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { EVIDENCE_ARTIFACT } from '@/lib/domain/trial/artifact'
import { findStoredMedia } from '@/lib/domain/trial/content-parts'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { stringifyJson } from '@/lib/values/json'
import { timestamp } from '../execution/clock'
import { indexByName, verifiersOf } from '../plan'
import { type Assignment, CANCELLED, type Played, type Player, type PlayStep } from '../player'
import { carry, type CarryRules, contentSteps, measuredOf } from './carry-over'
import type { CarriedGrades } from './carried-grades'
import { keepEarlierFailure } from './masked-evidence'
import { findEvidence, type StoredEvidence } from './stored-evidence'

interface Rescoring extends CarryRules {
  job: JobPlan
  tasks: readonly TaskPlan[]
  /** Runs the file's Verifiers. */
  scorer: Player
  grades: CarriedGrades
  /** By the id of the new Trial. */
  load(trialId: string): Promise<StoredExecution | null>
}

type Emit = (step: PlayStep) => void
type Status = Pick<ExecutionResult, 'status' | 'error_code' | 'error_message'>

const NEVER_FINISHED: Played = {
  result: { ...UNREPORTED_RESULT, ...CANCELLED, carried_over: true },
  measured: {
    model: { requested: null, answered: [], endpoint: null },
    started_at: null,
    completed_at: null,
    phases: [],
    trace_id: null,
  },
  settled: true,
}

function statusOf(results: VerifierResult[], before: ExecutionResult, fresh: Status | undefined): Status {
  if (fresh?.status === 'failed' || fresh?.status === 'cancelled') {
    const { status, error_code, error_message } = fresh
    return { status, error_code, error_message }
  }
  const status = statusAfterScoring(results)
  // A message without a code is about the episode, which has not changed.
  const remark = before.error_code === null ? before.error_message : null
  return { ...status, error_message: status.error_message ?? remark }
}

/** Plays each Trial from its stored execution: the Agent's part is copied, and only the Verifiers that must run do. */
export class RescoringPlayer implements Player {
  private readonly findTask: (name: string) => TaskPlan

  constructor(private readonly rescoring: Rescoring) {
    this.findTask = indexByName(rescoring.tasks)
  }

  prepare(): Promise<void> {
    return this.rescoring.scorer.prepare()
  }

  async play(assignment: Assignment, emit: Emit): Promise<Played> {
    const { trial_id, execution_id, task } = assignment
    const { load, original } = this.rescoring
    const stored = await load(trial_id)
    if (!stored) return NEVER_FINISHED
    const evidence = await findEvidence(this.findTask(task), stored)
    if (evidence) return this.score(assignment, stored, evidence, emit)
    for (const step of contentSteps({ trial_id, execution_id }, stored, { original, kept: [] })) emit(step)
    const result = { ...stored.result, verifier_results: [], carried_over: true as const }
    return { result, measured: measuredOf(stored), settled: true }
  }

  private async score(
    assignment: Assignment,
    stored: StoredExecution,
    evidence: StoredEvidence,
    emit: Emit,
  ): Promise<Played> {
    const { job, original, scorer, grades } = this.rescoring
    const key = { trial_id: assignment.trial_id, execution_id: assignment.execution_id }
    const slots = verifiersOf(job, this.findTask(assignment.task)).map((verifier) => ({
      verifier,
      carried: carry(verifier, stored, this.rescoring),
    }))
    const kept = slots.flatMap(({ carried }) => carried?.result ?? [])
    const content = stringifyJson(evidence, 2)
    const file = { path: EVIDENCE_ARTIFACT, role: 'evidence', media_type: 'application/json' } as const
    emit({ type: 'set_status', ...key, status: 'running', at: timestamp() })
    emit({ type: 'add_artifact', ...key, ...file, content })
    for (const step of contentSteps(key, stored, { original, kept })) emit(step)
    emit({ type: 'set_status', ...key, status: 'scoring', at: timestamp() })

    const toRun = slots.filter(({ carried }) => !carried).map(({ verifier }) => verifier)
    const verifiers = scoringFirst(toRun).map(({ name }) => name)
    const { records, artifacts } = stored
    const named = new Set(findStoredMedia([evidence.task, records]).map(({ artifact }) => artifact))
    const media = artifacts.filter(({ path }) => named.has(path))
    const work = { ...assignment, stored: { evidence: content, records, media, verifiers } }
    const fresh = verifiers.length > 0 ? (await scorer.play(work, emit)).result : undefined
    const found = fresh?.verifier_results.map((each) =>
      keepEarlierFailure(each, stored.result.verifier_results),
    )
    const results = slots.flatMap(({ verifier: { name }, carried }) =>
      carried ? (carried.result ?? []) : (found?.find(({ verifier_name }) => verifier_name === name) ?? []),
    )
    const { output, stop_reason, terminated, truncated } = evidence
    const graded: ExecutionResult = {
      ...stored.result,
      output,
      stop_reason,
      terminated,
      truncated,
      ...statusOf(results, stored.result, fresh),
      verifier_results: results,
      carried_over: true,
    }
    const measured = measuredOf(stored)
    const reviews = slots.flatMap(({ carried }) => carried?.reviews ?? [])
    if (takesGrades(job, graded)) {
      grades.add(key.trial_id, { graded, reviews, all: stored.reviews })
    } else if (!reviews.some(({ taken_from }) => taken_from)) {
      // Such a Trial takes no reviews, so its results keep what people made of it. A result goes to any project.
      return { result: graded, measured }
    }
    // The reviews follow as steps of their own, and score the Trial as they did at first.
    const ungraded = results.map((result) => {
      const slot = slots.find(({ verifier }) => verifier.name === result.verifier_name)
      return slot?.carried?.reviews.length ? unscoredResult(slot.verifier, 'awaiting_review') : result
    })
    const result = { ...graded, ...statusOf(ungraded, stored.result, fresh), verifier_results: ungraded }
    return { result, measured }
  }
}
