// Runs a client as a program: echo '{"input":"Rain?"}' | node main.mjs anthropic [--stream] [--model NAME]
import { json } from 'node:stream/consumers'
import { parseArgs } from 'node:util'

const options = { stream: { type: 'boolean' }, model: { type: 'string' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const { run } = await import(`./${positionals[0]}.mjs`)
const { input } = await json(process.stdin)
console.log(await run(input, values))
