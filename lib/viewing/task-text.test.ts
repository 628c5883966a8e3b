import { expect, test } from 'vitest'
import { askedIn, withoutSharedOpening } from './task-text'

const question = { type: 'text', text: 'What is this?' }

test.each([
  ['Plain words', 'Plain words'],
  [undefined, 'The instructions'],
  [0, '0'],
  [{ type: 'document', title: 'Lease' }, 'type: document\ntitle: Lease'],
  [{ scan: { type: 'file', artifact: 'media/1.pdf', filename: 'a.pdf' } }, 'scan: [PDF: a.pdf]'],
  [{ city: 'Bern', days: [1, 2] }, 'city: Bern\ndays: [1,2]'],
  [{ input: 'Pick one.', choices: ['red', 'blue'] }, 'Pick one.\nA) red\nB) blue'],
  [
    [question, { type: 'image_url', image_url: { url: 'data:image/png;base64,AA' } }],
    'What is this? [image]',
  ],
  [[{ type: 'file', media_type: 'application/pdf' }, question], '[PDF] What is this?'],
  [
    [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'An example.' },
      { role: 'assistant', content: 'Its answer.' },
      { role: 'user', content: [question] },
    ],
    'What is this?',
  ],
])('the input %j reads as %j', (input, text) => {
  expect(askedIn({ input, instructions: 'The instructions' })).toBe(text)
})

test('only whole lines that all the Tasks open with are left out', () => {
  const tasks = ['Solve it.\n\nWhat is 1?', 'Solve it.\n\nWhat is 2?']
  expect(withoutSharedOpening('Solve it.\n\nWhat is 3?', tasks)).toBe('… What is 3?')
  expect(withoutSharedOpening('Other.\nWhat is 3?', tasks)).toBe('Other.\nWhat is 3?')
  expect(withoutSharedOpening(tasks[0], [tasks[0]])).toBe(tasks[0])
  expect(withoutSharedOpening(tasks[0], [tasks[0], tasks[0]])).toBe(tasks[0])
})
