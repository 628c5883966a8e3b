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
} from 'drizzle-orm/pg-core'
import type { ArtifactRole } from '@/lib/domain/trial/artifact'
import type { Outcome, Verdict } from '@/lib/domain/scoring/assessment'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { JobEvent } from '@/lib/domain/job/event'
import type {
  ExecutionResult,
  FailureCode,
  Receipt,
  StopReason,
  TrialOrigin,
} from '@/lib/domain/trial/execution'
import type { EndingCause } from '@/lib/domain/job/ending-cause'
import type { JobEnding } from '@/lib/domain/job/status'
import type { JobPlan, TaskPin, TaskPlan } from '@/lib/domain/job/plan'
import type { RunnerProcess } from '@/lib/domain/recorder'
import type { TrialStatus } from '@/lib/domain/trial/status'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { JobTotals, ListedFigures } from '@/lib/results/job-totals'
import { bytes, cleanText, document, instant, keyText, spendDocument } from '../columns'

export const jobs = pgTable(
  'jobs',
  {
    id: keyText().primaryKey(),
    project_id: text().notNull(),
    name: cleanText().notNull(),
    /** The name and the tags start as the plan's, and are the store's to change. */
    tags: cleanText().array().notNull().default([]),
    archived: boolean().notNull().default(false),
    plan: document().$type<JobPlan>().notNull(),
    /** These five follow from the name, the tags and the plan, so that a list need not read every plan. */
    search_text: cleanText().notNull(),
    source: cleanText().notNull(),
    /** The name of its Benchmark, which a Job keeps under any name of its own. */
    eval_name: cleanText().notNull().default(''),
    git_commit: cleanText(),
    linked_job_id: keyText(),
    /** When it ran, or when it was stored if its source does not say. */
    created_at: instant().notNull(),
    run: integer().notNull().default(0),
    heartbeat_at: instant(),
    runner: document().$type<RunnerProcess>(),
    /** Workers run it from the queue, so it has no runner of its own to lose. */
    queued: boolean().notNull().default(false),
    ending: text().$type<JobEnding>(),
    /** A source's own words, where it gave no cause. */
    ending_reason: cleanText(),
    ending_cause: document().$type<EndingCause>(),
    finished_at: instant(),
    /** Goes up whenever a Trial changes. */
    revision: integer().notNull().default(0),
    /** A cache, good while `totals_revision` equals `revision`. */
    totals: document().$type<JobTotals>(),
    /** The few of the totals by which Jobs are sorted and filtered. */
    listed_figures: document().$type<ListedFigures>(),
    totals_revision: integer(),
    /** How far the Job's folder has been read. */
    folder_cursor: bigint({ mode: 'number' }),
  },
  (table) => [
    index('jobs_by_age').on(table.project_id, table.created_at, table.id),
    index('jobs_by_link').on(table.linked_job_id),
  ],
)

/** Keeps a deleted Job from coming back from its folder. */
export const deletedJobs = pgTable('deleted_jobs', { id: keyText().primaryKey() })

export const jobId = keyText()
  .notNull()
  .references(() => jobs.id, { onDelete: 'cascade' })

/** A cache of what takes all of a Job to work out. Any row may be deleted. */
export const jobCache = pgTable(
  'job_cache',
  {
    job_id: jobId,
    name: text().notNull(),
    /** Names the state of the Job that the value was made from. */
    version: text().notNull(),
    value: document().notNull(),
  },
  (table) => [primaryKey({ columns: [table.job_id, table.name] })],
)

