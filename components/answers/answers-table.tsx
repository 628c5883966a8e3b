'use client'

import clsx from 'clsx'
import { type CSSProperties, memo, type ReactNode, type UIEvent, use, useRef } from 'react'
import type { AnswerRow } from '@/lib/page-api/answers'
import type { AnswerText } from '@/lib/viewing/answer-text'
import { AgentLabel } from '../charts/chart-agent'
import { Tag } from '../ui/tag'
import { useColumnsToDraw } from '../ui/use-columns-to-draw'
import { useIsServerPaint } from '../ui/use-is-server-paint'
import { AnswerTableCell } from './answer-cell'
import { AnswerLines } from './answer-text'
import { ANSWER_KEY, type AnswerColumn, cellAt, keyOfColumn } from './columns'
import { HasPanel } from './trial-link'

const SHOWN_TAGS = 3
const SHORT_KEY = 40
/** In rem. */
const LEAST_ANSWER_WIDTH = 11
const LEAST_TASK_WIDTH = 17
/** Up to this many Agents, the answer key has a column of its own. */
const FEW_COLUMNS = 3
/** More than fill a tall window. */
const FIRST_ROWS = 20
/** In rem. More than most rows take, so that a reload can return to where the reader was. */
const ROOM_FOR_ROW = 10

/** `--row` is of the page's width, so that rows keep their height, and the reader their place, when the panel opens. */
const ROW = 'max-sm:block sm:grid sm:w-(--row) sm:grid-cols-(--columns)'
const TASK = 'block min-w-0 bg-surface px-4 text-left sm:sticky sm:left-0 sm:z-2 sm:-mr-px sm:border-r'

interface AnswersTableProps {
  rows: AnswerRow[]
  columns: readonly AnswerColumn[]
  /** What to mark each answer's difference from: the answer key, or a column by its key. */
  diff: string | null
  /** What a link to a Trial's page ends with. */
  search: string
}

const NAMED_LENGTH = 50

function TaskCell({ row, withKey }: { row: AnswerRow; withKey: boolean }): ReactNode {
  const { name, key, tags } = row
  // A trace's Task is named by the start of its question.
  const start = row.start && name.startsWith(row.start.slice(0, NAMED_LENGTH)) ? '' : row.start
  return (
    <th scope="row" className={clsx(TASK, 'space-y-0.5 py-1.5 font-normal max-sm:bg-sunken')}>
      <p title={`${name}\n${row.start}`} className="line-clamp-3 wrap-anywhere">
        <bdi className={clsx(start && 'mr-1 text-xs text-muted tabular-nums')}>{name}</bdi> <bdi>{start}</bdi>
      </p>
      <div className="flex items-start gap-1.5 overflow-hidden [--lines:2]">
        {key && (
          <div className={clsx('flex min-w-2/5 grow gap-1.5 font-medium', !withKey && 'sm:hidden')}>
            <span className="shrink-0 text-xs/4.5 font-normal text-muted">Key</span>{' '}
            <AnswerLines text={key} />
          </div>
        )}
        {tags.slice(0, withKey && key ? 1 : SHOWN_TAGS).map((tag, index) => (
          <Tag key={index} title={tags.join(', ')}>
            {tag}
          </Tag>
        ))}
      </div>
    </th>
  )
}

function baseOf(row: AnswerRow, diff: string | null): AnswerText | null | undefined {
  if (diff === null) return null
  return diff === ANSWER_KEY ? row.key : cellAt(row, diff)?.shown?.answer
}

