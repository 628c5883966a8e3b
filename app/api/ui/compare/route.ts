import { respond } from '@/app/_lib/respond'
import { loadCompareParams } from '@/app/compare/search-params'
import { getComparison } from '@/lib/store/compare/get-comparison'

export function GET(request: Request): Promise<Response> {
  return respond((store) => getComparison(store, loadCompareParams(request).job))
}
