import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fileShownBy, passagesOfCommand } from './languages'
import { findPatchRuns } from './patches'

test('a patch is found within other output, and ends where its hunk says', () => {
  const text = '$ git diff\n--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n keep\n--- old\n+new\n- a list\n'
  expect(findPatchRuns(text)).toEqual([
    { kind: 'same', text: '$ git diff\n' },
    { kind: 'heading', text: '--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n' },
    { kind: 'same', text: ' keep\n' },
    { kind: 'removed', text: '--- old\n' },
    { kind: 'added', text: '+new\n' },
    { kind: 'same', text: '- a list\n' },
  ])
  expect(findPatchRuns('- milk\n+ eggs')).toBeNull()
})

test('a here-document is in the language of its file or its program', () => {
  const command = "cat > a.rb <<'E'\nputs 1\nE\ncd x && python3 - <<PY\nprint(1)\nPY\nwc <<< word\nls"
  expect(passagesOfCommand(command).map(({ language }) => language)).toEqual([
    'bash',
    'ruby',
    'bash',
    'python',
    'bash',
  ])
})

test('output is a file only where the command does nothing but print it', () => {
  const commands = ["cat src/a.py | sed -n '1,9p'", 'cat a.py | wc -l', 'cat a.py && make', 'cat a.py b.js']
  expect(commands.map(fileShownBy)).toEqual(['src/a.py', null, null, null])
})

test('neither loses or moves a character', () => {
  const unit = fc.constantFrom('\n', '+', '-', ' ', 'E', 'cat > a.py <<E', '@@ -1,2 +1 @@', '*** Begin Patch')
  const joined = (parts) => parts.map(({ text }) => text).join('')
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      expect([joined(findPatchRuns(text, true)), joined(passagesOfCommand(text))]).toEqual([text, text])
    }),
    { seed: 1 },
  )
})
