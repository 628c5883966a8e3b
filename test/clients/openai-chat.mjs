import OpenAI from 'openai'
import { description, getWeather, instructions, name, parameters } from './weather.mjs'

const client = new OpenAI()
const tools = [{ type: 'function', function: { name, description, parameters, strict: true } }]

export async function run(input, { stream = false, model = 'gpt-4o-mini' } = {}) {
  const messages = [
    { role: 'system', content: instructions },
    { role: 'user', content: input },
  ]
  while (true) {
    const request = { model, messages, tools }
    const completion = await (stream
      ? client.chat.completions.stream(request).finalChatCompletion()
      : client.chat.completions.create(request))
    const { message } = completion.choices[0]
    if (!message.tool_calls?.length) return message.content
    messages.push(message)
    for (const call of message.tool_calls) {
      const content = getWeather(JSON.parse(call.function.arguments))
      messages.push({ role: 'tool', tool_call_id: call.id, content })
    }
  }
}
