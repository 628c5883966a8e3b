import { sql } from 'drizzle-orm'
import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
} from 'drizzle-orm/pg-core'
import type { ArtifactRole } from '@/lib/domain/artifact'
import type { Outcome, Verdict } from '@/lib/domain/assessment'
import type { EpisodeRecord } from '@/lib/domain/episode'
import type { JobEvent } from '@/lib/domain/event'
import type { ExecutionResult, FailureCode, Receipt, StopReason } from '@/lib/domain/execution'
import type { JobEnding } from '@/lib/domain/job-status'
import type { JobPlan, TaskPlan } from '@/lib/domain/plan'
import type { RunnerProcess } from '@/lib/domain/recorder'
import type { Audit } from '@/lib/domain/reviews/audit'
import type { Review } from '@/lib/domain/reviews/review'
import type { SavedRubric } from '@/lib/domain/reviews/saved-rubric'
import type { TrialStatus } from '@/lib/domain/status'
import type { VerifierResult } from '@/lib/domain/verifier-result'
import type { JobTotals } from '@/lib/results/job-totals'
import { cleanText, document, instant } from '../columns'
import { spendDocument } from '../spend-column'

export const jobs = pgTable(
  'jobs',
  {
    id: text().primaryKey(),
    project_id: text().notNull(),
    name: cleanText().notNull(),
    /** The name and the tags start as the plan's, and are the store's to change. */
    tags: cleanText().array().notNull().default([]),
    archived: boolean().notNull().default(false),
    plan: document().$type<JobPlan>().notNull(),
    /** When it ran, or when it was stored if its source does not say. */
    created_at: instant().notNull(),
    run: integer().notNull().default(0),
    heartbeat_at: instant(),
    runner: document().$type<RunnerProcess>(),
    /** Workers run it from the queue, so it has no runner of its own to lose. */
    queued: boolean().notNull().default(false),
    ending: text().$type<JobEnding>(),
    ending_reason: cleanText(),
    finished_at: instant(),
    /** Goes up whenever a Trial changes. */
    revision: integer().notNull().default(0),
    /** A cache, good while `totals_revision` equals `revision`. */
    totals: document().$type<JobTotals>(),
    totals_revision: integer(),
    /** How far the Job's folder has been read. */
    folder_cursor: bigint({ mode: 'number' }),
  },
  (table) => [index('jobs_by_age').on(table.project_id, table.created_at)],
)

/** Keeps a deleted Job from coming back from its folder. */
export const deletedJobs = pgTable('deleted_jobs', { id: text().primaryKey() })

const jobId = text()
  .notNull()
  .references(() => jobs.id, { onDelete: 'cascade' })

export const tasks = pgTable(
  'tasks',
  {
    job_id: jobId,
    name: cleanText().notNull(),
    /** Orders a Job's Tasks as they were planned. */
    position: bigint({ mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    content_hash: text().notNull(),
    tags: cleanText().array().notNull(),
    plan: document().$type<TaskPlan>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.job_id, table.name] }),
    index('tasks_in_order').on(table.job_id, table.position),
  ],
)

/** A row is a `TrialState`: a fold of the Trial's executions and reviews, kept for lists and totals. */
export const trials = pgTable(
  'trials',
  {
    id: text().primaryKey(),
    job_id: jobId,
    /** Orders a Job's Trials as they were planned. */
    position: bigint({ mode: 'number' }).notNull().generatedByDefaultAsIdentity(),
    agent: cleanText().notNull(),
    task: cleanText().notNull(),
    attempt: integer().notNull(),
    status: text().$type<TrialStatus>().notNull(),
    executions: integer().notNull(),
    verdict: text().$type<Verdict>(),
    outcome: text().$type<Outcome>().notNull(),
    score: doublePrecision(),
    reason: cleanText(),
    error_code: text().$type<FailureCode>(),
    stop_reason: text().$type<StopReason>(),
    terminated: boolean(),
    truncated: boolean(),
    turns: integer(),
    step_reward_total: doublePrecision(),
    latency_ms: doublePrecision(),
    latency_is_total: boolean(),
    spend: spendDocument().notNull(),
  },
  (table) => [
    index('trials_in_order').on(table.job_id, table.position),
    index('trials_by_task').on(table.job_id, table.task),
    index('trials_waiting')
      .on(table.job_id, table.position)
      .where(sql`${table.status} in ('planned', 'queued')`),
    index('trials_awaiting_review')
      .on(table.job_id)
      .where(sql`${table.status} = 'awaiting_review'`),
  ],
)

const trialId = text()
  .notNull()
  .references(() => trials.id, { onDelete: 'cascade' })

const executionKey = { trial_id: trialId, execution_id: integer().notNull() }

