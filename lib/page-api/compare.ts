import { Readable } from 'node:stream'
import { z } from 'zod'
import { download } from '@/lib/api/download'
import { MAX_COMPARED_JOBS } from '@/lib/results/compare/comparison'
import { DIFFERENCE_FILTERS } from '@/lib/results/compare/differences'
import { UNLIKE_LISTS } from '@/lib/results/compare/left-out'
import { comparisonToMarkdown, type TrialAddress } from '@/lib/results/compare/markdown'
import { reportComparison } from '@/lib/results/compare/report'
import { TASK_MATCHINGS } from '@/lib/results/compare/shared-tasks'
import { listCauseChanges } from '@/lib/store/causes/list-cause-changes'
import { getDivergence, listTurnRanges } from '@/lib/store/compare/align-episodes'
import { compareWithCauses } from '@/lib/store/compare/compare-with-causes'
import { listComparedJobs } from '@/lib/store/compare/compared-jobs'
import { getAlignedTrial } from '@/lib/store/compare/get-aligned-trial'
import { getOverview, listUnlikeTasks } from '@/lib/store/compare/get-overview'
import { findNeighbouringTasks, listDifferences } from '@/lib/store/compare/list-differences'
import { listJobChoices } from '@/lib/store/compare/list-job-choices'
import { loadJobsToCompare } from '@/lib/store/compare/load-jobs'
import { listAnswers } from '@/lib/store/jobs/list-answers'
import { readPublicUrl } from '@/lib/system/settings'
import { stringifyJson } from '@/lib/values/json'
import { declareRead } from './declare'
import { answersQuery, ofTrial, optionalText, pageNumber, sentId, wholeNumber } from './inputs'
import { DIFFERENCES_PER_PAGE, pageRequest } from './paging'

const ofJobs = z.object({ job_ids: z.array(sentId) })

export const ofComparison = ofJobs.extend({
  query: z.object({
    baseline: optionalText,
    match: z.enum(TASK_MATCHINGS).nullish(),
    tag: optionalText,
    verifier: optionalText,
  }),
})

const ofDifferences = ofComparison.extend({ pair: z.string(), show: z.enum(DIFFERENCE_FILTERS) })

/** A server without a public address is on loopback, where nobody else could follow a link. */
const publicTrialAddress: TrialAddress = ({ trial_id }) => {
  const site = readPublicUrl()
  return site && new URL(`/trials/${trial_id}`, site).href
}

export const compareReads = {
  jobChoices: declareRead({
    input: z.object({ search: z.string() }),
    run: ({ store }, { search }) => listJobChoices(store, search),
  }),
  comparedJobs: declareRead({
    input: ofJobs,
    run: ({ store }, { job_ids }) => listComparedJobs(store, job_ids),
  }),
  comparison: declareRead({
    input: ofComparison,
    run: ({ store }, { job_ids, query }) => getOverview(store, job_ids, query),
  }),
  differences: declareRead({
    input: ofDifferences.extend({ page: pageNumber }),
    run: ({ store }, { job_ids, query, pair, show, page }) =>
      listDifferences(store, job_ids, { ...query, pair, show }, pageRequest(page, DIFFERENCES_PER_PAGE)),
  }),
  causeChanges: declareRead({
    input: ofComparison.extend({ pair: z.string() }),
    run: ({ store }, { job_ids, query, pair }) => listCauseChanges(store, job_ids, { ...query, pair }),
  }),
  answers: declareRead({
    input: answersQuery.extend({ job_ids: z.array(sentId).min(1).max(MAX_COMPARED_JOBS) }),
    run: ({ store }, { job_ids, ...query }) => listAnswers(store, job_ids, query),
  }),
  neighbouringTasks: declareRead({
    input: ofDifferences.extend({ task: z.string() }),
    run: ({ store }, { job_ids, query, pair, show, task }) =>
      findNeighbouringTasks(store, job_ids, { ...query, pair, show }, task),
  }),
  unlikeTasks: declareRead({
    input: ofComparison.extend({ benchmark: z.string(), list: z.enum(UNLIKE_LISTS), page: pageNumber }),
    run: ({ store }, { job_ids, query, ...request }) => listUnlikeTasks(store, job_ids, query, request),
  }),
  comparisonExport: declareRead({
    input: ofComparison.extend({ format: z.enum(['md', 'json']) }),
    async run({ store }, { job_ids, query, format }) {
      const comparison = await compareWithCauses(store, await loadJobsToCompare(store, job_ids, query), query)
      const text =
        format === 'md'
          ? comparisonToMarkdown(comparison, { addressOf: publicTrialAddress })
          : stringifyJson(reportComparison(comparison))
      return download(`comparison.${format}`, Readable.from(Buffer.from(`${text}\n`)))
    },
  }),
  alignedTrial: declareRead({
    input: ofTrial,
    run: ({ store }, { trial_id }) => getAlignedTrial(store, trial_id),
  }),
  divergence: declareRead({
    input: z.object({ left: sentId, right: sentId }),
    run: ({ store }, { left, right }) => getDivergence(store, left, right),
  }),
  turnRanges: declareRead({
    input: ofTrial.extend({ from: wholeNumber }),
    run: ({ store }, { trial_id, from }) => listTurnRanges(store, trial_id, from),
  }),
}
