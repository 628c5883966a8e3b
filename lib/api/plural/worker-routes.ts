import { z } from 'zod'
import { JOB_STATUSES } from '@/lib/domain/job/status'
import { artifactSchema } from '@/lib/domain/trial/artifact'
import { trialStatusSchema } from '@/lib/domain/trial/status'
import {
  idempotencyKeySchema,
  MAX_ARTIFACT_BYTES,
  MAX_BATCH_BYTES,
  MAX_BATCH_ITEMS,
} from '@/lib/hosted/publishing'
import { getJob } from '@/lib/store/jobs/get-job'
import { addUpload } from '@/lib/store/publish/add-upload'
import { recordWorkerHeartbeat } from '@/lib/store/publish/hosted-execution'
import { eventBatchSchema, roleOfUpload, transitionSchema, uploadQuerySchema } from './bodies'
import { addEvents } from './events'
import { endPublishedJob, moveExecution, openExecution } from './executions'
import { bodyChunks } from '../read-request'
import { defineRoute } from '../route'

const executionStateSchema = z.object({ id: z.string(), status: trialStatusSchema })

/** One execution at a time, as Plural's client reports it. */
export const workerRoutes = [
  defineRoute({
    method: 'POST',
    path: '/trials/{id}/executions',
    summary: 'Open an execution, or find the one with this key',
    body: z.object({ idempotency_key: idempotencyKeySchema.regex(/^\P{Cc}*$/u) }),
    reply: executionStateSchema,
    handle: ({ store, params, body }) => openExecution(store, params.id, body.idempotency_key),
  }),
  defineRoute({
    method: 'POST',
    path: '/trial-executions/{id}/transition',
    summary: 'Move an execution on, or end it with its result',
    body: transitionSchema,
    maxBytes: MAX_BATCH_BYTES,
    reply: executionStateSchema,
    handle: ({ store, params, body }) => moveExecution(store, params.id, body),
  }),
  defineRoute({
    method: 'POST',
    path: '/events/batch',
    summary: 'Add episode records and pieces of logs',
    body: eventBatchSchema,
    maxBytes: MAX_BATCH_BYTES,
    reply: z.object({}),
    handle: ({ store, body }) => addEvents(store, body.events).then(() => ({})),
  }),
  defineRoute({
    method: 'POST',
    path: '/trial-executions/{id}/artifacts',
    summary: 'Add an artifact, with its media type as Content-Type',
    query: uploadQuerySchema,
    upload: true,
    maxBytes: MAX_ARTIFACT_BYTES,
    reply: artifactSchema,
    handle({ store, params, query, request }) {
      const media_type = request.headers.get('content-type') ?? 'application/octet-stream'
      const upload = { path: query.path, role: roleOfUpload(query), media_type }
      return addUpload(store, params.id, upload, bodyChunks(request, MAX_ARTIFACT_BYTES))
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/workers/heartbeat',
    summary: 'Say that these executions are still being run',
    body: z.object({ execution_ids: z.array(z.string()).max(MAX_BATCH_ITEMS).default([]) }),
    reply: z.object({}),
    handle: ({ store, body }) => recordWorkerHeartbeat(store, body.execution_ids).then(() => ({})),
  }),
  defineRoute({
    method: 'POST',
    path: '/jobs/{id}/transition',
    summary: 'End a published Job early',
    body: z.object({
      status: z.enum(['cancelled', 'failed']),
      error_code: z.string().nullish(),
      error_message: z.string().nullish(),
    }),
    reply: z.object({ id: z.string(), status: z.enum(JOB_STATUSES) }),
    async handle({ store, params, body }) {
      const reason = [body.error_code, body.error_message].filter(Boolean).join(': ') || null
      await endPublishedJob(store, params.id, body.status === 'failed' ? 'stopped' : 'cancelled', reason)
      const { id, status } = await getJob(store, params.id)
      return { id, status }
    },
  }),
]
