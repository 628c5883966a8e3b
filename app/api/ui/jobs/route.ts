import { respond } from '@/app/_lib/respond'
import { jobsRequest, loadJobsParams } from '@/app/jobs/(list)/search-params'
import { listJobs } from '@/lib/store/jobs/list-jobs'

export function GET(request: Request): Promise<Response> {
  return respond((store) => listJobs(store, jobsRequest(loadJobsParams(request))))
}
