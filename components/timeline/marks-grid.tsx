import clsx from 'clsx'
import type { ReactNode } from 'react'
import { z } from 'zod'

const MAX_SIDE = 20

const rowSchema = z.object({
  letters: z.union([z.string().transform((word) => [...word]), z.array(z.string())]),
  marks: z.array(z.enum(['correct', 'present', 'absent'])).max(MAX_SIDE),
})

export const marksGridSchema = z.object({
  kind: z.literal('marks-grid'),
  rows: z.array(rowSchema).max(MAX_SIDE),
  title: z.string().nullish(),
  status: z.string().nullish(),
  columns: z.int().positive().max(MAX_SIDE).nullish(),
  max_rows: z.int().positive().max(MAX_SIDE).nullish(),
})

/** Filled, ringed and bare, so that the marks differ without their colours. */
const TILES = {
  correct: 'rounded-sm bg-good text-on-accent',
  present: 'rounded-full border-[1.5px] border-warn bg-warn-soft text-warn',
  absent: 'rounded-sm bg-line/70 text-muted',
}

function Row({ row, columns }: { row: z.infer<typeof rowSchema> | undefined; columns: number }): ReactNode {
  const tiles = Array.from({ length: columns }, (_, index) => ({
    letter: row?.letters[index],
    mark: row?.marks[index],
  }))
  const spoken = tiles.map(({ letter = '', mark = 'unmarked' }) => `${letter} ${mark}`).join(', ')
  return (
    <div className="flex gap-0.5" {...(row && { role: 'img', 'aria-label': spoken, title: spoken })}>
      {tiles.map(({ letter, mark }, index) => (
        <span
          key={index}
          className={clsx(
            'grid w-6.5 place-items-center overflow-hidden text-xs font-bold uppercase',
            row ? 'h-6.5' : 'h-1.5',
            mark ? TILES[mark] : 'rounded-xs bg-line/50',
          )}
        >
          {letter}
        </span>
      ))}
    </div>
  )
}

export function MarksGrid({ grid }: { grid: z.infer<typeof marksGridSchema> }): ReactNode {
  const { rows, title, status } = grid
  const columns = Math.max(grid.columns ?? 0, ...rows.map(({ marks }) => marks.length))
  return (
    <figure className="flex flex-wrap gap-x-3 gap-y-1">
      <div className="space-y-0.5">
        {Array.from({ length: Math.max(rows.length, grid.max_rows ?? 0) }, (_, index) => (
          <Row key={index} row={rows[index]} columns={columns} />
        ))}
      </div>
      <figcaption className="min-w-16 flex-1 text-xs wrap-anywhere text-muted">
        {title && <p className="font-medium">{title}</p>}
        {status}
      </figcaption>
    </figure>
  )
}
