import { join } from 'node:path'
import { z } from 'zod'
import { jobEventSchema } from '@/lib/domain/job/event'
import { jobEndingSchema } from '@/lib/domain/job/status'
import type { AddArtifactStep, ExecutionKey } from '@/lib/domain/recorder'
import { artifactPathSchema, artifactSchema } from '@/lib/domain/trial/artifact'
import { executionResultSchema } from '@/lib/domain/trial/execution'
import { countSchema, idSchema, ordinalSchema, timestampSchema } from '@/lib/values/scalars'

export const JOB_FORMAT = 'trialbook.job/v1'

export const CONFIG_FILE = 'config.json'
export const TASKS_FILE = 'tasks.jsonl'
export const TRIALS_FILE = 'trials.jsonl'
export const EVENTS_FILE = 'events.jsonl'
export const HEARTBEAT_FILE = 'heartbeat.json'
/** What a resume or a rerun needs beside the snapshot of the sources. */
export const INPUTS_FILE = 'inputs.json'
/** An empty file that asks the Job's runner to cancel it. */
export const CANCEL_FILE = 'cancel'
/** A file for each run after the first, which names the process that may write it. */
export const CLAIMS_FOLDER = 'claims'
/** An empty file which says that the Job went on in the queue, so that nothing more is written here. */
export const QUEUED_FILE = 'queued'
/** A file for each Trial that has labels or notes. No event names them, so a release that knows none reads the rest. */
export const ANNOTATIONS_FOLDER = 'annotations'
/** Both a Job and an execution have one. */
export const RESULT_FILE = 'result.json'
export const RECEIPT_FILE = 'receipt.json'
export const MANIFEST_FILE = 'artifacts/manifest.json'
export const EPISODE_FILE = 'artifacts/episode.jsonl'

export function selectedFile(directory: string, trialId: string): string {
  return join(directory, 'trials', trialId, 'selected.json')
}

export function reviewFile(directory: string, trialId: string, reviewId: string): string {
  return join(directory, 'trials', trialId, 'reviews', `${reviewId}.json`)
}

export function auditFile(directory: string, batchId: string): string {
  return join(directory, 'audits', `${batchId}.json`)
}

export function executionDirectory(directory: string, { trial_id, execution_id }: ExecutionKey): string {
  return join(directory, 'trials', trial_id, 'executions', String(execution_id))
}

export const heartbeatSchema = z.object({
  run: ordinalSchema,
  at: timestampSchema,
  runner: z.object({ host: z.string(), pid: z.int().positive() }).nullable(),
})

export const storedResultSchema = executionResultSchema.safeExtend({ retrying: z.boolean() })

/** `file` is relative to the execution's folder. An empty artifact has none. */
const manifestEntrySchema = artifactSchema.extend({ file: artifactPathSchema.nullable() })
export type ManifestEntry = z.infer<typeof manifestEntrySchema>
export const manifestSchema = z.object({ artifacts: z.array(manifestEntrySchema) })

export function artifactStepOf(
  folder: string,
  key: ExecutionKey,
  { path, role, media_type, file }: ManifestEntry,
): AddArtifactStep {
  const content = file === null ? '' : { file: join(folder, file) }
  return { type: 'add_artifact', ...key, path, role, media_type, content }
}

const byteRangeSchema = z.object({ start: countSchema, end: countSchema })
const eventSchema = jobEventSchema.extend({ sequence: z.int().positive() })
const executionEventSchema = eventSchema.extend({ trial_id: idSchema, execution_id: countSchema })

/** An event is written after the files that it speaks of, so a reader needs to follow nothing else. */
export const folderEventSchema = z.discriminatedUnion('type', [
  eventSchema.extend({
    type: z.literal('planned'),
    /** A batch of the plan, as places in the two files that hold it. */
    data: z.object({ tasks: byteRangeSchema.optional(), trials: byteRangeSchema.optional() }),
  }),
  eventSchema.extend({
    type: z.literal('resumed'),
    timestamp: timestampSchema,
    data: z.object({ run: ordinalSchema }),
  }),
  eventSchema.extend({
    type: z.literal('completed'),
    status: jobEndingSchema,
    data: z.object({ run: ordinalSchema, cause: z.unknown().optional() }),
  }),
  executionEventSchema.extend({ type: z.enum(['queued', 'provisioning', 'running', 'scoring']) }),
  executionEventSchema.extend({
    type: z.enum(['succeeded', 'awaiting_review', 'failed', 'cancelled']),
    data: z.object({ retrying: z.boolean() }),
  }),
  eventSchema.extend({ type: z.literal('retrying') }),
  eventSchema.extend({ type: z.literal('audited'), data: z.object({ batch_id: idSchema }) }),
  eventSchema.extend({
    type: z.literal('reviewed'),
    trial_id: idSchema,
    data: z.object({ review_id: idSchema }),
  }),
])
export type FolderEvent = z.infer<typeof folderEventSchema>
