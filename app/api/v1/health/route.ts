import { respond } from '@/app/_lib/respond'
import { checkHealth } from '@/lib/store/health'

export function GET(): Promise<Response> {
  return respond(checkHealth)
}
