import { execFileSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { applyPatch } from 'diff'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { splitDiff } from '@/lib/viewing/patches'
import { temporaryFolder } from '@/test/temporary-folder'
import { describeChanges } from './diff'

const lines = fc.constantFrom(
  'a\n',
  'b\n',
  '\n',
  '# c\n',
  '-- d\n',
  '@@ -1 +1 @@\n',
  'diff --git a/x b/x\n',
  'end',
)
const text = fc.array(lines).map((each) => each.join(''))

test('a diff leads from the old text to the new, and is drawn as the one file that it is', async () => {
  const property = fc.asyncProperty(text, text, async (before, after) => {
    fc.pre(before !== after)
    const { diff } = await describeChanges([
      { path: 'a b', before: Buffer.from(before), after: Buffer.from(after) },
    ])
    expect(applyPatch(before, diff)).toBe(after)
    expect(splitDiff(diff)).toMatchObject({ files: [{ path: 'a b', kind: 'edited' }], notes: [] })
  })
  await fc.assert(property, { seed: 1 })
})

test.each(['a\tb', 'a\nb', 'say "é" \\101 😀', 'ends in a space '])(
  'git applies a link at %j that became a file',
  async (path) => {
    const folder = temporaryFolder()
    symlinkSync('target', join(folder, path))
    const { diff } = await describeChanges([
      { path, before: null, after: Buffer.from('own\n'), link: 'target' },
    ])
    execFileSync('git', ['apply'], { cwd: folder, input: diff })
    expect(readFileSync(join(folder, path), 'utf8')).toBe('own\n')
    expect(splitDiff(diff).files).toMatchObject([
      { path, kind: 'deleted' },
      { path, kind: 'added' },
    ])
  },
)

test('what is too large is named or counted, and not shown', async () => {
  const added = (path: string, size: number) => ({ path, before: null, after: Buffer.alloc(size, 'x') })
  const files = [added('huge', 200_001), added('a', 190_000), added('b', 190_000), added('c', 190_000)]
  const { paths, diff } = await describeChanges(files, ['unread'])
  expect(paths).toEqual(['huge', 'a', 'b', 'c', 'unread'])
  expect(splitDiff(diff)).toMatchObject({
    files: [{ path: 'a', kind: 'added', added: 1, removed: 0 }, { path: 'b' }],
    notes: [expect.stringMatching(/^huge was added/), '2 more changed files are not shown.'],
  })
})
