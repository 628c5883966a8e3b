import { type IdContext, respond } from '@/app/_lib/respond'
import { readTrial } from '@/app/trials/read-trial'

export function GET(_request: Request, { params }: IdContext): Promise<Response> {
  return respond(async (store) => readTrial(store, (await params).id))
}
