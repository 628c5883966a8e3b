import { join } from 'node:path'
import { commandHarness } from '@/lib/sdk'
import { playHarness } from './play-harness'
import { temporaryFolder } from './temporary-folder'

/** Gives a program `task`, `post(path, body)`, `chat(fields)` and `answer(output)`. */
const PRELUDE = `import fs from 'node:fs'
const { TRIALBOOK_EXECUTION_URL: url, TRIALBOOK_EXECUTION_TOKEN: token } = process.env
const task = JSON.parse(fs.readFileSync(0, 'utf8'))
const send = (url, key, body) => fetch(url, { method: 'POST', headers: { authorization: 'Bearer ' + key }, body: JSON.stringify(body) })
const post = async (path, body) => { const reply = await send(url + path, token, body); return { status: reply.status, ...(await reply.json()) } }
const chat = (fields) => send(process.env.OPENAI_BASE_URL + '/chat/completions', process.env.OPENAI_API_KEY, { model: 'any', messages: [{ role: 'user', content: 'Hi' }], ...fields })
const answer = (output) => post('/answer', { output })
`

/** Plays one execution of the counter, with this JavaScript as the program. */
export async function playProgram(source: string, options?: Parameters<typeof playHarness>[1]) {
  const script = join(temporaryFolder({ 'agent.mjs': PRELUDE + source }), 'agent.mjs')
  const played = await playHarness(commandHarness({ command: [process.execPath, script] }), options)
  const files = Object.fromEntries(played.artifacts.map(({ path, content }) => [path, String(content)]))
  return { ...played, files, calls: played.records.filter((record) => record.kind === 'model.call') }
}
