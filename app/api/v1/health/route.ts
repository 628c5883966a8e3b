import { respondToAnyone } from '@/app/_lib/respond'
import { sharedServices } from '@/lib/server/services'
import { checkHealth } from '@/lib/store/health'

export function GET(): Promise<Response> {
  return respondToAnyone(() => checkHealth(sharedServices().store))
}
