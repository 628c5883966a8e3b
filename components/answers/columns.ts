import type { AnswerCell, AnswerRow } from '@/lib/page-api/answers'
import type { AgentResult } from '@/lib/results/schemas/result'
import type { ListRows } from '@/lib/viewing/list-steps'
import type { SeriesLook } from '../charts/series-colors'

/** An Agent of one Job. */
export interface AnswerColumn
  extends Pick<AgentResult, 'name' | 'job_id' | 'simulated' | 'score_range'>, SeriesLook {
  /** Tells it from its namesakes in other Jobs. */
  job_label?: string | null
  partial?: boolean
}

/** What `diff` in the URL is for the answer key. Otherwise it is a column's key. */
export const ANSWER_KEY = 'key'

export function keyOfColumn({ job_id, name }: AnswerColumn): string {
  return `${job_id}/${name}`
}

export function labelColumn({ name, job_label }: AnswerColumn): string {
  return job_label ? `${name}, ${job_label}` : name
}

export function cellAt({ cells }: AnswerRow, key: string): AnswerCell | undefined {
  return cells.find(({ column }) => column === key)
}

export function listRowsOf(rows: readonly AnswerRow[], columns: readonly AnswerColumn[]): ListRows {
  return rows.map((row) =>
    columns.map((column) => {
      const { marks = [], shown } = cellAt(row, keyOfColumn(column)) ?? {}
      const ids = new Set([...marks, ...(shown ? [shown] : [])].map(({ id }) => id))
      return { ids: [...ids], shown: shown?.id }
    }),
  )
}
