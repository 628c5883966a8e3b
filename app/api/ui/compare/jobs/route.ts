import { respond } from '@/app/_lib/respond'
import { loadCompareParams } from '@/app/compare/search-params'
import { listComparedJobs } from '@/lib/store/compare/compared-jobs'

export function GET(request: Request): Promise<Response> {
  return respond((store) => listComparedJobs(store, loadCompareParams(request).job))
}
