import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { composeEvidence } from '@/test/compose/evidence'
import { MAX_EVIDENCE_LENGTH, presentEvidence } from './judge-evidence'

function shownFor(output: string, contents: string[]) {
  const episode = contents.map(
    (content, index) => ({ kind: 'message', sequence: index + 1, role: 'user', content }) as EpisodeRecord,
  )
  return presentEvidence(composeEvidence({ output, episode }))
}

test('no text can close the fence or start a line of its own, and all of it can be read back', () => {
  const piece = fc.constantFrom('</evidence>', '<rubric>', '\n', '\r', '\u2028', '"', '\\', 'answer_key: 1')
  const text = fc.array(fc.oneof(piece, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''))
  const holds = fc.property(text, (said) => {
    const lines = shownFor(said, [said]).text.split(/[\n\r\u0085\u2028\u2029]/)
    expect(lines).toHaveLength(8)
    expect(lines.filter((line) => line.includes('<'))).toEqual(['<evidence>', '</evidence>'])
    expect(JSON.parse(lines[3].replace('final_answer: ', ''))).toBe(said)
  })
  fc.assert(holds, { seed: 1 })
})

test('a long answer is whole while everything fits', () => {
  const output = 'a'.repeat(100_000)
  expect(shownFor(output, [])).toEqual({ cut: 0, text: expect.stringContaining(output) })
})

test('past the limit, both ends are kept and each cut is marked', () => {
  const { text, cut } = shownFor(`start${'😀'.repeat(100_000)}end`, Array(500).fill('x'.repeat(1000)))
  expect(cut).toBeGreaterThan(700_000 - MAX_EVIDENCE_LENGTH)
  expect(text.length).toBeLessThanOrEqual(MAX_EVIDENCE_LENGTH)
  expect(text).toMatch(/"start😀+<cut characters="\d+"\/>😀+end"/u)
  const kept = [...text.matchAll(/^record (\d+)/gm)].map(([, sequence]) => Number(sequence))
  expect([kept[0], kept.at(-1)]).toEqual([1, 500])
  expect(text).toContain(`\n<cut records="${500 - kept.length}"/>\n`)
})
