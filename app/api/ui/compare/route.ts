import { respond } from '@/app/_lib/respond'
import { loadCompareParams, queryOf } from '@/app/compare/search-params'
import { getComparison } from '@/lib/store/compare/get-comparison'

export function GET(request: Request): Promise<Response> {
  const params = loadCompareParams(request)
  return respond((store) => getComparison(store, params.job, queryOf(params)))
}
