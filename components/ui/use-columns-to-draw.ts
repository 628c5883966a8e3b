import { useIsServerPaint } from './use-is-server-paint'

/** More than fill a wide window. */
const FIRST_COLUMNS = 10

/** The server leaves out the columns that start out of sight, which would be most of a wide Job's HTML. */
export function useColumnsToDraw<Column>(columns: readonly Column[]): readonly Column[] {
  return useIsServerPaint() ? columns.slice(0, FIRST_COLUMNS) : columns
}
