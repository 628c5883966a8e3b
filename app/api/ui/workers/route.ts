import { respond } from '@/app/_lib/respond'
import { listWorkers } from '@/lib/store/queue/workers'

export function GET(): Promise<Response> {
  return respond(listWorkers)
}
