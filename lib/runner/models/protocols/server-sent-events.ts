/** Hands over the data of each event as it arrives. Comments and the other fields mean nothing to us. */
export async function readEvents(
  source: AsyncIterable<string> | Iterable<string>,
  onEvent: (data: string) => void,
): Promise<void> {
  let data: string[] = []
  let unfinished = ''
  function readLine(line: string): void {
    if (line.startsWith('data:')) data.push(line.replace(/^data: ?/, ''))
    if (line !== '' || data.length === 0) return
    onEvent(data.join('\n'))
    data = []
  }

  for await (const piece of source) {
    const lines = (unfinished + piece).split(/\r?\n/)
    unfinished = lines.pop() ?? ''
    lines.forEach(readLine)
  }
  readLine(unfinished)
  readLine('')
}
