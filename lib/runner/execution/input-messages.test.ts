import { expect, test } from 'vitest'
import { calls, mockModels, says } from '@/test/mocks/model'
import { runEval } from '@/test/run-eval'
import { findUnsendable, openingMessages } from './input-messages'

const TEXT = { type: 'text', text: 'Which bird?' }
const IMAGE = { type: 'image_url', image_url: { url: 'data:image/png;base64,YmlyZA==', detail: 'low' } }
const CALL = { id: 'a', type: 'function', function: { name: 'look', arguments: '{}' } }

test("a chat is sent as it is, and its system message joins the eval's", () => {
  const rest = [
    { role: 'user', content: [TEXT, IMAGE] },
    { role: 'assistant', content: null, tool_calls: [CALL] },
    { role: 'tool', tool_call_id: 'a', content: 'A wren.' },
  ]
  expect(openingMessages(rest)).toEqual(rest)
  expect(openingMessages([{ role: 'system', content: 'Be kind.' }, ...rest], 'Name it.')).toEqual([
    { role: 'system', content: 'Name it.\n\nBe kind.' },
    ...rest,
  ])
})

test.each([
  { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'YmlyZA==' } },
  { type: 'input_image', image_url: IMAGE.image_url.url },
  { type: 'image', data: 'YmlyZA==', mimeType: 'image/png' },
  { type: 'file', data: 'YmlyZA==', mediaType: 'image/png' },
])('an image in another shape is sent in the chat shape: %j', (image) => {
  const sent = { type: 'image_url', image_url: { url: IMAGE.image_url.url } }
  expect(openingMessages([TEXT, image])).toEqual([{ role: 'user', content: [TEXT, sent] }])
})

test('an image within data follows the data', () => {
  const [{ content }] = openingMessages({ photo: IMAGE, place: 'Fife' })
  expect(content).toEqual([{ type: 'text', text: '{"photo":{"attachment":1},"place":"Fife"}' }, IMAGE])
})

test.each([
  [[]],
  [{ role: 'user', content: 'Hi' }],
  [{ messages: [{ role: 'user', content: 'Hi' }] }],
  [[{ role: 'admin', content: 'Hi' }]],
  [[{ role: 'user', content: 'Hi', since: 2020 }]],
  [[{ role: 'user', content: { id: 1 } }]],
  [
    [
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: 'Hello' },
    ],
  ],
  [[{ ...TEXT, required: true }]],
  [[{ type: 'file', artifact: 'build.zip' }]],
  [[{ type: 'file', data: 'test', mimeType: 'text/plain' }]],
  [[{ type: 'image', data: 'YmlyZA==', mimeType: 'image/png', caption: 'A wren' }]],
])('what only resembles messages or parts stays data: %j', (input) => {
  expect(openingMessages(input)).toEqual([{ role: 'user', content: JSON.stringify(input) }])
})

test.each([
  ['wren.png', 'withFiles'],
  ['data:image/tiff;base64,YmlyZA==', 'image/tiff'],
  [`data:image/png;base64,${'A'.repeat(26_666_672)}`, '20 MB'],
])('an image that no model takes is found: %#', (url, cause) => {
  expect(findUnsendable([{ role: 'user', content: [{ type: 'image_url', image_url: { url } }] }])).toContain(
    cause,
  )
  expect(findUnsendable([TEXT, IMAGE])).toBeUndefined()
})

test("an observation's image follows the tool's result, and the records name one artifact", async () => {
  const { requests } = await mockModels({ agent: [calls('look', '{}'), calls('fly', '{}'), says('A wren.')] })
  const { trialOf } = await runEval(`agents: [{ name: 'agent', model: 'openai/agent' }],
    environment: { reset: () => ({ observation: 'Look.' }), actions: { look: {
      description: '', arguments: z.object({}), run: () => ({ observation: { photo: ${JSON.stringify(IMAGE)} } }) } } }`)
  expect(requests[2].messages.slice(2)).toMatchObject([
    { role: 'tool', content: '{"photo":{"attachment":1}}' },
    { role: 'user', content: [{ type: 'text' }, IMAGE] },
    { role: 'assistant' },
    { role: 'tool', content: expect.stringContaining('Error') },
  ])
  const { records, files } = trialOf('agent')
  const stored = [...files().keys()].filter((path) => path.startsWith('media/'))
  expect(JSON.stringify(records).match(/base64|media\/\w+\.png/g)).toEqual([...stored, ...stored])
  expect(stored).toHaveLength(1)
})
