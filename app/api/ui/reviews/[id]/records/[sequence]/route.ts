import type { IdContext } from '@/app/_lib/respond'
import { wholeNumber } from '@/app/api/ui/trials/params'
import { getBlindRecordJson } from '@/lib/store/reviews/blind/blind-reads'
import { respondToReviewer } from '../../../requests'

export function GET(_request: Request, { params }: IdContext<{ sequence: string }>): Promise<Response> {
  return respondToReviewer(async (store) => {
    const { id, sequence } = await params
    const json = await getBlindRecordJson(store, id, wholeNumber('sequence', sequence))
    return new Response(json, { headers: { 'content-type': 'application/json' } })
  })
}
