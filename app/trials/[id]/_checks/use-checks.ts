import { useQuery } from '@tanstack/react-query'
import { fetchJson } from '@/app/_lib/use-server-data'
import type { Check } from '@/components/checks/checks'
import { checkComparable } from '@/lib/domain/checks/comparable'
import { checkErrors, checkStopReason } from '@/lib/domain/checks/episode'
import { type ArtifactAudit, checkArtifacts, checkEnding, checkRetries } from '@/lib/domain/checks/execution'
import { type Finding, finding } from '@/lib/domain/checks/finding'
import type { LeakScan } from '@/lib/domain/checks/leak-scan'
import { checkLeaks } from '@/lib/domain/checks/leaks'
import { checkPins } from '@/lib/domain/checks/pins'
import { checkVerifiers } from '@/lib/domain/checks/verifiers'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import type { CheckFacts } from '@/lib/store/checks/get-check-facts'
import type { ExecutionDetail, TrialDetail } from '@/lib/store/trials/get-trial'
import { executionUrls } from '../../urls'

export type EndedExecution = ExecutionDetail & { result: ExecutionResult; receipt: Receipt }

type Answer<Data> = (subject: string, check: (data: Data) => Finding[]) => Finding[]

/** Asked after the first paint, and once for each visit, since an answer can take seconds. */
function useAnswer<Data>(url: string): Answer<Data> {
  const { data, error } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<Data>(url, signal),
    staleTime: Infinity,
    gcTime: 0,
  })
  return (subject, check) => {
    if (data) return check(data)
    if (error) return [finding('unchecked', `Could not check ${subject}. ${error.message}`)]
    return [finding('checking', `Checking ${subject}…`)]
  }
}

export function useChecks(
  { trial, job, agent, executions }: TrialDetail,
  execution: EndedExecution,
): Check[] {
  const { execution_id, result, receipt, record_count: recordCount } = execution
  const url = executionUrls(trial.id, execution_id).checks
  const withFacts = useAnswer<CheckFacts>(url)
  const withAudit = useAnswer<ArtifactAudit>(`${url}/artifacts`)
  const withScan = useAnswer<LeakScan>(`${url}/leaks`)
  const isImport = job.plan.origin.kind === 'import'
  const ownJob = { id: job.id, agentCount: job.plan.agents.length }
  return [
    {
      title: 'Execution and artifacts',
      findings: [
        checkEnding(result, recordCount, isImport),
        ...checkRetries(executions.slice(0, execution_id).map((earlier) => earlier.result)),
        ...withAudit('the artifacts', checkArtifacts),
      ],
    },
    {
      title: 'Pins and endpoint',
      findings: [
        ...checkPins(receipt, isImport),
        ...(agent.simulated ? [finding('note', 'The model is simulated.')] : []),
      ],
    },
    {
      title: 'Errors and stop reason',
      findings: [
        ...withFacts('for errors', ({ errors }) => checkErrors(errors, { recordCount, isImport })),
        checkStopReason(result.stop_reason),
      ],
    },
    { title: 'Each Verifier', findings: checkVerifiers(result.verifier_results, isImport) },
    {
      title: 'Comparable Jobs',
      findings: withFacts('other Jobs', ({ comparable }) => checkComparable(ownJob, comparable)),
    },
    {
      title: 'Leaks to the model',
      findings: withScan('for leaks', (scan) => checkLeaks(scan, recordCount, isImport)),
    },
  ]
}
