import { ListFilter } from 'lucide-react'
import type { ReactNode } from 'react'
import { AnswerFilters, type AnswersQuery } from '@/components/answers/answer-filters'
import { AnswersTable } from '@/components/answers/answers-table'
import { ANSWER_KEY, type AnswerColumn, cellAt, keyOfColumn, labelColumn } from '@/components/answers/columns'
import { withTrialQuery } from '@/components/job/trial-query'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { NO_FILTER } from '@/lib/domain/trial/filter'
import type { Answers } from '@/lib/page-api/answers'
import type { ListPlace } from '@/lib/viewing/list-steps'
import type { DiffBase } from './panel-body'

interface AnswersViewProps {
  answers: Answers
  columns: readonly AnswerColumn[]
  query: AnswersQuery
  onChange: (change: AnswersQuery) => void
}

/** What the answer at a place in the table is marked against. */
export function diffBaseAt(
  { answers, columns, query: { diff } }: Pick<AnswersViewProps, 'answers' | 'columns' | 'query'>,
  { row, column }: ListPlace,
): DiffBase | null {
  if (diff === ANSWER_KEY) return { label: 'the key' }
  const base = columns.find((each) => keyOfColumn(each) === diff)
  if (!base || base === columns[column]) return null
  const trialId = cellAt(answers.items[row]!, keyOfColumn(base))?.shown?.id
  return trialId ? { label: labelColumn(base), trialId } : null
}

/** The same on a Job's page and on Compare. */
export function AnswersView(props: AnswersViewProps): ReactNode {
  const { answers, columns, query, onChange } = props
  return (
    <>
      <AnswerFilters {...props} />
      {answers.total === 0 ? (
        <EmptyState icon={ListFilter} title="No Task matches">
          <Button onClick={() => onChange(NO_FILTER)}>Clear filters</Button>
        </EmptyState>
      ) : (
        <AnswersTable
          rows={answers.items}
          columns={columns}
          diff={query.diff ?? null}
          search={withTrialQuery({ ...query, sort: null })}
        />
      )}
    </>
  )
}
