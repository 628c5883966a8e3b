import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { prepareEval } from '@/lib/runner/load/prepare-eval'
import { temporaryFolder } from '@/test/temporary-folder'
import * as sdk from './exports'

const GIF = 'GIF89a wren'
const IMAGE = { type: 'image_url', image_url: { url: `data:image/gif;base64,${btoa(GIF)}` } }

function prepare(tasks: string, files: Record<string, unknown> = {}) {
  const folder = temporaryFolder({
    'a.eval.ts': `import { readTasks, withFiles } from 'trialbook'
      export default { agents: [{ name: 'a', model: 'openai/a' }], verifiers: [{ name: 'v', check: () => true }],
        tasks: ${tasks} }`,
    'wren.gif': GIF,
    'huge.gif': GIF,
    'notes.png': 'Not an image.',
    ...files,
  })
  truncateSync(join(folder, 'huge.gif'), 20_000_001)
  return prepareEval(join(folder, 'a.eval.ts'), {}, sdk)
}

test("a file's content is in its own Task's pin and in the snapshot, and its path is in no pin", async () => {
  async function pins(path: string, content: string) {
    const tasks = `[{ name: 'a', input: withFiles('Who?', '${path}') }, { name: 'b', input: 'Why?' }]`
    const { plan, snapshot } = await prepare(tasks, { [path]: content })
    expect(String(snapshot.files.get(path))).toBe(content)
    return [...plan.tasks.values()].map(({ pin }) => pin.content_hash)
  }
  const [first, other] = await pins('a.gif', GIF)
  expect(await pins('moved/b.gif', GIF)).toEqual([first, other])
  expect(await pins('a.gif', `${GIF}!`)).toEqual([expect.not.stringMatching(first), other])
})

test("a Task file's files join the last user message of a chat", async () => {
  const yaml =
    '- name: a\n  input_files: [../wren.gif]\n  input:\n    - { role: system, content: Be brief. }\n    - { role: user, content: Who? }'
  const { resolved } = await prepare("readTasks('data/tasks.yaml')", { 'data/tasks.yaml': yaml })
  expect(resolved.tasks.get('a')!.input).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: [{ type: 'text', text: 'Who?' }, IMAGE] },
  ])
})

test('Tasks with no names that ask the same of other files are told apart', async () => {
  const csv = 'input,input_files\nWho?,wren.gif\nWho?,tit.gif\nWho?,'
  const { resolved } = await prepare("readTasks('tasks.csv')", { 'tasks.csv': csv, 'tit.gif': GIF })
  expect([...resolved.tasks.keys()]).toEqual(['wren.gif Who?', 'tit.gif Who?', 'Who?'])
})

test.each([
  ['gone.png', 'no file at'],
  ['huge.gif', '20 MB'],
  ['notes.png', 'not a PNG'],
])('%s is refused with the line that names it', async (file, cause) => {
  const inEval = await prepare(`[{ name: 'a', input: withFiles('Who?', '${file}') }]`).catch(String)
  const csv = `name,input,input_files\na,Who?,\nb,Who?,${file}`
  const inTaskFile = await prepare("readTasks('tasks.csv')", { 'tasks.csv': csv }).catch(String)
  for (const word of ['a.eval.ts:3', file, cause]) expect(inEval).toContain(word)
  for (const word of ['tasks.csv, line 3', file, cause]) expect(inTaskFile).toContain(word)
})
