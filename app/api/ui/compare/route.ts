import { respond } from '@/app/_lib/respond'
import { loadCompareParams, queryOf } from '@/app/compare/search-params'
import { getOverview } from '@/lib/store/compare/get-overview'

export function GET(request: Request): Promise<Response> {
  const params = loadCompareParams(request)
  return respond((store) => getOverview(store, params.job, queryOf(params)))
}
