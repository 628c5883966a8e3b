import { Agent, run, setTracingDisabled, tool } from '@openai/agents'
import { z } from 'zod'

// The SDK would upload every run to OpenAI.
setTracingDisabled(true)

const FORECASTS: Record<string, string> = { Lima: 'sunny', Oslo: 'snowy', Bergen: 'rainy' }

const forecaster = new Agent({
  name: 'Forecaster',
  model: 'gpt-5-mini',
  instructions: 'Look up the weather, and answer in one sentence.',
  tools: [
    tool({
      name: 'get_weather',
      description: "Today's weather in a city.",
      parameters: z.object({ city: z.string() }),
      execute: ({ city }) => FORECASTS[city] ?? 'unknown',
    }),
  ],
})

/** An agent as it would be shipped, which knows nothing of Trialbook. */
export async function ask(question: string): Promise<string> {
  return (await run(forecaster, question)).finalOutput ?? ''
}
