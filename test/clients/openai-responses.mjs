import OpenAI from 'openai'
import { description, getWeather, instructions, name, parameters } from './weather.mjs'

const client = new OpenAI()
const tools = [{ type: 'function', name, description, parameters, strict: true }]

/** OpenAI keeps the conversation, so each later request holds only the tools' results. */
export async function run(input, { stream = false, model = 'gpt-6-astra' } = {}) {
  let next = { input }
  while (true) {
    const request = { model, instructions, tools, reasoning: { effort: 'low', summary: 'auto' }, ...next }
    const response = await (stream
      ? client.responses.stream(request).finalResponse()
      : client.responses.create(request))
    const calls = response.output.filter((item) => item.type === 'function_call')
    if (calls.length === 0) return response.output_text
    const results = calls.map((call) => ({
      type: 'function_call_output',
      call_id: call.call_id,
      output: getWeather(JSON.parse(call.arguments)),
    }))
    next = { previous_response_id: response.id, input: results }
  }
}
