import { respond } from '@/app/_lib/respond'
import { loadSideBySideParams } from '@/app/compare/trials/search-params'
import { getParting } from '@/lib/store/compare/align-episodes'

export function GET(request: Request): Promise<Response> {
  const { left, right } = loadSideBySideParams(request)
  return respond((store) => getParting(store, left, right))
}
