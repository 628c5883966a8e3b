import { expect, test } from 'vitest'
import { callAt, stepAt, toolCall } from '@/test/compose/episode'
import { labelTurn } from './turn-label'

const labelOf = (name: string, input: object) =>
  labelTurn([callAt(1, { tool_calls: [toolCall(name, input)] })])

test.each([
  ['Bash', { command: 'cd /app && pytest -x tests/unit/a.py', timeout: 30 }, 'command', 'pytest -x a.py'],
  ['shell', { command: ['bash', '-lc', 'make test'] }, 'command', 'make test'],
  ['shell', { command: ['grep', 'a b'] }, 'command', "grep 'a b'"],
  ['find_file', { command: 'find_file a.py' }, 'command', 'find_file a.py'],
  ['terminal', { cmd: "cat > src/a.py <<'END'\nprint(1)\nEND" }, 'edit', 'Write a.py'],
  ['editor', { command: 'str_replace', path: '/a/b.ts', old_str: 'x', new_str: 'y' }, 'edit', 'Edit b.ts'],
  ['edit', { path: 'b.ts', edits: [{ oldText: 'x', newText: 'y' }] }, 'edit', 'Edit b.ts'],
  ['editor', { command: 'view', path: '/a/b.ts' }, 'read', 'Read b.ts'],
  ['Write', { file_path: 'C:\\a\\b.md', content: '# B' }, 'edit', 'Write b.md'],
  ['apply_patch', { input: '*** Begin Patch\n*** Update File: a/b.go\n' }, 'edit', 'Edit b.go'],
  ['python', { code: 'import os\n# Count the files\nos.listdir()' }, 'code', 'Run: Count the files'],
  ['move_robot', { command: 'go north', note: null }, 'tool', 'move_robot go north'],
  ['redeem', { code: 'SAVE10' }, 'tool', 'redeem SAVE10'],
])('%s with %j', (name, input, kind, label) => {
  expect(labelOf(name, input)).toEqual({ kind, label, more: 0 })
})

test('of several calls the most telling names the turn, and a wait is told by its reply', () => {
  const typing = (text: string, ...keys: string[]) => [
    callAt(1, { text, tool_calls: keys.map((keystrokes) => toolCall('bash', { keystrokes, duration: 15 })) }),
    stepAt(2, { action: '', observation: 'New terminal output' }),
  ]
  expect(labelTurn(typing('', 'cd app\n', 'make\n', 'ls\n'))).toEqual({
    kind: 'command',
    label: 'make',
    more: 2,
  })
  expect(labelTurn(typing('Analysis: **Still** building.', '')).label).toBe('Wait: Still building.')
})

test("a reply's block of shell code is a command only if something answered it", () => {
  const call = callAt(1, { text: 'Try this.\n```bash\ngit status\n```' })
  expect(labelTurn([call, stepAt(2, { action: '' })])).toMatchObject({ kind: 'command', label: 'git status' })
  expect(labelTurn([call]).kind).toBe('reply')
})

test('a failed call is labelled as one', () => {
  expect(labelTurn([callAt(1, { error: 'Overloaded.' })]).label).toBe('Call failed: Overloaded.')
})
