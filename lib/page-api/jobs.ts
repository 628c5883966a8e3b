import { z } from 'zod'
import { download } from '@/lib/api/download'
import { getMainCauses } from '@/lib/store/causes/browse-causes'
import { getHabits } from '@/lib/store/causes/get-habits'
import { openJobExport } from '@/lib/store/export/export-job'
import { exportName } from '@/lib/store/export/export-name'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { editJob, tagJob } from '@/lib/store/jobs/edit-job'
import { findDestinations } from '@/lib/store/jobs/find-destinations'
import { findUnlistedJobs } from '@/lib/store/jobs/find-unlisted-jobs'
import { getJob } from '@/lib/store/jobs/get-job'
import { getJobOverview } from '@/lib/store/jobs/get-job-overview'
import { getTagScores } from '@/lib/store/jobs/get-tag-scores'
import { findCurrentPlan } from '@/lib/store/jobs/job-row'
import { listEvals } from '@/lib/store/jobs/list-evals'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import { searchProject } from '@/lib/store/trials/search-project'
import { endingOf, JOB_DOWNLOAD_FORMATS } from '@/lib/viewing/export-formats'
import { JOB_SORTS, JOB_STATES, SORT_ORDERS } from '@/lib/viewing/job-query'
import { declareRead, declareWrite } from './declare'
import { ofJob, optionalText, pageNumber, sentId, trialQuery, wholeNumber } from './inputs'
import { EVALS_PER_PAGE, pageRequest } from './paging'
import { readTab, tabQuery } from './read-tab'

const jobQuery = z.object({
  q: optionalText,
  status: z.enum(JOB_STATES).nullish(),
  source: optionalText,
  tag: optionalText,
  eval: optionalText,
  since: z.iso.datetime().nullish(),
  until: z.iso.datetime().nullish(),
  archived: z.boolean().optional(),
  sort: z.enum(JOB_SORTS).optional(),
  order: z.enum(SORT_ORDERS).nullish(),
  page: pageNumber,
})

export const jobReads = {
  jobs: declareRead({
    input: jobQuery,
    run: ({ store }, { page, ...query }) => listJobs(store, { ...query, ...pageRequest(page) }),
  }),
  jobsByEval: declareRead({
    input: jobQuery,
    run: ({ store }, { page, ...query }) =>
      listEvals(store, { ...query, ...pageRequest(page, EVALS_PER_PAGE) }),
  }),
  unlistedJobs: declareRead({
    input: z.object({ job_ids: z.array(sentId) }),
    run: ({ store }, { job_ids }) => findUnlistedJobs(store, job_ids),
  }),
  destinations: declareRead({
    input: z.object({ q: z.string() }),
    run: ({ store }, { q }) => findDestinations(store, q),
  }),
  search: declareRead({
    input: z.object({ q: z.string(), skip: wholeNumber }),
    run: ({ store }, query) => searchProject(store, query),
  }),
  job: declareRead({ input: ofJob, run: ({ store }, { job_id }) => getJob(store, job_id) }),
  jobOverview: declareRead({ input: ofJob, run: ({ store }, { job_id }) => getJobOverview(store, job_id) }),
  jobTab: declareRead({
    input: ofJob.extend(tabQuery.shape),
    run: ({ store }, { job_id, ...query }) => readTab(store, job_id, query),
  }),
  mainCauses: declareRead({ input: ofJob, run: ({ store }, { job_id }) => getMainCauses(store, job_id) }),
  habits: declareRead({ input: ofJob, run: ({ store }, { job_id }) => getHabits(store, job_id) }),
  tagScores: declareRead({ input: ofJob, run: ({ store }, { job_id }) => getTagScores(store, job_id) }),
  jobExport: declareRead({
    input: ofJob.extend({
      format: z.enum(JOB_DOWNLOAD_FORMATS),
      ...trialQuery.shape,
    }),
    async run({ store, reviewer }, { job_id, ...request }) {
      const job = await findCurrentPlan(store, job_id)
      const content = await openJobExport(store, job, request, { viewer: reviewer })
      return download(exportName(job.name, job.id) + endingOf(request.format), content)
    },
  }),
}

const tagChange = z.object({ added: z.array(z.string()), removed: z.array(z.string()) })

/** One at a time. */
const jobChange = z.union([
  z.object({ name: z.string() }),
  z.object({ archived: z.boolean() }),
  z.object({ tags: tagChange }),
])

export const jobWrites = {
  editJob: declareWrite({
    input: ofJob.extend({ edit: jobChange }),
    async run({ store }, { job_id, edit }) {
      if ('tags' in edit) await tagJob(store, job_id, edit.tags.added, edit.tags.removed)
      else await editJob(store, job_id, edit)
    },
  }),
  deleteJob: declareWrite({ input: ofJob, run: ({ store }, { job_id }) => deleteJob(store, job_id) }),
}
