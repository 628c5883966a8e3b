import { GoogleGenAI } from '@google/genai'
import { description, getWeather, instructions, name, parameters } from './weather.mjs'

const ai = new GoogleGenAI({})
const config = {
  systemInstruction: instructions,
  thinkingConfig: { includeThoughts: true },
  tools: [{ functionDeclarations: [{ name, description, parametersJsonSchema: parameters }] }],
}

export async function run(input, { stream = false, model = 'gemini-3.5-flash' } = {}) {
  const contents = [{ role: 'user', parts: [{ text: input }] }]
  while (true) {
    const request = { model, contents, config }
    const chunks = stream
      ? await ai.models.generateContentStream(request)
      : [await ai.models.generateContent(request)]
    const parts = []
    for await (const chunk of chunks) parts.push(...(chunk.candidates?.[0]?.content?.parts ?? []))
    const calls = parts.flatMap((part) => part.functionCall ?? [])
    if (calls.length === 0) return parts.map((part) => (part.thought ? '' : part.text)).join('')
    const results = calls.map((call) => ({
      functionResponse: { id: call.id, name: call.name, response: { output: getWeather(call.args) } },
    }))
    contents.push({ role: 'model', parts }, { role: 'user', parts: results })
  }
}
