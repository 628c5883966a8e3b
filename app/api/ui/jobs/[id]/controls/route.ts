import { type IdContext, respond } from '@/app/_lib/respond'
import { sharedServices } from '@/lib/server/services'

export function GET(_request: Request, { params }: IdContext): Promise<Response> {
  return respond(async (store) => sharedServices().launcher.readControls(store, (await params).id))
}
