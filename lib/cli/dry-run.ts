import { describeReuse, type ReuseSummary } from '@/lib/domain/job/reuse'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { describeSample } from '@/lib/results/projection'
import type { Overrides } from '@/lib/runner/load/resolve-eval'
import type { EvalPlan } from '@/lib/runner/plan'
import { planEvalFile } from '@/lib/runner/plan-eval-file'
import { planReuse } from '@/lib/runner/reuse/plan-reuse'
import { formatScore, markSimulated, oneLine, UNKNOWN } from '@/lib/values/format'
import { labelVerifier } from '@/lib/viewing/labels'
import { formatTable, type OutputOptions, printNote, printResult } from './output'
import { describePlan, describeProgress } from './progress/lines'

const TASK_LIST_WIDTH = 400

type DryRunOptions = OutputOptions & { checkModels?: boolean }

function formatPlan(
  { job, tasks }: EvalPlan,
  reuse: ReuseSummary | undefined,
  { checkModels }: DryRunOptions,
): string {
  const agents = job.agents.map(({ name, simulated, model, harness }) => [
    markSimulated(name, simulated),
    model ?? UNKNOWN,
    harness ?? UNKNOWN,
  ])
  const verifiers = job.verifiers.map(({ name, kind, simulated, weight, minimum }) => [
    name,
    labelVerifier({ kind, simulated }),
    String(weight),
    formatScore(minimum),
  ])
  return [
    describePlan(job, tasks.size) + (job.sample ? `\n${describeSample(job.sample)}` : ''),
    formatTable(['Agent', 'Model', 'Harness'], agents),
    verifiers.length > 0
      ? formatTable(['Verifier', 'Kind', 'Weight', 'Pass mark'], verifiers)
      : 'No Verifiers: nothing would be scored.',
    `Tasks: ${oneLine(Array.from(tasks.values(), ({ name }) => name).join(', '), TASK_LIST_WIDTH)}`,
    ...(reuse ? [describeReuse(reuse)] : []),
    `This was a dry run: nothing was run${checkModels ? '' : ', spent'} or stored.`,
  ].join('\n\n')
}

export async function showPlan(
  { file, overrides, reused }: { file: string; overrides: Overrides; reused?: StoredJob },
  options: DryRunOptions,
): Promise<void> {
  const plan = await planEvalFile({ file, overrides })
  const { job, tasks, warnings } = plan
  for (const message of warnings) printNote(describeProgress({ type: 'warning', message }))
  const reuse = reused && planReuse(reused, plan, plan).summary
  const report = {
    ...job,
    dry_run: true,
    reuse,
    trial_count: job.agents.length * tasks.size * job.attempts,
    tasks: Array.from(tasks.values(), ({ name, tags, pin }) => ({ name, tags, pin })),
  }
  printResult(report, options, () => formatPlan(plan, reuse, options))
}