/** Written once, when the execution ends. The one under way is known from its Trial. */
export const executions = pgTable(
  'executions',
  {
    ...executionKey,
    result: document().$type<Omit<ExecutionResult, 'verifier_results'>>().notNull(),
    receipt: document().$type<Receipt>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.trial_id, table.execution_id] })],
)

export const records = pgTable(
  'records',
  {
    ...executionKey,
    sequence: integer().notNull(),
    kind: text().$type<EpisodeRecord['kind']>().notNull(),
    turn: integer(),
    /** The record as JSON text, exactly as it is served. */
    body: text().notNull(),
    /** What a search looks through, folded to one case. */
    search_text: cleanText().notNull().default(''),
    has_error: boolean().notNull().default(false),
    reward: doublePrecision(),
  },
  (table) => [primaryKey({ columns: [table.trial_id, table.execution_id, table.sequence] })],
)

export const artifacts = pgTable(
  'artifacts',
  {
    ...executionKey,
    path: cleanText().notNull(),
    role: text().$type<ArtifactRole>().notNull(),
    media_type: cleanText().notNull(),
    sha256: text().notNull(),
    size: bigint({ mode: 'number' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.trial_id, table.execution_id, table.path] })],
)

/** Only a human Verifier's row ever changes: it follows from the reviews. */
export const verifierResults = pgTable(
  'verifier_results',
  {
    ...executionKey,
    /** The Verifier's place among its Task's. */
    position: integer().notNull(),
    verifier_name: cleanText().notNull(),
    status: text().$type<VerifierResult['status']>().notNull(),
    score: doublePrecision(),
    passed: boolean(),
    result: document().$type<VerifierResult>().notNull(),
    search_text: cleanText().notNull().default(''),
  },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.execution_id, table.position] }),
    index('verifier_results_succeeded')
      .on(table.verifier_name)
      .where(sql`${table.status} = 'succeeded'`),
    index('verifier_results_failed')
      .on(table.trial_id, table.execution_id, table.verifier_name)
      .where(sql`not ${table.passed}`),
  ],
)

export const reviews = pgTable(
  'reviews',
  {
    id: text().primaryKey(),
    trial_id: trialId,
    verifier_name: cleanText().notNull(),
    /** The `reviewerKey`. The name as it was typed is in the review. */
    reviewer: cleanText().notNull(),
    /** The id of the review that this one supersedes. */
    corrects: text().unique(),
    /** Orders reviews as they were stored, which clocks cannot. */
    position: bigint({ mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    created_at: instant().notNull(),
    review: document().$type<Review>().notNull(),
  },
  (table) => [
    index('reviews_by_trial').on(table.trial_id),
    uniqueIndex('reviews_one_each')
      .on(table.trial_id, table.verifier_name, table.reviewer)
      .where(sql`${table.corrects} is null`),
  ],
)

/** A reviewer's lease on one of the reviews that a Trial needs. */
export const claims = pgTable(
  'claims',
  {
    trial_id: trialId,
    verifier_name: cleanText().notNull(),
    reviewer: cleanText().notNull(),
    /** Only loaded ahead, so it gives way to a reviewer who has nothing else to grade. */
    ahead: boolean().notNull(),
    claimed_at: instant().notNull(),
    expires_at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.trial_id, table.verifier_name, table.reviewer] })],
)

/** Saved for reuse. An audit keeps its own copy, so editing one changes no grade. */
export const rubrics = pgTable(
  'rubrics',
  {
    project_id: text().notNull(),
    name: cleanText().notNull(),
    rubric: document().$type<SavedRubric>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.project_id, table.name] })],
)

export const audits = pgTable(
  'audits',
  { job_id: jobId, name: cleanText().notNull(), audit: document().$type<Audit>().notNull() },
  (table) => [primaryKey({ columns: [table.job_id, table.name] })],
)

/** A Trial that was sent to an audit. Its result follows from the reviews, and never enters the Trial's score. */
export const auditResults = pgTable(
  'audit_results',
  {
    job_id: jobId,
    trial_id: trialId,
    verifier_name: cleanText().notNull(),
    requested_at: instant().notNull(),
    status: text().$type<VerifierResult['status']>().notNull(),
    result: document().$type<VerifierResult>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.verifier_name] }),
    index('audit_results_by_job').on(table.job_id, table.status),
  ],
)

export const events = pgTable(
  'events',
  {
    job_id: jobId,
    /** Rises within a Job, with gaps. */
    sequence: bigint({ mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    timestamp: instant(),
    type: text().$type<JobEvent['type']>().notNull(),
    status: text().notNull(),
    trial_id: text(),
    execution_id: integer(),
    message: cleanText().notNull(),
    data: document().$type<JobEvent['data']>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.job_id, table.sequence] }),
    index('events_by_trial').on(table.trial_id),
    index('events_awaiting_review')
      .on(table.trial_id, table.timestamp)
      .where(sql`${table.type} = 'awaiting_review'`),
  ],
)
