import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { describeEndingCause, type EndingCause } from '@/lib/domain/job/ending-cause'
import type { AgentPlan, JobPlan } from '@/lib/domain/job/plan'
import { withServiceVersion } from '@/lib/domain/job/service-version'
import { indexByName } from './plan'
import { failedWith } from './player'

/** A service tells its version only in its replies. The first that it tells completes its Agent's pin. */
export class ServiceVersions {
  constructor(
    private job: JobPlan,
    private readonly onPinned: (job: JobPlan) => void,
  ) {}

  agentNamed(name: string): AgentPlan {
    return indexByName(this.job.agents)(name)
  }

  /** Says what is wrong, if this is not the version that the Job is pinned to. */
  admit(name: string, version: string | null | undefined): EndingCause | null {
    const pinned = this.agentNamed(name).service_version
    if (version === undefined || version === pinned) return null
    if (pinned !== undefined) return { code: 'service_changed', agent: name, from: pinned, to: version }
    const agents = this.job.agents.map((each) =>
      each.name === name ? withServiceVersion(each, version) : each,
    )
    this.job = { ...this.job, agents }
    this.onPinned(this.job)
    return null
  }
}

/** Another version's work must not count for this Agent, though what it cost stays in the spend. */
export function disqualified(result: ExecutionResult, cause: EndingCause): ExecutionResult {
  const verifier_results = result.verifier_results
    .filter(({ usage }) => usage.calls > 0)
    .map((judged) => ({
      ...judged,
      status: 'failed' as const,
      score: null,
      scores: {},
      passed: null,
      error: 'It graded the work of another version.',
    }))
  return { ...result, ...failedWith('configuration', describeEndingCause(cause)), verifier_results }
}

/** Its evidence is no work of this Agent's, so it is played again and never rescored. */
export function isDisqualified({ error_code }: Pick<ExecutionResult, 'error_code'>): boolean {
  return error_code === 'configuration'
}
