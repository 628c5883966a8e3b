import { respond } from '@/app/_lib/respond'
import { DIFFERENCES_PER_PAGE, loadDifferenceParams } from '@/app/compare/difference-params'
import { loadCompareParams, queryOf } from '@/app/compare/search-params'
import { listDifferences } from '@/lib/store/compare/list-differences'

export function GET(request: Request): Promise<Response> {
  const params = loadCompareParams(request)
  const { pair, show, page } = loadDifferenceParams(request)
  const query = { ...queryOf(params), pair: pair ?? '', show }
  const rows = { offset: (page - 1) * DIFFERENCES_PER_PAGE, limit: DIFFERENCES_PER_PAGE }
  return respond((store) => listDifferences(store, params.job, query, rows))
}
