import { useQueryStates } from 'nuqs'
import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import { shownExecution, trialParsers } from '@/app/trials/[id]/search-params'
import { AnnotationList } from '@/components/annotations/annotation-list'
import { AnnotatingRecords } from '@/components/annotations/record-annotations'
import { ArtifactUrl } from '@/components/content/media'
import { trialQueryParsers } from '@/components/job/trial-query'
import { TrialStepper } from '@/components/job/trials/trial-stepper'
import { RecordRow } from '@/components/timeline/record-row'
import { TimelineContext } from '@/components/timeline/timeline-context'
import { Audits } from '@/components/trial/audits'
import { ExecutionCard } from '@/components/trial/execution-card'
import { ExecutionError, ExecutionPicker } from '@/components/trial/executions'
import { TaskAndAnswer } from '@/components/trial/task-and-answer'
import { TrialFacts, TrialHeader } from '@/components/trial/trial-header'
import { Verifiers } from '@/components/trial/verifiers'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import type { TrialDetail } from '@/lib/page-api/answers'
import { scoreRangeOf } from '@/lib/results/ranking'
import type { ReportedJob } from '@/lib/store/html-report/open-report'
import type { Transcript } from '@/lib/store/html-report/transcripts'
import { countOf, formatBytes, formatCount } from '@/lib/values/format'
import type { TimelineEntry } from '@/lib/viewing/timeline'
import { hasTranscript, listTrials, readTranscript, report } from './contents'

/** Records are drawn all at once and not as they scroll in, so that the browser can search and print them. */
const RECORDS_AT_ONCE = 200

function detailOf({ detail }: Transcript, { job }: ReportedJob): TrialDetail {
  const { id, name, interrupted, plan, totals } = job
  return {
    ...detail,
    job: { id, name, interrupted, plan, score_range: scoreRangeOf(totals) },
    agent: plan.agents.find((agent) => agent.name === detail.trial.agent)!,
    viewer: null,
  }
}

function Stepper({ reported, trialId }: { reported: ReportedJob; trialId: string }): ReactNode {
  const [query] = useQueryStates(trialQueryParsers)
  const trials = listTrials(reported, query).filter(hasTranscript)
  const index = trials.findIndex(({ id }) => id === trialId)
  const neighbours = {
    place: index < 0 ? null : index + 1,
    total: trials.length,
    previous: trials[index - 1] ?? null,
    next: trials[index + 1] ?? null,
  }
  return <TrialStepper jobId={reported.job.id} query={query} neighbours={neighbours} />
}

interface RecordsProps {
  entries: TimelineEntry[]
  /** How many the execution has. */
  count: number
  focused: number | null
  onFocus: (sequence: number) => void
}

function Records({ entries, count, focused, onFocus }: RecordsProps): ReactNode {
  const list = useRef<HTMLDivElement>(null)
  useEffect(() => {
    list.current?.querySelector('article[aria-current], [role=note][aria-current]')?.scrollIntoView()
  }, [focused])
  const page = Math.max(1, Math.ceil(Math.min(focused ?? 1, entries.length) / RECORDS_AT_ONCE))
  return (
    <Card
      title="Timeline"
      note={
        count === 0
          ? 'No messages or actions were recorded.'
          : 'Artifacts and whole requests are not in a report. Images are, as far as they fit.'
      }
    >
      <div ref={list} role="group" aria-label="Episode" className="py-2 *:scroll-mt-28 empty:hidden">
        {entries.slice((page - 1) * RECORDS_AT_ONCE, page * RECORDS_AT_ONCE).map((entry) => (
          <RecordRow
            key={entry.record.sequence}
            entry={entry}
            focused={entry.record.sequence === focused}
            onFocus={onFocus}
          />
        ))}
        {count > entries.length && (
          <p
            role="note"
            aria-current={(focused ?? 0) > entries.length || undefined}
            className="mt-2 bg-warn-soft px-4 py-2"
          >
            Only the first {formatCount(entries.length)} of {countOf(count, 'record')} are here. A report
            holds {formatBytes(report.limits.executionBytes)} of each timeline.
          </p>
        )}
      </div>
      <Pager
        page={page}
        pageSize={RECORDS_AT_ONCE}
        total={entries.length}
        onPage={(next) => onFocus((next - 1) * RECORDS_AT_ONCE + 1)}
      />
    </Card>
  )
}

export function TrialView({ reported, trialId }: { reported: ReportedJob; trialId: string }): ReactNode {
  const transcript = useMemo(() => readTranscript(trialId), [trialId])
  const [params, setParams] = useQueryStates(trialParsers)
  const detail = detailOf(transcript, reported)
  const { annotations } = detail
  const execution = shownExecution(detail, params)
  const episode = execution && transcript.episodes[execution.execution_id]
  const images = new Map(episode?.images)
  const focus = (record: number): void => void setParams({ record })
  return (
    <ArtifactUrl value={(path) => images.get(path)}>
      <TrialHeader detail={detail} exports={<Stepper reported={reported} trialId={trialId} />} />
      <div className="-mt-2 mb-3">
        <TrialFacts detail={detail}>
          <ExecutionPicker
            detail={detail}
            current={execution}
            onSelect={(id) => setParams({ execution: id, record: null })}
          />
        </TrialFacts>
      </div>
      <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[minmax(0,1fr)_22rem] lg:grid-rows-[auto_1fr] print:block print:space-y-3">
        <TaskAndAnswer detail={detail} execution={execution} />
        <aside aria-label="Result" className="flex flex-col gap-3 lg:row-span-2">
          {execution?.result && (
            <ExecutionError executionId={execution.execution_id} result={execution.result} />
          )}
          {Object.values(annotations).some(({ length }) => length > 0) && (
            <Card title="Labels and notes">
              <AnnotationList
                annotations={annotations}
                onCite={({ sequence, execution_id }) =>
                  setParams({ record: sequence, execution: execution_id })
                }
                className="px-4 py-3"
              />
            </Card>
          )}
          <Verifiers detail={detail} execution={execution} onCite={focus} />
          {execution?.selected && <Audits detail={detail} onCite={focus} />}
          {execution?.result && execution.receipt && (
            <ExecutionCard
              result={execution.result}
              receipt={execution.receipt}
              totals={undefined}
              hidesRewards={false}
            />
          )}
        </aside>
        {episode && (
          <TimelineContext value={{ simulated: detail.agent.simulated }}>
            <AnnotatingRecords value={{ annotations, executionId: execution.execution_id }}>
              <Records
                key={execution.execution_id}
                entries={episode.entries}
                count={execution.record_count}
                focused={params.record}
                onFocus={focus}
              />
            </AnnotatingRecords>
          </TimelineContext>
        )}
      </div>
    </ArtifactUrl>
  )
}
