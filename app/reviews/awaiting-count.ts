import { IDLE_POLL_MS, useServerData } from '@/app/_lib/use-server-data'

export const AWAITING_COUNT_URL = '/api/ui/reviews/count'

/** How many Trials await review. Undefined until the first answer. */
export function useAwaitingCount(): number | undefined {
  return useServerData<number>(AWAITING_COUNT_URL, { pollMs: () => IDLE_POLL_MS })
}
