import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { CausesReport } from '@/lib/results/causes/cause'
import { summarizeCauses } from '@/lib/results/causes/causes'
import { getJob } from '../jobs/get-job'
import type { Store } from '../store'
import { findFiltered } from '../trials/find-filtered'
import { getCauses, loadJudgedTrials } from './get-causes'
import { countHabits, getHabits } from './get-habits'

export async function reportCauses(
  store: Store,
  typedId: string,
  filter: TrialFilter,
): Promise<CausesReport> {
  const { id, plan, partial, totals } = await getJob(store, typedId)
  const agents = totals.agents.map(({ name, simulated, score_range }) => ({ name, simulated, score_range }))
  const found = await findFiltered(store, id, filter)
  if (!found) return { ...(await getCauses(store, id)), partial, habits: await getHabits(store, id), agents }
  return {
    ...summarizeCauses(plan, await loadJudgedTrials(store, id), found.ids),
    partial,
    habits: await countHabits(store, id, found.ids),
    agents,
    filtered: found.filtered,
  }
}