export const tasks = pgTable(
  'tasks',
  {
    job_id: jobId,
    name: cleanText().notNull(),
    /** Orders a Job's Tasks as they were planned. */
    position: bigint({ mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    /** These four repeat parts of the plan, which may be long. */
    content_hash: keyText().notNull(),
    pin: document().$type<TaskPin>().notNull(),
    tags: cleanText().array().notNull(),
    verifiers: cleanText().array().notNull(),
    plan: document().$type<TaskPlan>().notNull(),
    /** Null where an earlier release stored it, until its Job is first searched. */
    search_text: cleanText(),
  },
  (table) => [
    primaryKey({ columns: [table.job_id, table.name] }),
    index('tasks_in_order').on(table.job_id, table.position),
    index('tasks_by_pin').on(table.content_hash),
  ],
)

/** A row is a `TrialState`: a fold of the Trial's executions and reviews, kept for lists and totals. */
export const trials = pgTable(
  'trials',
  {
    id: keyText().primaryKey(),
    job_id: jobId,
    /** Orders a Job's Trials as they were planned. */
    position: bigint({ mode: 'number' }).notNull().generatedByDefaultAsIdentity(),
    agent: cleanText().notNull(),
    task: cleanText().notNull(),
    attempt: integer().notNull(),
    status: text().$type<TrialStatus>().notNull(),
    executions: integer().notNull(),
    superseded: integer().notNull().default(0),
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
    partly_judged: boolean(),
    carried_from: document().$type<TrialOrigin>(),
    spend: spendDocument().notNull(),
    /** The Agent's cost as a list shows it, to sort by. */
    listed_cost: doublePrecision(),
    /** The Verifiers that the selected execution did not pass. */
    failed_verifiers: cleanText().array().notNull().default([]),
  },
  (table) => [
    index('trials_in_order').on(table.job_id, table.position),
    index('trials_by_task').on(table.job_id, table.task),
    index('trials_waiting')
      .on(table.job_id, table.position)
      .where(sql`${table.status} in ('planned', 'queued')`),
  ],
)

export const trialId = keyText()
  .notNull()
  .references(() => trials.id, { onDelete: 'cascade' })

export const executionKey = { trial_id: trialId, execution_id: integer().notNull() }

/** Lets a Job's rows be read in one sweep, and not Trial by Trial. The Trial's own key already ties them to it. */
const ofTrialsJob = { job_id: keyText().notNull() }

/** Written once, when the execution ends. The one under way is known from its Trial. */
export const executions = pgTable(
  'executions',
  {
    ...executionKey,
    ...ofTrialsJob,
    result: document().$type<Omit<ExecutionResult, 'verifier_results'>>().notNull(),
    receipt: document().$type<Receipt>().notNull(),
    /** From the receipt of a trace that is part of a session: which one, and when the trace began. */
    session_id: cleanText(),
    session_at: instant(),
    search_text: cleanText().notNull().default(''),
  },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.execution_id] }),
    index('executions_by_job').on(table.job_id),
    index('executions_by_session')
      .on(table.session_id, table.session_at)
      .where(sql`${table.session_id} is not null`),
  ],
)

export const records = pgTable(
  'records',
  {
    ...executionKey,
    ...ofTrialsJob,
    sequence: integer().notNull(),
    kind: text().$type<EpisodeRecord['kind']>().notNull(),
    turn: integer(),
    /** The record as JSON text, exactly as it is served. */
    body: text().notNull(),
    /** What a search looks through, folded to one case. */
    search_text: cleanText().notNull().default(''),
    has_error: boolean().notNull().default(false),
    reward: doublePrecision(),
    /** In milliseconds since 1970. */
    started_ms: doublePrecision(),
    /** Null on a subagent's record, whose time is within that of the record that started it. */
    duration_ms: doublePrecision(),
    /** Input and output together. */
    tokens: doublePrecision(),
    /** Equal for the same action with the same arguments. */
    action_digest: integer(),
    action_failed: boolean(),
    /** An earlier release stored it, and the columns that follow from its body are yet to be worked out again. */
    is_outdated: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.execution_id, table.sequence] }),
    index('outdated_records')
      .on(table.trial_id, table.execution_id, table.sequence)
      .where(sql`${table.is_outdated}`),
    index('records_by_job').on(table.job_id),
  ],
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
    /** The small blob that holds it among others, and at which byte. Null where it has a blob of its own. */
    packed_in: text(),
    packed_at: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.execution_id, table.path] }),
    index('artifacts_by_digest').on(table.sha256),
    index('artifacts_by_pack')
      .on(table.packed_in)
      .where(sql`${table.packed_in} is not null`),
  ],
)

/** Text artifacts that are stored many at a time. As a file each would take a block of the disk, and a wait for it. */
export const smallBlobs = pgTable('small_blobs', {
  sha256: text().primaryKey(),
  content: bytes().notNull(),
  /** With Brotli. */
  is_compressed: boolean().notNull().default(false),
})

/** The blobs that an import has stored, until it ends. One that is killed may leave some that no artifact names. */
export const importedBlobs = pgTable('imported_blobs', {
  id: bigint({ mode: 'number' }).primaryKey().generatedAlwaysAsIdentity(),
  importer: document().$type<RunnerProcess>().notNull(),
  stored_at: instant().notNull(),
  digests: text().array().notNull(),
})

/** Only a human Verifier's row ever changes: it follows from the reviews. */
export const verifierResults = pgTable(
  'verifier_results',
  {
    ...executionKey,
    ...ofTrialsJob,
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
    index('verifier_results_by_job').on(table.job_id, table.verifier_name, table.status),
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
    trial_id: keyText(),
    execution_id: integer(),
    message: cleanText().notNull(),
    data: document().$type<JobEvent['data']>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.job_id, table.sequence] }),
    index('events_provisioning')
      .on(table.trial_id)
      .where(sql`${table.type} = 'provisioning'`),
  ],
)
