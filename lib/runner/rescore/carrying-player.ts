import type { JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import { findChangedTasks } from '@/lib/domain/job/rescore'
import type { StoredExecution, StoredJob } from '@/lib/domain/job/stored-job'
import { takesGrades } from '@/lib/domain/reviews/audit'
import { scoringFirst, statusAfterScoring } from '@/lib/domain/scoring/assessment'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { EVIDENCE_ARTIFACT } from '@/lib/domain/trial/artifact'
import { findStoredMedia } from '@/lib/domain/trial/content-parts'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import type { TrialState } from '@/lib/domain/trial/trial'
import { stringifyJson } from '@/lib/values/json'
import { timestamp } from '../execution/clock'
import { indexByName, verifiersOf } from '../plan'
import type { Assignment, Played, Player, PlayStep } from '../player'
import { carry, type CarryRules, contentSteps, measuredOf } from './carry-over'
import { CarriedGrades } from './carried-grades'
import { keepEarlierFailure } from './masked-evidence'
import { findEvidence, type StoredEvidence } from './stored-evidence'

/** What a rescore and a Job that reuses another differ in. */
interface Carrying extends Omit<CarryRules, 'original'> {
  original: StoredJob
  job: JobPlan
  tasks: readonly TaskPlan[]
  /** Runs the file's Verifiers. */
  scorer: Player
  /** The original's Trials that are carried over, by the id of their counterpart. */
  carried: ReadonlyMap<string, TrialState>
  /** Plays every other Trial. */
  playAnew: Player['play']
}

/** A Player that carries Trials over, with the grades that its dispatcher is to record after them. */
export interface Carrier {
  player: Player
  grades: CarriedGrades
  /** The Trials that need no Agent. Played first, they are in the Job even if it is cut short. */
  first?: ReadonlySet<string>
}

type Emit = (step: PlayStep) => void
type Status = Pick<ExecutionResult, 'status' | 'error_code' | 'error_message'>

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

/** Plays a Trial from its stored execution: the Agent's part is copied, and only the Verifiers that must run do. */
class CarryingPlayer implements Player {
  private readonly findTask: (name: string) => TaskPlan
  /** The Tasks under whose new answer key no earlier result stands. */
  private readonly withNewKey: Set<string>

  constructor(
    private readonly carrying: Carrying,
    private readonly grades: CarriedGrades,
  ) {
    this.findTask = indexByName(carrying.tasks)
    this.withNewKey = findChangedTasks(carrying.original.tasks, carrying.tasks)
  }

  prepare(): Promise<void> {
    return this.carrying.scorer.prepare()
  }

  async play(assignment: Assignment, emit: Emit): Promise<Played> {
    const { trial_id, execution_id } = assignment
    const { carried, original, playAnew } = this.carrying
    const trial = carried.get(trial_id)
    const loaded = trial && (await original.loadExecution(trial))
    // The second was cancelled while it waited for a retry.
    if (!loaded || (trial.status === 'cancelled' && loaded.result.status === 'failed'))
      return playAnew(assignment, emit)
    const { carried_from = { job_id: original.job.id, trial_id: trial.id } } = loaded.result
    const stored = { ...loaded, result: { ...loaded.result, carried_over: true as const, carried_from } }
    const task = this.findTask(assignment.task)
    const evidence = await findEvidence(task, stored)
    if (evidence) {
      const key = this.withNewKey.has(task.name) && { expected: task.expected ?? null }
      return this.score(assignment, stored, { ...evidence, task: { ...evidence.task, ...key } }, emit)
    }
    const rules = { original: original.job, kept: [] }
    for (const step of contentSteps({ trial_id, execution_id }, stored, rules)) emit(step)
    return { result: { ...stored.result, verifier_results: [] }, measured: measuredOf(stored), settled: true }
  }

  private async score(
    assignment: Assignment,
    stored: StoredExecution,
    evidence: StoredEvidence,
    emit: Emit,
  ): Promise<Played> {
    const { job, scorer, taken, forced } = this.carrying
    const original = this.carrying.original.job
    const key = { trial_id: assignment.trial_id, execution_id: assignment.execution_id }
    const slots = verifiersOf(job, this.findTask(assignment.task)).map((verifier) => ({
      verifier,
      carried: this.withNewKey.has(assignment.task)
        ? null
        : carry(verifier, stored, { original, taken, forced }),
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
    }
    const measured = measuredOf(stored)
    const reviews = slots.flatMap(({ carried }) => carried?.reviews ?? [])
    if (takesGrades(job, graded)) {
      this.grades.add(key.trial_id, { graded, reviews })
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

export function createCarrier(carrying: Carrying): Carrier {
  const grades = new CarriedGrades(carrying.original, carrying.job, carrying.tasks)
  return { player: new CarryingPlayer(carrying, grades), grades }
}
