import { type TaskMatching, taskKeys } from './shared-tasks'
import type { JobToCompare } from './side'

/** Jobs are on one Benchmark when they give it the same name or share a Task, so neither an edit nor a new name separates them. */
export function groupByBenchmark(jobs: readonly JobToCompare[], matching: TaskMatching): JobToCompare[][] {
  const keyOf = taskKeys(jobs, matching)
  let groups: { jobs: JobToCompare[]; keys: Set<string> }[] = []
  for (const job of jobs) {
    const keys = job.tasks.map(keyOf)
    const linked = groups.filter(
      (group) =>
        group.jobs.some(({ plan }) => plan.benchmark.name === job.plan.benchmark.name) ||
        keys.some((key) => group.keys.has(key)),
    )
    const [merged = { jobs: [], keys: new Set<string>() }, ...joining] = linked
    merged.jobs.push(job, ...joining.flatMap((group) => group.jobs))
    for (const key of keys.concat(joining.flatMap((group) => [...group.keys]))) merged.keys.add(key)
    groups = linked.length === 0 ? [...groups, merged] : groups.filter((group) => !joining.includes(group))
  }
  return groups.map((group) => jobs.filter((job) => group.jobs.includes(job)))
}
