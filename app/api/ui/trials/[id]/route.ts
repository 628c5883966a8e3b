import { type IdContext, respond } from '@/app/_lib/respond'
import { cutTrial } from '@/app/trials/cut-trial'
import { getTrial } from '@/lib/store/trials/get-trial'

export function GET(_request: Request, { params }: IdContext): Promise<Response> {
  return respond(async (store) => cutTrial(await getTrial(store, (await params).id)))
}
