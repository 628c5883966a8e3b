/** Each is compared by itself, so those past this many stay text. */
const MAX_MISMATCHES = 8
const EXPECTED = /^\s*Expected: (.*)$/
const ACTUAL = /^\s*(?:Actual|Got|Received): (.*)$/

type EvidencePart = string | { expected: string; actual: string }

/** A Verifier's evidence, with each line of what was expected paired with the next one's of what came. */
export function splitEvidence(evidence: readonly string[]): EvidencePart[] {
  const lines = evidence.join('\n').split('\n')
  const parts: EvidencePart[] = []
  let [start, pairs] = [0, 0]
  for (let at = 0; at < lines.length && pairs < MAX_MISMATCHES; at += 1) {
    const [expected, actual] = [EXPECTED.exec(lines[at] ?? '')?.[1], ACTUAL.exec(lines[at + 1] ?? '')?.[1]]
    if (expected === undefined || actual === undefined) continue
    parts.push(lines.slice(start, at).join('\n'), { expected, actual })
    start = at + 2
    pairs += 1
  }
  return [...parts, lines.slice(start).join('\n')].filter((part) => part !== '')
}
