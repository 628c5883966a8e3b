import { download } from '@/lib/api/download'
import { exportName } from '@/lib/store/export/export-name'
import { openComparisonReport, openJobReport } from '@/lib/store/html-report/open-report'
import { findJob } from '@/lib/store/jobs/job-row'
import { ofComparison } from './compare'
import { declareRead } from './declare'
import { ofJob, trialFilter } from './inputs'

export const reportReads = {
  jobReport: declareRead({
    input: ofJob.extend(trialFilter.shape),
    async run({ store, services, reviewer: viewer }, { job_id, ...filter }) {
      const { id, name } = await findJob(store, job_id)
      const options = { viewer, assets: await services.readReportAssets() }
      return download(`${exportName(name, id)}.html`, await openJobReport(store, id, filter, options))
    },
  }),
  comparisonReport: declareRead({
    input: ofComparison.extend({ job_ids: ofComparison.shape.job_ids.min(1) }),
    async run({ store, services, reviewer: viewer }, { job_ids, query }) {
      const options = { viewer, assets: await services.readReportAssets() }
      return download('comparison.html', await openComparisonReport(store, job_ids, query, options))
    },
  }),
}
