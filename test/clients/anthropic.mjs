import Anthropic from '@anthropic-ai/sdk'
import { description, getWeather, instructions, name, parameters } from './weather.mjs'

const client = new Anthropic()
const tools = [{ name, description, input_schema: parameters }]

export async function run(input, { stream = false, model = 'claude-opus-5-5' } = {}) {
  const messages = [{ role: 'user', content: input }]
  const thinking = { type: 'adaptive', display: 'summarized' }
  while (true) {
    const request = { model, max_tokens: 16000, system: instructions, thinking, tools, messages }
    const reply = await (stream
      ? client.messages.stream(request).finalMessage()
      : client.messages.create(request))
    messages.push({ role: 'assistant', content: reply.content })
    if (reply.stop_reason === 'pause_turn') continue
    if (reply.stop_reason !== 'tool_use') return reply.content.map((block) => block.text ?? '').join('')
    const content = reply.content
      .filter((block) => block.type === 'tool_use')
      .map((call) => ({ type: 'tool_result', tool_use_id: call.id, content: getWeather(call.input) }))
    messages.push({ role: 'user', content })
  }
}
