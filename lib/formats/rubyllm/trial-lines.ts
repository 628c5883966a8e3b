/** The line on which each item of a report's `trials` starts. The text must be valid JSON. */
export function trialLines(text: string): number[] {
  const lines: number[] = []
  let [line, depth, key] = [1, 0, '']
  let startsItem = false
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[^\s"[\]{},]+|[[\]{},\n]/g)) {
    if (token === '\n') {
      line += 1
      continue
    }
    if (startsItem) lines.push(line)
    if (depth === 1 && token.startsWith('"')) key = token
    if (token === '[' || token === '{') depth += 1
    if (token === ']' || token === '}') depth -= 1
    startsItem = depth === 2 && key === '"trials"' && (token === '[' || token === ',')
  }
  return lines
}
