import { expect, test } from 'vitest'
import { readChoice } from './read-choice'

test.each([
  [
    'B',
    [
      '“B”',
      '[B]',
      'Ｂ',
      '```\nB\n```',
      'Option B',
      '\\boxed{B}',
      'So $\\boxed{\\text{(B)}}$',
      '<answer>B</answer>',
    ],
  ],
  [
    'B',
    [
      'The answer is (B).',
      '**Answer:** B',
      'Answer - B',
      'Answer: _B_',
      'The Answer Is B',
      '答案：B',
      '{"answer": "B"}',
    ],
  ],
  [
    'B',
    ['The answer is:\n\nB. Paris', 'The answer is B and I am sure', 'The answer is B, not A.', 'answer is b'],
  ],
  [
    'B',
    [
      'B - Paris',
      'B, Paris',
      'Paris (B)',
      'B\n\nIt is the capital.',
      'I think it is B.',
      'I would choose B.',
    ],
  ],
  ['B', ['Option B is correct.', 'A is wrong, and B is the best.', 'The correct option is B, as A is wrong']],
  ['B', ['The answer is B. A common wrong answer is C.', 'The answer is B, though a tempting choice is C.']],
  [
    'B',
    [
      'B) Paris\n\nThe others:\nA) Rome is in Italy.\nC) Oslo is in Norway.',
      'A) Rome is wrong.\nB) Paris fits.',
    ],
  ],
  [
    'B',
    ['<think>The answer is A.</think>\nB', 'The answer is A. No, the answer is B.', 'B) Do not give aspirin'],
  ],
  [
    'B',
    [
      'The answer is B. Option C is wrong.',
      'Answer: B\r\nExplanation: it is C-shaped.',
      'B. It is not a city.',
    ],
  ],
  ['B', ['B because it fits.', 'B since A is wrong', '- B) Paris', '• **B**', 'The answer is:\n- B) Paris']],
  ['B', ['### Answer\nA) Rome is wrong.\nB) Paris fits.', 'It is B.\nNot these:\n- A) Rome\n- C) Oslo']],
  [
    undefined,
    [
      '- A) Rome\n- B) Paris',
      'Answer:\n- A) Rome\n- B) Paris',
      '### Answer\nA) Rome\nB) Paris',
      '- A city',
      'B or C because both fit',
      'A because it is old.\nB because it is large.',
    ],
  ],
  ['A', ['Answer:\nA) Rome\n\nB) Paris is in France.', '### Answer\nA\n\nB: this is in France.']],
  ['C', ['A good choice is C', 'B) is wrong, so it is C', 'B. Paris is wrong, so I pick C.']],
  ['A', ['The answer is A since it fits', 'A is correct', 'A. Rome', 'A\n\nRome is the capital.']],
  [
    undefined,
    ['Answer: B & C', 'Answer: B) Paris or C) Rome', 'The answer is B, or maybe C', 'B) Paris, C) Rome'],
  ],
  [
    undefined,
    ['The answer is not B', 'The answer is B-52', 'The answer is C++', 'The answer is B.C. Lions', ''],
  ],
  [
    undefined,
    ['A is correct. B is correct.', 'A. Rome\n\nIn Italy.\n\nB. Paris\n\nIn France.', 'Take vitamin C.'],
  ],
  [
    undefined,
    [
      'The answer is B. Or the answer is B or C.',
      'I cannot say.',
      'B) Paris is wrong.',
      'I do not think it is B.',
    ],
  ],
])('reads %s (%#)', (letter, answers) => {
  expect(answers.map((answer) => [answer, readChoice(answer, [])?.letter])).toEqual(
    answers.map((each) => [each, letter]),
  )
})

test.each([
  ['The answer is Paris.', 'B'],
  ['**“Paris”**', 'B'],
  ['The capital is Paris.', 'B'],
  ['Answer: C major', 'A'],
  ['The answer is $5.', 'C'],
  ['Paris or C major', undefined],
  ['It is not Paris.', undefined],
])('reads the text of a choice in %j', (answer, letter) => {
  expect(readChoice(answer, ['C major', 'Paris', '$5'])?.letter).toBe(letter)
})

test.each([
  'The answer is therefore B.',
  'The answer is most likely B.',
  'So the answer should be B.',
  'The answer is B. If it were Italy, the answer should be A.',
  'You asked\n> A) Rome\n> B) Paris\n\nB) Paris',
  'Answer → B',
  '### Answer\nB\n\nA: this is in Italy.',
  'The correct answer is:\n> B) Paris',
  '✅ **B. Paris**',
  'Answer: B) Both (A) and (C)',
])('reads B in %j', (answer) => expect(readChoice(answer, [])?.letter).toBe('B'))
