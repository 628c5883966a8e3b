import type { Annotation } from '../annotations/annotation'
import type { EpisodeRecord } from '../trial/episode'
import type { ExecutionResult, Receipt } from '../trial/execution'
import type { JobPlan, TaskPlan, VerifierDefinition } from './plan'
import type { AddArtifactStep } from '../recorder'
import type { AuditBatch } from '../reviews/audit'
import type { Review } from '../reviews/review'
import type { TrialState } from '../trial/trial'

/** A Trial's selected execution. Its human Verifiers' results are as the reviews have left them. */
export interface StoredExecution {
  result: ExecutionResult
  receipt: Receipt
  records: EpisodeRecord[]
  artifacts: AddArtifactStep[]
  /** In stored order, with corrections and those of audits. */
  reviews: Review[]
}

/** A Job whose Trials another carries over, as a rescore or by reuse. */
export interface StoredJob {
  job: JobPlan
  /** Its Job folder, where it was read from that and not from the store. */
  folder?: string
  /** Not every planned Trial was played. */
  partial: boolean
  tasks: TaskPlan[]
  trials: TrialState[]
  audits: AuditBatch[]
  /** The Verifiers that were tuned on its grades. A Job folder does not know them. */
  tried?: VerifierDefinition[]
  loadAnnotations(): Promise<Annotation[]>
  /** Null for a Trial that has no selected execution. */
  loadExecution(trial: TrialState): Promise<StoredExecution | null>
  loadReviews(trialId: string): Promise<Review[]>
}
