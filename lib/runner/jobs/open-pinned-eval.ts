import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import type { Overrides } from '../load/resolve-eval'
import { pinsOf, withRecordedVersions } from '../pins/compare'
import type { EvalPlan } from '../plan'
import { type OpenEval, type RunContext, withOpenEval } from './open-eval'
import { requireAgentsEval } from './pinned-inputs'
import type { RecordedJob } from './recorded-job'
import { withPinnedSources } from './restore-sources'

function findChange(recorded: RecordedJob, plan: EvalPlan, isWhole: boolean): string | undefined {
  const [before, after] = [pinsOf(recorded), pinsOf(withRecordedVersions(plan, recorded))]
  const changed = [...after].find(([part, pin]) => (before.has(part) ? before.get(part) !== pin : !isWhole))
  if (changed || !isWhole) return changed?.[0]
  const { benchmark, agents } = recorded.job
  if (plan.job.benchmark.content_hash !== benchmark.content_hash) return 'the list of Tasks'
  const isSameCast = plan.job.agents.map(({ name }) => name).join() === agents.map(({ name }) => name).join()
  return isSameCast ? undefined : 'the list of Agents'
}

/** Opens a Job's eval from its pinned inputs, whole or narrowed to a part, and makes sure that its pins hold. */
export function withPinnedEval<Result>(
  recorded: RecordedJob,
  { part, ...context }: RunContext & { part?: Overrides },
  work: (open: OpenEval) => Promise<Result>,
): Promise<Result> {
  const { directory, inputs } = recorded
  const evalFile = requireAgentsEval(recorded.job)
  const overrides = { ...inputs.overrides, attempts: recorded.job.attempts, ...part }
  return withPinnedSources(directory, inputs, (root) =>
    withOpenEval(
      { file: join(root, evalFile), overrides, cwd: inputs.working_directory },
      context,
      (open) => {
        const change = findChange(recorded, open.outline.plan, part === undefined)
        if (change === undefined) return work(open)
        throw new TrialbookError(
          'conflict',
          `The Job's pinned files no longer give the same eval: ${change} differs. It depends on something ` +
            'outside them, such as a variable, the time or another file. Restore that, or start anew with `trialbook run`.',
        )
      },
    ),
  )
}
