import { pinTask } from '@/lib/domain/job/pins'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { isScoring } from '@/lib/domain/scoring/assessment'
import { groupBy } from '../group'
import type { ComparedTask, ScoresRequest } from '../schemas/comparison'
import { groupByBenchmark } from './benchmarks'
import type { ComparisonQuery } from './comparison'
import type { JobToCompare } from './side'

/** Those of a Job's Verifiers that keep it from being compared with the others. One that was edited is not among them. */
function findUnshared(
  { plan }: JobToCompare,
  among: readonly JobToCompare[],
  { match, verifier: only }: ComparisonQuery,
): VerifierDefinition[] {
  const isInAll = (test: (verifier: VerifierDefinition) => boolean): boolean =>
    among.every((job) => job.plan.verifiers.some(test))
  const counts = (verifier: VerifierDefinition): boolean =>
    only ? verifier.name === only : isScoring(verifier)
  const pinned = plan.verifiers.filter(({ content_hash }) => content_hash !== null)
  const shared = pinned.filter((own) => isInAll(({ content_hash }) => content_hash === own.content_hash))
  if (match === 'name' || !shared.some(counts)) return []
  return pinned.filter(
    (own) => !shared.includes(own) && !isInAll((other) => other.name === own.name && counts(other)),
  )
}

/** Tasks that differ only in the eval's instructions all get the pin of the first. */
function ignoreInstructions<Job extends JobToCompare>(jobs: readonly Job[]): Job[] {
  const byOwnData = new Map<string, string>()
  const byPinnedData = new Map<string, string>()
  function repin(task: ComparedTask): ComparedTask {
    const { pin, own_data } = task
    if (!own_data) return task
    const data = byPinnedData.get(pin.data) ?? byOwnData.get(own_data) ?? pin.data
    byPinnedData.set(pin.data, data)
    byOwnData.set(own_data, data)
    return data === pin.data ? task : { ...task, pin: pinTask({ ...pin, data }) }
  }
  return jobs.map((job) => ({ ...job, tasks: job.tasks.map(repin) }))
}

/** The Jobs of an eval whose instructions were edited, as far as the names of their Tasks tell. */
function findReinstructed(jobs: readonly JobToCompare[]): JobToCompare[] {
  const known = jobs.filter(({ instructions }) => typeof instructions === 'string')
  if (groupBy(known, ({ instructions }) => instructions).size < 2) return []
  return groupByBenchmark(known, 'name')
    .filter((group) => group.some(({ instructions }) => instructions !== group[0]?.instructions))
    .flat()
}

/**
 * The Jobs as a comparison reads them. An edit of the eval's instructions is the change under test, so it no longer
 * tells Tasks apart. Verifiers that only some Jobs have are left out of every score, verdict and pin.
 * Both take more reading than most comparisons need, so `reload` is asked only for the Jobs concerned.
 */
export async function makeComparable(
  jobs: readonly JobToCompare[],
  query: ComparisonQuery,
  reload: (job: JobToCompare, request: ScoresRequest) => Promise<JobToCompare>,
): Promise<JobToCompare[]> {
  const groups = groupByBenchmark(jobs, 'pin')
  const reinstructed = findReinstructed(jobs)
  const reloaded: JobToCompare[] = []
  for (const job of jobs) {
    const unshared = findUnshared(job, groups.find((group) => group.includes(job)) ?? [], query)
    const own_data = reinstructed.includes(job)
    const without = unshared.flatMap(({ content_hash }) => content_hash ?? [])
    const request = { tag: query.tag, verifier: query.verifier, own_data, without }
    const read = own_data || without.length > 0 ? await reload(job, request) : job
    const verifiers = query.verifier ? [] : unshared.filter(isScoring).map(({ name }) => name)
    reloaded.push(verifiers.length > 0 ? { ...read, unshared: { verifiers, trials: job.trials } } : read)
  }
  return reinstructed.length > 0 ? ignoreInstructions(reloaded) : reloaded
}
