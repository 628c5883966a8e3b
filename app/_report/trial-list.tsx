import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { pageParser } from '@/app/_lib/paging'
import { Chip, Picker } from '@/components/job/filters/controls'
import { trialQueryParsers } from '@/components/job/trial-query'
import { TrialsTable } from '@/components/job/trials/trials-table'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { isFiltered, NO_FILTER, type TrialQuery } from '@/lib/domain/trial/filter'
import { PAGE_SIZE } from '@/lib/page-api/paging'
import { groupBy } from '@/lib/results/group'
import type { Choice } from '@/lib/results/trial-kinds'
import type { ReportedJob } from '@/lib/store/html-report/open-report'
import { countOf, formatCount, markSimulated } from '@/lib/values/format'
import { describeFilter } from '@/lib/viewing/html-report'
import { VERDICT_LABELS } from '@/lib/viewing/labels'
import { hasTranscript, listTrials } from './contents'

const PICKERS = { agent: 'Agent', task: 'Task', tag: 'tag', cause: 'cause', label: 'label' }
type Picked = keyof typeof PICKERS

interface FiltersProps {
  reported: ReportedJob
  query: TrialQuery
  onChange: (change: TrialQuery) => void
}

/** How many Trials each value would leave, under the rest of the filter. */
function choicesOf({ reported, query }: FiltersProps, part: Picked | 'verdict'): Choice[] {
  const values = listTrials(reported, { ...query, [part]: null }).flatMap(
    ({ matches }) => matches[part] ?? [],
  )
  return [...groupBy(values, (value) => value)].flatMap(([value, { length }]) =>
    value === null ? [] : { value, count: length },
  )
}

function labelOf({ job, causes }: ReportedJob, part: Picked, value: string): string {
  if (part === 'cause') return causes.items.find(({ id }) => id === value)?.label ?? 'A rare cause'
  if (part !== 'agent') return value
  return markSimulated(value, job.plan.agents.find(({ name }) => name === value)?.simulated)
}

function Filters(props: FiltersProps): ReactNode {
  const { reported, query, onChange } = props
  const verdicts = choicesOf(props, 'verdict')
  return (
    <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-1.5 print:hidden">
      {VERDICTS.map((verdict) => (
        <Chip
          key={verdict}
          label={VERDICT_LABELS[verdict]}
          count={verdicts.find(({ value }) => value === verdict)?.count ?? 0}
          pressed={query.verdict === verdict}
          onChange={(pressed) => onChange({ verdict: pressed ? verdict : null })}
        />
      ))}
      {(Object.keys(PICKERS) as Picked[]).map((part) => (
        <Picker
          key={part}
          label={PICKERS[part]}
          fewest={part === 'label' ? 1 : 2}
          choices={choicesOf(props, part)}
          labelOf={(value) => labelOf(reported, part, value)}
          value={query[part]}
          onChange={(value) => onChange({ [part]: value })}
        />
      ))}
      {isFiltered(query) && (
        <Button variant="quiet" onClick={() => onChange(NO_FILTER)}>
          Clear filters
        </Button>
      )}
    </div>
  )
}

function describeList(reported: ReportedJob, query: TrialQuery, count: number): string {
  const { job, trials } = reported
  const filter = describeFilter({ ...query, cause: query.cause && labelOf(reported, 'cause', query.cause) })
  const isWhole = trials.length === job.totals.trials
  return [
    filter ? `${formatCount(count)} of the ` : isWhole ? 'All ' : 'The ',
    countOf(trials.length, 'Trial'),
    !isWhole && ' in this report',
    filter && `, with ${filter}`,
    isWhole ? '.' : `. The Job has ${formatCount(job.totals.trials)}.`,
    !trials.every(hasTranscript) && ' Those in grey have no transcript here.',
  ]
    .filter(Boolean)
    .join('')
}

export function TrialList({ reported }: { reported: ReportedJob }): ReactNode {
  const [{ page, ...query }, setParams] = useQueryStates({ ...trialQueryParsers, page: pageParser })
  const trials = listTrials(reported, query)
  const shown = trials.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  const onChange = (change: TrialQuery): void => void setParams({ ...change, page: null })
  return (
    <Card
      title="Trials"
      note={describeList(reported, query, trials.length)}
      actions={<Filters reported={reported} query={query} onChange={onChange} />}
      className="[&_th_[data-unlinked]]:opacity-60"
    >
      {reported.trials.length > 0 && (
        <TrialsTable job={reported.job} trials={shown} query={query} onChange={onChange} />
      )}
      <Pager
        page={page}
        pageSize={PAGE_SIZE}
        total={trials.length}
        rows={shown.length}
        onPage={(next) => void setParams({ page: next })}
      />
    </Card>
  )
}
