import { Agent, run as runAgent, setTracingDisabled, tool } from '@openai/agents'
import { z } from 'zod'
import { description, getWeather, instructions, name } from './weather.mjs'

setTracingDisabled(true)

const tools = [tool({ name, description, parameters: z.object({ city: z.string() }), execute: getWeather })]
const modelSettings = { reasoning: { effort: 'low', summary: 'auto' } }

export async function run(input, { stream = false, model = 'gpt-6-astra' } = {}) {
  const agent = new Agent({ name: 'Forecaster', instructions, model, modelSettings, tools })
  const result = await runAgent(agent, input, { stream })
  if (stream) await result.completed
  return result.finalOutput
}
