import { respond } from '@/app/_lib/respond'
import { loadCompareParams, loadUnlikeParams, queryOf } from '@/app/compare/search-params'
import { listUnlikeTasks } from '@/lib/store/compare/list-unlike-tasks'

export function GET(request: Request): Promise<Response> {
  const params = loadCompareParams(request)
  return respond((store) => listUnlikeTasks(store, params.job, queryOf(params), loadUnlikeParams(request)))
}
