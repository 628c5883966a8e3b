/** Reads a table a page at a time, each after the last row's position, so that memory does not follow its size. */
export async function* inPages<Row extends { position: number }>(
  readAfter: (position: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for (let position = 0; ;) {
    const rows = await readAfter(position)
    const last = rows.at(-1)
    if (!last) return
    yield rows
    position = last.position
  }
}
