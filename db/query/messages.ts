/** What the thread that holds a query's copy of the views is asked, and what it answers. */

export interface QueryResult {
  columns: string[]
  rows: unknown[][]
}

export interface Requests {
  open(dataDir: string): Promise<void>
  /** By view, the columns that the query reads. */
  findColumns(query: string): Promise<Record<string, string[]>>
  /** `rows` is a JSON list of objects. */
  insert(view: string, rows: string): Promise<void>
  index(): Promise<void>
  run(query: string): Promise<QueryResult>
}

export interface Request {
  name: keyof Requests
  args: unknown[]
}

/** A refusal is of the query. Any other error ends the thread. */
export type Reply = { value: unknown } | { refusal: string }
