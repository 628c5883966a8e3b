import type { Cause, JobCauses } from '@/lib/results/causes/cause'
import { withTaskStarts } from '../jobs/load-task-starts'
import type { Page, PageRequest } from '../page'
import type { Store } from '../store'
import { getCauses } from './get-causes'

const MAIN_CAUSES = 3
const MAX_TASKS_NAMED = 10

type CauseName = Pick<Cause, 'id' | 'label' | 'kind' | 'suspect' | 'count'>

interface MainCauses extends Pick<JobCauses, 'without_suspects'> {
  causes: CauseName[]
  total: number
}

export interface BrowsedCauses extends Page<Omit<Cause, 'trial_ids' | 'tasks'> & { tasks: number }> {
  failed_alike: Page<{ task: string; task_start: string; trials: number; label: string }>
}

function nameOf({ id, label, kind, suspect, count }: Cause): CauseName {
  return { id, label, kind, suspect, count }
}

/** The commonest few, and the commonest error, which a retry may mend. */
export async function getMainCauses(store: Store, jobId: string): Promise<MainCauses> {
  const { causes, without_suspects } = await getCauses(store, jobId)
  const error = causes.find(({ kind }) => kind === 'error')
  const main = causes.filter((cause, index) => index < MAIN_CAUSES || cause === error)
  return { causes: main.map(nameOf), total: causes.length, without_suspects }
}

export async function findCauseLabel(
  store: Store,
  jobId: string,
  causeId?: string | null,
): Promise<string | null> {
  if (!causeId) return null
  return (await getCauses(store, jobId)).causes.find(({ id }) => id === causeId)?.label ?? null
}

export async function browseCauses(
  store: Store,
  jobId: string,
  { offset, limit }: PageRequest,
): Promise<BrowsedCauses> {
  const { causes, failed_alike } = await getCauses(store, jobId)
  const alike = failed_alike.slice(0, MAX_TASKS_NAMED).map(({ task, trials, cause_id }) => {
    return { task, trials, label: causes.find(({ id }) => id === cause_id)?.label ?? '' }
  })
  return {
    items: causes
      .slice(offset, offset + limit)
      .map(({ trial_ids, tasks, ...cause }) => ({ ...cause, tasks: tasks.length })),
    total: causes.length,
    failed_alike: { items: await withTaskStarts(store, jobId, alike), total: failed_alike.length },
  }
}
