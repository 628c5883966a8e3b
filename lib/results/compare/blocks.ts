/** A cell that leads to a Trial's page, where the output can hold a link and the page has an address. */
export interface TrialCell {
  text: string
  job_id: string
  trial_id: string
}

export type Cell = string | TrialCell

/** A part of a comparison as plain text, so that the terminal and a pull request say the same. */
export type Block =
  | { kind: 'heading' | 'paragraph' | 'warning' | 'info'; text: string }
  /** Each line starts with "+", "-" or a space. */
  | { kind: 'diff'; title: string; lines: string[] }
  | { kind: 'table'; head: string[]; rows: Cell[][] }

/** A column with no heading is left out. */
export type Column<Row> = [heading: string | false, cell: (row: Row) => Cell]

export function paragraph(text: string): Block {
  return { kind: 'paragraph', text }
}

export function tabulate<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Block {
  const shown = columns.flatMap(([heading, cell]) => (heading ? [{ heading, cell }] : []))
  return {
    kind: 'table',
    head: shown.map(({ heading }) => heading),
    rows: rows.map((row) => shown.map(({ cell }) => cell(row))),
  }
}

export function textOfCell(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text
}
