import { respond } from '@/app/_lib/respond'
import { wholeNumber } from '@/app/api/ui/trials/params'
import { listTurnRanges } from '@/lib/store/compare/align-episodes'

export function GET(request: Request): Promise<Response> {
  const { searchParams } = new URL(request.url)
  return respond((store) =>
    listTurnRanges(store, searchParams.get('trial') ?? '', wholeNumber('from', searchParams.get('from'))),
  )
}
