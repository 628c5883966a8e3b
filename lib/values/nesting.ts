const QUOTE = 0x22
const BACKSLASH = 0x5c
/** With this bit set, `[` reads as `{` and `]` as `}`. */
const BRACE_BIT = 0x20
const OPENING = 0x7b
const CLOSING = 0x7d

/** Each leaves room for what is wrapped around a value on its way from a file to a server, and from there to an export. */
export const MAX_NESTING = { file: 200, body: 500, jobFolder: 1_000 }

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let before = end - 1
    while (text.charCodeAt(before) === BACKSLASH) before -= 1
    if ((end - before) % 2 === 1) return end
  }
  return text.length
}

/** Works on JSON text, since parsing a long run of brackets would take a hundred times its size in memory. */
export function nestsDeeperThan(text: string, levels: number): boolean {
  let depth = 0
  for (let index = 0; index < text.length && depth <= levels; index++) {
    const code = text.charCodeAt(index)
    if (code === QUOTE) index = endOfString(text, index)
    else if ((code | BRACE_BIT) === OPENING) depth += 1
    else if ((code | BRACE_BIT) === CLOSING) depth -= 1
  }
  return depth > levels
}
