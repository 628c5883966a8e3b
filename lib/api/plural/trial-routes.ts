import { z } from 'zod'
import { signedName } from '@/lib/domain/team/access'
import { countFinishedExecutions } from '@/lib/domain/trial/status'
import { pinsOf } from '@/lib/hosted/pins'
import { reportTrial } from '@/lib/results/report'
import { fullTrialReportSchema, resultReportSchema, trialReportSchema } from '@/lib/results/schemas/trial'
import { loadTrialStates } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { getTrial } from '@/lib/store/trials/get-trial'
import { artifactId } from '@/lib/store/trials/list-artifacts'
import { getTrialReport } from '@/lib/store/trials/trial-report'
import { countSchema, digestSchema } from '@/lib/values/scalars'
import { viewerQuery } from '../queries'
import { API_ROOT, defineRoute } from '../route'

const listedTrialSchema = trialReportSchema.extend({
  task_name: z.string(),
  agent_name: z.string(),
  error_message: z.string().nullable(),
  finished_executions: countSchema,
})

const wholeTrialSchema = fullTrialReportSchema.extend({
  error: z.string().nullable(),
  verifiers: z.array(resultReportSchema.extend({ verifier_name: z.string() })),
  pins: z.object({
    environment: digestSchema.nullable(),
    verifiers: z.array(
      z.object({ name: z.string(), content_hash: digestSchema.nullable(), revision_id: z.string() }),
    ),
  }),
})

/** Each Trial is the public JSON of the commands, with Plural's names for some fields beside ours. */
export const trialRoutes = [
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/trials',
    summary: "List all of a Job's Trials, as `job show --json` gives them",
    reply: z.array(listedTrialSchema),
    async handle({ store, params }) {
      const { id } = await findJob(store, params.id)
      return (await loadTrialStates(store, id)).map((trial) => ({
        ...reportTrial(id, trial),
        task_name: trial.task,
        agent_name: trial.agent,
        error_message: trial.error_code && trial.reason,
        finished_executions: countFinishedExecutions(trial),
      }))
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/trials/{id}',
    summary: 'Get a Trial, as `trial show --json` gives it, with its pins',
    query: viewerQuery,
    reply: wholeTrialSchema,
    async handle({ store, access, params, query }) {
      const detail = await getTrial(store, params.id)
      const report = await getTrialReport(
        store,
        detail.trial.id,
        signedName(access) ?? query.reviewer,
        (key, { path }) => `${API_ROOT}/trial-artifacts/${artifactId(key, path)}/content`,
      )
      const { environment, verifiers } = pinsOf(detail.job.plan, detail.task)
      return {
        ...report,
        error: report.executions.find(({ selected }) => selected)?.error_message ?? null,
        verifiers: report.verifiers.map((result) => ({ ...result, verifier_name: result.name })),
        pins: {
          environment,
          verifiers: verifiers.map((pin) => ({ ...pin, revision_id: pin.content_hash ?? pin.name })),
        },
      }
    },
  }),
]
