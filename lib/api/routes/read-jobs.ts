import { z } from 'zod'
import { jobProgressSchema } from '@/lib/domain/job/progress-event'
import { causesReportSchema, judgedTrialSchema } from '@/lib/results/causes/cause'
import { judgeGate } from '@/lib/results/compare/regression-gate'
import { reportComparison } from '@/lib/results/compare/report'
import { TASK_MATCHINGS } from '@/lib/results/compare/shared-tasks'
import { DEFAULT_MIN_COVERAGE } from '@/lib/results/min-coverage'
import { comparisonReportSchema, jobScoresSchema } from '@/lib/results/schemas/comparison'
import { jobReportSchema, listedJobSchema } from '@/lib/results/schemas/job'
import { reviewResultsSchema } from '@/lib/results/schemas/reviews'
import { searchReportSchema } from '@/lib/results/schemas/search'
import { getReviewResults } from '@/lib/store/agreement/get-review-results'
import { loadJudgedTrials } from '@/lib/store/causes/get-causes'
import { reportCauses } from '@/lib/store/causes/report-causes'
import { resolveBaseline } from '@/lib/store/compare/compared-jobs'
import { compareWithCauses } from '@/lib/store/compare/compare-with-causes'
import { getJobScores, loadJobsToCompare } from '@/lib/store/compare/load-jobs'
import { tagJob } from '@/lib/store/jobs/edit-job'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import { toListed } from '@/lib/store/jobs/listed-job'
import { watchJob } from '@/lib/store/progress/watch-job'
import { filterJobReport } from '@/lib/store/trials/find-filtered'
import { searchProject } from '@/lib/store/trials/search-project'
import { countSchema } from '@/lib/values/scalars'
import { cursorOf, eventStream, streamQuery } from '../event-stream'
import { pageQuery, trialFilterQuery } from '../queries'
import { defineRoute } from '../route'

const word = z.string().optional()

function listed(text = ''): string[] {
  return text.split(',').filter(Boolean)
}

export const readJobRoutes = [
  defineRoute({
    method: 'GET',
    path: '/jobs',
    summary: 'List the Jobs, newest first',
    query: pageQuery.extend({ q: word, tag: word, archived: z.stringbool().optional() }).strict(),
    reply: z.object({ items: z.array(listedJobSchema), total: countSchema }),
    async handle({ store, query }) {
      const { items, total } = await listJobs(store, query)
      return { items: items.map(toListed), total }
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}',
    summary: 'Show a Job, by its id, a unique start of it, its name, latest or latest:TAG',
    query: trialFilterQuery,
    reply: jobReportSchema,
    handle: async ({ store, params, query }) =>
      filterJobReport(store, await getJobReport(store, params.id), query),
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/causes',
    summary: "Group a Job's failures by their cause",
    query: trialFilterQuery,
    reply: causesReportSchema,
    handle: ({ store, params, query }) => reportCauses(store, params.id, query),
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/verdicts',
    summary: "Give each Trial's verdict and failed Verifiers, to compare causes",
    reply: z.object({ items: z.array(judgedTrialSchema) }),
    handle: async ({ store, params }) => ({
      items: await loadJudgedTrials(store, (await findJob(store, params.id)).id),
    }),
  }),
  defineRoute({
    method: 'GET',
    path: '/search',
    summary: 'Find text in the Tasks, transcripts and feedback of every Job',
    query: z.strictObject({ q: z.string(), skip: pageQuery.shape.offset }),
    reply: searchReportSchema,
    handle: ({ store, query }) => searchProject(store, query),
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/events',
    summary: "Stream a Job's events until nobody is running it",
    query: streamQuery,
    reply: 'text/event-stream',
    events: jobProgressSchema,
    handle: async (call) =>
      eventStream(await watchJob(call.store, call.params.id, cursorOf(call.request, call.query)), call),
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/agreement',
    summary: "Sum up people's grades of a Job, and how far its Verifiers agree with them",
    reply: z.object({ items: z.array(reviewResultsSchema) }),
    handle: async ({ store, params }) => ({ items: await getReviewResults(store, params.id) }),
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/scores',
    summary: "Give a Job's Task pins and Trial scores, for a comparison",
    query: z.strictObject({
      tag: word,
      verifier: word,
      own_data: z
        .stringbool()
        .optional()
        .describe("Give each Task a digest that leaves out the eval's instructions."),
      without: word.describe(
        'The pins of Verifiers to leave out of every score and pin, with commas between.',
      ),
    }),
    reply: jobScoresSchema,
    handle: ({ store, params, query }) =>
      getJobScores(store, params.id, { ...query, without: listed(query.without) }),
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/comparison',
    summary: 'Compare the Agents of a Job with each other, or with those of earlier Jobs',
    query: z.strictObject({
      against: word.describe('Other Jobs, with commas between. The first holds the default baseline.'),
      baseline: word,
      tag: word,
      verifier: word,
      match: z.enum(TASK_MATCHINGS).optional(),
      gate: z.stringbool().optional().describe('Add `gate`, as --fail-on-regression does.'),
      min_coverage: z.coerce.number().min(0).max(1).default(DEFAULT_MIN_COVERAGE),
    }),
    reply: comparisonReportSchema,
    async handle({ store, params, query: { against, gate, min_coverage, ...asked } }) {
      const ids = [...listed(against), params.id]
      const query = {
        ...asked,
        baseline: asked.baseline && (await resolveBaseline(store, ids, asked.baseline)),
      }
      const jobs = await loadJobsToCompare(store, ids, query)
      const comparison = await compareWithCauses(store, jobs, query)
      return reportComparison(comparison, gate ? judgeGate(jobs, comparison, min_coverage, ids) : undefined)
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/jobs/{id}/tags',
    summary: 'Add tags to a Job',
    body: z.object({ tags: z.array(z.string()) }),
    reply: listedJobSchema.pick({ id: true, tags: true }),
    handle: ({ store, params, body }) => tagJob(store, params.id, body.tags),
  }),
]
