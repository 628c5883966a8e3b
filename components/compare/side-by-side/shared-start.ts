/** A shared start this short leaves the difference in sight. */
const LONGEST_SHARED_START = 24
const CONTEXT = 16

/** Two long actions often begin alike, and cut to one line each they would look the same. The tool's name stays. */
export function skipSharedStart(text: string, other: string | undefined): string {
  const [letters, others] = [[...text], [...(other ?? '')]]
  const first = letters.findIndex((letter, index) => letter !== others[index])
  const shared = first === -1 ? letters.length : first
  if (text === other || shared <= LONGEST_SHARED_START) return text
  const [firstWord = ''] = text.split(' ', 1)
  const from = Math.max(shared - CONTEXT, [...firstWord].length + 1)
  return from > shared ? text : `${firstWord} …${letters.slice(from).join('')}`
}
