import { useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import type { JobSummary } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'

/** A tick outlives a change of filter, but not its Job's archiving or deletion, whoever does that. */
export function useTickedJobs(shown: JobSummary[]): [ids: string[], toggle: (id: string) => void] {
  const [ticks, setTicks] = useState<{ id: string; wasArchived: boolean }[]>([])
  const ids = ticks.map(({ id }) => id)
  const { data, isOutdated } = useRead(ids.length > 0 ? read('unlistedJobs', { job_ids: ids }) : null)
  if (data && !isOutdated) {
    const kept = ticks.filter(
      ({ id, wasArchived }) => !data.deleted.includes(id) && (wasArchived || !data.archived.includes(id)),
    )
    if (kept.length < ticks.length) setTicks(kept)
  }

  function toggle(id: string): void {
    const wasArchived = shown.some((job) => job.id === id && job.archived)
    setTicks(ids.includes(id) ? ticks.filter((tick) => tick.id !== id) : [...ticks, { id, wasArchived }])
  }

  return [ids, toggle]
}
