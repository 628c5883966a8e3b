import { z } from 'zod'
import { trialProgressSchema } from '@/lib/domain/job/progress-event'
import { type ArtifactRole, artifactSchema } from '@/lib/domain/trial/artifact'
import { watchTrial } from '@/lib/store/progress/watch-trial'
import { listArtifacts, openArtifactById } from '@/lib/store/trials/list-artifacts'
import { getTrialTrajectory } from '@/lib/store/trials/trial-report'
import { countSchema, idSchema } from '@/lib/values/scalars'
import { download } from '../download'
import { cursorOf, eventStream, streamQuery } from '../event-stream'
import { defineRoute } from '../route'

const trajectoryReply = z.object({ schema_version: z.string(), events: z.array(z.unknown()) })

const artifacts = z.array(
  artifactSchema.extend({ id: z.string(), trial_id: idSchema, execution_id: countSchema }),
)
const artifactsReply = z.object({
  outputs: artifacts.describe('What the Agent made.'),
  records: artifacts.describe('Episodes, evidence and logs.'),
  inputs: artifacts.describe("An import's source files."),
})

const GROUPS: Record<ArtifactRole, keyof z.infer<typeof artifactsReply>> = {
  output: 'outputs',
  original: 'inputs',
  episode: 'records',
  trajectory: 'records',
  evidence: 'records',
  log: 'records',
}

export const readTrialRoutes = [
  defineRoute({
    method: 'GET',
    path: '/trials/{id}/trajectory',
    summary: 'List what the Agent saw and did in the latest execution',
    reply: trajectoryReply,
    handle: ({ store, params }) => getTrialTrajectory(store, params.id),
  }),
  defineRoute({
    method: 'GET',
    path: '/trials/{id}/events',
    summary: "Stream a Trial's records and statuses until it ends",
    query: streamQuery,
    reply: 'text/event-stream',
    events: trialProgressSchema,
    handle: async (call) =>
      eventStream(await watchTrial(call.store, call.params.id, cursorOf(call.request, call.query)), call),
  }),
  defineRoute({
    method: 'GET',
    path: '/trials/{id}/artifacts',
    summary: "List the artifacts of all of a Trial's executions",
    reply: artifactsReply,
    async handle({ store, params }) {
      const groups: z.infer<typeof artifactsReply> = { outputs: [], records: [], inputs: [] }
      for (const artifact of await listArtifacts(store, params.id))
        groups[GROUPS[artifact.role]].push(artifact)
      return groups
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/trial-artifacts/{id}/content',
    summary: 'Download an artifact',
    reply: 'application/octet-stream',
    async handle({ store, params }) {
      const { path, content } = await openArtifactById(store, params.id)
      return download(path, content)
    },
  }),
]
