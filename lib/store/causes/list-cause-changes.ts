import { type CauseChange, compareCauses } from '@/lib/results/causes/causes'
import type { JudgedTrial } from '@/lib/results/causes/failures'
import { asCompared } from '@/lib/results/compare/causes'
import type { TaskSide } from '@/lib/results/compare/differences'
import type { Side } from '@/lib/results/compare/side'
import { type DifferenceQuery, findDifferences } from '../compare/list-differences'
import type { Page } from '../page'
import type { Store } from '../store'
import { loadJudgedTrials } from './get-causes'

const MAX_CHANGES = 8

interface CauseChanges extends Page<CauseChange> {
  pair: string
  /** How many Trials each side has on the shared Tasks. */
  trials: Record<'baseline' | 'candidate', number>
}

/** The causes whose share of the Trials differs between the two sides of a pair, on the Tasks that they share. */
export async function listCauseChanges(
  store: Store,
  jobIds: readonly string[],
  query: Omit<DifferenceQuery, 'show'>,
): Promise<CauseChanges> {
  const { side, baseline, rows } = await findDifferences(store, jobIds, { ...query, show: 'all' })
  const paired = rows.all.filter((row) => row.baseline)

  async function load({ job }: Side, tasks: (TaskSide | null)[]): Promise<JudgedTrial[]> {
    const attempts = tasks.flatMap((task) => task?.attempts ?? [])
    return asCompared(await loadJudgedTrials(store, job.id), attempts, job, query.verifier)
  }

  const before = await load(
    baseline,
    paired.map((row) => row.baseline),
  )
  const after = await load(
    side,
    paired.map((row) => row.candidate),
  )
  const verifiers = [...side.job.plan.verifiers, ...baseline.job.plan.verifiers]
  const changes = compareCauses(before, after, verifiers).filter(({ change }) => change)
  return {
    pair: side.key,
    trials: { baseline: before.length, candidate: after.length },
    items: changes.slice(0, MAX_CHANGES),
    total: changes.length,
  }
}
