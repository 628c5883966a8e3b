import type { ReactNode } from 'react'
import { JobLabels } from '@/components/annotations/job-labels'
import { GradesTable } from '@/components/job/agreement/grades-table'
import { Causes } from '@/components/job/causes'
import { JobFacts } from '@/components/job/job-facts'
import { JobStanding } from '@/components/job/job-header'
import { JobNotices } from '@/components/job/job-notices'
import { Pilot } from '@/components/job/overview/pilot'
import { ResultsCard } from '@/components/job/overview/results-card'
import { VerdictChanges } from '@/components/job/overview/verdict-changes'
import { VerifierTable } from '@/components/job/verifier-table'
import { Card } from '@/components/ui/card'
import { PageHeader } from '@/components/ui/page-header'
import type { ReportedJob } from '@/lib/store/html-report/open-report'
import { formatCount } from '@/lib/values/format'
import { BenchmarkCharts, BenchmarkReliability, BenchmarkVerdicts } from './benchmark'
import { report } from './contents'
import { Scope } from './scope'
import { TrialList } from './trial-list'

export function JobView({ reported }: { reported: ReportedJob }): ReactNode {
  const { job, overview, tag_scores, main_causes, causes, annotations, means, audits } = reported
  // In a comparison's report, the verdicts and charts are on the first page.
  const benchmark = report.pairs ? undefined : report.comparison.benchmarks[0]
  const isCut = causes.total > causes.items.length
  return (
    <div className="flex flex-col gap-3">
      <PageHeader
        trail={report.pairs ? [{ label: 'Comparison', href: '/' }] : []}
        title={job.name}
        status={<JobStanding job={job} />}
      />
      <JobFacts job={job} overview={overview} />
      <JobNotices job={job} resume={null} />
      <Scope jobs={[reported]} />
      {job.plan.sample && !overview.rescore && (
        <Pilot sample={job.plan.sample} projection={overview.projection} />
      )}
      <ResultsCard job={job} overview={overview} tagScores={tag_scores} causes={main_causes} retry={null} />
      <VerdictChanges job={job} rescore={overview.rescore} />
      {benchmark && benchmark.pairs.length > 0 && <BenchmarkVerdicts benchmark={benchmark} />}
      {benchmark && <BenchmarkCharts benchmark={benchmark} />}
      {causes.total > 0 && (
        <div id="causes" className="scroll-mt-28">
          <Card
            title="Causes"
            note={isCut && `The ${causes.items.length} commonest of ${formatCount(causes.total)}`}
          >
            <Causes job={job} causes={{ tab: 'causes', ...causes }} habits={causes.habits} />
          </Card>
        </div>
      )}
      {annotations.labels.length + annotations.total > 0 && (
        <Card
          title="Labels and notes"
          note={
            annotations.total > annotations.items.length &&
            `With the newest ${annotations.items.length} of ${formatCount(annotations.total)} notes`
          }
        >
          <JobLabels job={job} annotations={{ tab: 'labels', ...annotations }} actionsOf={() => null} />
        </Card>
      )}
      {benchmark && <BenchmarkReliability benchmark={benchmark} />}
      {means.length > 1 && (
        <Card title="Verifiers">
          <VerifierTable job={job} means={means} />
        </Card>
      )}
      {audits.map((audit) => (
        <Card
          key={audit.name}
          title={`Audit “${audit.name}”`}
          note="It covers only the Trials that are fully graded, and never changes the Job’s score."
        >
          <GradesTable results={audit} />
        </Card>
      ))}
      <div id="trials" className="scroll-mt-28">
        <TrialList reported={reported} />
      </div>
    </div>
  )
}