/** The head and the body scroll sideways as one. A single scroller would keep the head from sticking to the window. */
export const AnswersTable = memo(function AnswersTable({
  rows,
  columns,
  diff,
  search,
}: AnswersTableProps): ReactNode {
  const [head, body] = [useRef<HTMLTableSectionElement>(null), useRef<HTMLTableSectionElement>(null)]
  function scrollAlong({ currentTarget }: UIEvent): void {
    const other = currentTarget === head.current ? body.current : head.current
    if (other && other.scrollLeft !== currentTarget.scrollLeft) other.scrollLeft = currentTarget.scrollLeft
  }
  const drawn = useColumnsToDraw(columns)
  const isBesidePanel = use(HasPanel)
  // The browser lays out all that the server sends before it shows any. The panel may be on any row, and scrolls to it.
  const drawnRows = useIsServerPaint() && !isBesidePanel ? rows.slice(0, FIRST_ROWS) : rows
  const hasKeyColumn = !isBesidePanel && columns.length <= FEW_COLUMNS && rows.some(({ key }) => key)
  const leastWidth = LEAST_TASK_WIDTH + (columns.length + Number(hasKeyColumn)) * LEAST_ANSWER_WIDTH
  const answerWidth = `minmax(${LEAST_ANSWER_WIDTH}rem, 1fr)`
  // Beside the panel, a few columns all stay in sight. Many keep their width, and scroll.
  const isSqueezed = isBesidePanel && columns.length <= FEW_COLUMNS
  const taskWidth = isSqueezed
    ? `${LEAST_TASK_WIDTH - 3}rem`
    : `max(${LEAST_TASK_WIDTH}rem, ${Math.round(100 / (columns.length + 1.6))}cqw)`
  const hasLongKeys = rows.some(({ key }) => key && key.start.length > SHORT_KEY)
  const keyWidth = hasKeyColumn ? `minmax(${LEAST_ANSWER_WIDTH}rem, ${hasLongKeys ? 0.6 : 0.1}fr)` : ''
  const widths = {
    '--row': isSqueezed ? `max(100%, ${leastWidth - 3}rem)` : `max(100cqw - 2px, ${leastWidth}rem)`,
    '--columns': `${taskWidth} ${keyWidth} repeat(${columns.length}, ${answerWidth})`,
    '--task': taskWidth,
    '--lines': columns.length > FEW_COLUMNS ? 2 : 3,
  } as CSSProperties
  return (
    <table aria-label="Answers" style={widths} className="isolate block leading-4.5">
      <thead
        ref={head}
        tabIndex={0}
        onScroll={scrollAlong}
        className="sticky top-(--covered,6.5rem) z-10 -mb-px block overflow-x-auto border-y bg-surface text-xs -outline-offset-2 [scrollbar-width:thin] max-sm:hidden"
      >
        <tr className={ROW}>
          <th scope="col" className={clsx(TASK, 'py-2 font-medium text-muted')}>
            Task
          </th>
          {hasKeyColumn && (
            <th scope="col" className="border-l px-2.5 py-2 text-left font-medium text-muted">
              Answer key
            </th>
          )}
          {drawn.map((column) => (
            <th key={keyOfColumn(column)} scope="col" className="min-w-0 border-l px-2.5 py-2 text-left">
              <AgentLabel agent={column} wraps />
              {column.job_label && <p className="truncate pl-4 font-normal text-muted">{column.job_label}</p>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody
        ref={body}
        style={{ paddingBottom: `${(rows.length - drawnRows.length) * ROOM_FOR_ROW}rem` }}
        onScroll={scrollAlong}
        className="block scroll-pl-[calc(var(--task)+1rem)] overflow-x-auto [scrollbar-width:thin]"
      >
        {drawnRows.map((row) => (
          <tr key={row.name} className={clsx(ROW, 'border-t')}>
            <TaskCell row={row} withKey={!hasKeyColumn} />
            {hasKeyColumn && (
              <td className="min-w-0 border-l px-2.5 py-1.5 font-medium max-sm:hidden">
                {row.key && <AnswerLines text={row.key} />}
              </td>
            )}
            {drawn.map((column) => {
              const key = keyOfColumn(column)
              const cell = cellAt(row, key)
              // The row's key is that of another version of the Task.
              const isComparable = key !== diff && !(diff === ANSWER_KEY && cell?.task_differs)
              const against = isComparable ? baseOf(row, diff) : null
              return (
                <AnswerTableCell key={key} column={column} cell={cell} against={against} search={search} />
              )
            })}
          </tr>
        ))}
      </tbody>
    </table>
  )
})
