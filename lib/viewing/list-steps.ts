/** The Trials of one Agent at one Task, or the one Trial of a row. */
export interface ListCell {
  ids: string[]
  /** The one that the cell shows, where it shows one. */
  shown?: string
}

/** A page of a list as rows of cells. Every row has a cell for each column, which may be empty. */
export type ListRows = ListCell[][]

/** `next` and `previous` visit every Trial, as one reads. */
export type ListMove = 'down' | 'up' | 'right' | 'left' | 'next' | 'previous'

export interface ListPlace {
  row: number
  column: number
  attempt: number
}

export function placeOf(rows: ListRows, id: string): ListPlace | null {
  for (const [row, cells] of rows.entries()) {
    const column = cells.findIndex(({ ids }) => ids.includes(id))
    if (column >= 0) return { row, column, attempt: cells[column]!.ids.indexOf(id) }
  }
  return null
}

/** The Trial that a move leads to on this page. `from` may lie before the first row or after the last. */
export function stepInList(rows: ListRows, from: ListPlace, move: ListMove): string | null {
  const { row, column, attempt } = from
  const cells = rows[row] ?? []
  const [before, after] = [rows.slice(0, Math.max(row, 0)).toReversed(), rows.slice(row + 1)]
  const firstOf = (candidates: (ListCell | undefined)[]): string | null => {
    const cell = candidates.find((each) => each?.ids.length)
    return cell ? (cell.shown ?? cell.ids[attempt] ?? cell.ids.at(-1)!) : null
  }
  const idsOf = (some: ListCell[]): string[] => some.flatMap(({ ids }) => ids)
  const inRow = idsOf(cells.slice(0, column)).length + attempt
  // Sideways goes to what stands there: the next Agent's answer, or the next attempt's mark.
  const isByAnswer = cells.length > 1 && cells.some(({ shown }) => shown)
  switch (move) {
    case 'down':
      return firstOf(after.map((each) => each[column]))
    case 'up':
      return firstOf(before.map((each) => each[column]))
    case 'right':
      return isByAnswer ? firstOf(cells.slice(column + 1)) : (idsOf(cells)[inRow + 1] ?? null)
    case 'left':
      return isByAnswer ? firstOf(cells.slice(0, column).toReversed()) : (idsOf(cells)[inRow - 1] ?? null)
    case 'next':
      return idsOf(cells)[inRow + 1] ?? idsOf(after.flat())[0] ?? null
    case 'previous':
      return idsOf(cells)[inRow - 1] ?? idsOf(before.toReversed().flat()).at(-1) ?? null
  }
}
