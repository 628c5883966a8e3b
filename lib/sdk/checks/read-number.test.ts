import { expect, test } from 'vitest'
import { readNumber, readWholeNumber } from './read-number'

const valueOf = (number) => number && Number((number.value * number.scale).toPrecision(12))

test.each([
  [
    1234.5,
    ['**$1,234.50**', '1 234,5', '1.234,50 €', "1'234.5", 'USD1234.5', '\\boxed{1{,}234.5}', '1\\,234.5'],
  ],
  [1234.5, ['1.2345 × 10^3', '1.2345 \\times 10^{3}', '1.2345 x 10³', '1.2345e3']],
  [100000, ['1,00,000', '10^5', '100 thousand', '0.1 million']],
  [0.5, ['\\frac{1}{2}', '\\dfrac12', '½', '1 / 2', '50%', '50 percent', '$50\\%$', '1/2, or 50%', '.5']],
  [1.5, ['1 1/2', '1½', '1\\frac{1}{2}']],
  [-0.5, ['–0.5', '-**0.5**', '-\\frac{1}{2}', '-$0.50', 'x = −0,5', '3 - 3.5 = -0.5']],
  [-5, ['Negative 5', 'It is minus 5 degrees.', 'The answer is **negative 5**.', '0 minus 5 = -5']],
  [0.001, ['10⁻³', '1e-3', '0,001']],
  [
    42,
    ['42 m^2', '42 m²', '42 kg of CO2', '42 km (26 miles)', '42.[1]', '42 [1]', '- 42', '#### 42', '6*7=42'],
  ],
  [42, ['It is 42, not 41.', '42, rounded to 2 significant figures', 'From 40 to 42', 'Items: 40, 41, 42']],
  [42, ['The answer is 42 because 6 times 7 is that.', '**Answer:** 42 apples\n\nCheck: 42 / 6 = 7']],
  [42, ['The answer is 6 * 7 = 42.', 'Answer: 6 boxes of 7 make 42.', 'Answer:\n1. Take 6.\n2. It is 42.']],
  [
    42,
    [
      'The answer is 41. Wait, it is 42.',
      '<think>The answer is 7.</think>42',
      '<answer>42</answer> in 2 steps',
    ],
  ],
  [
    42,
    [
      '\\(x = 42\\)',
      '\\boxed{42 \\text{ cm}^2} after 3 steps',
      '```\n42\n```',
      '{"answer": 42}',
      '6 and 7 (42)',
    ],
  ],
  [1500000, ['1,500k', '$1500K.', '1.5M users', '£1.5m', '1.5 mn', '$0.0015B', '0.0015bn']],
  [5, ['5m', '5km', '5 K', '5MB', '5kΩ', '5 ± 0.2', '5 +/- 1 cm']],
  [42, ['42.[1][2]', '42【4:0†source】', 'It is 42 [source](https://example.org/7)']],
  [42, ['Answer: 42 miles per hour\n\nIt took 2 steps.', 'Answer: 42 eggs a day.\nCheck: 42 / 6 = 7']],
  [
    42,
    ['The answer is 42, which is 6 times 7.', 'The answer is $42, as 6 cost $7 each.', 'Answer: 42; 6 x 7'],
  ],
  [42, ['{"answer":42,"confidence":0.9}', '{\n  "answer": 42,\n  "steps": 3\n}', 'Answer: 42 ✅\r\nStep 3']],
  [
    42,
    [
      '### Answer\n42\n\n### Why\n6 times 7',
      'Final answer = 42\nin 3 steps',
      'The answer is thus 42.\n6 x 7',
    ],
  ],
  [42, ['The answer is 41.96, which rounds to 42.', 'Answer: 6 eggs are in a box.\nSo 7 boxes hold 42.']],
  [42, ['{"source":"https://example.org/7","answer":42}']],
  [42, ['The answer should be 50.\nBut 6 x 7 = 42.', 'The answer is probably 42.', '42\nConfidence: 95%']],
  [0.05, ['5% ± 2%']],
  [8300000, ['8.3 million as of 2023', 'About 8.3 million people, as of July 1, 2023.']],
  [2023, ['As of 2023.', 'It applies as of 2023.', 'Apollo 11 had its jubilee in 2023.']],
  [
    42,
    [
      'Answer: 42, confidence 95%',
      'Answer: 42 km with 95% confidence',
      '答案是【42】',
      '|https://example.org|42|',
    ],
  ],
  [42, ['answer = 0\nfor box in boxes: answer += 7\nIt prints 42.', 'Answer = 42\nin 3 steps']],
  [
    42,
    ['One may think the answer is 41, which is wrong. It is 42.', 'The answer is 41; but 1 more makes 42.'],
  ],
  [
    null,
    [
      'The answer is 41; or maybe 42',
      '2\\sqrt{3}',
      '2√3',
      '\\pi/2',
      'π/2',
      '0.\\overline{3}',
      '3-5k',
      '3k or 5k',
    ],
  ],
  [null, ['', 'none', '1.2.5', '3-5', '3–5', '2:05', '3 or 5', 'between 3 and 5', '$3 or maybe $5', '2*3']],
  [null, ['√5', '\\sqrt{2}', '5π', '1/0', '\\frac{x}{2}', 'v2.5', 'The answer is 3 or 5.']],
])('reads %s (%#)', (value, answers) => {
  expect(answers.map((answer) => [answer, valueOf(readNumber(answer, value))])).toEqual(
    answers.map((each) => [each, value]),
  )
})

test('an answer key is one number and nothing else', () => {
  const keys = [' 5 ', '5.', '$5', '5 €', '+5', '10/2', '500%', '5 or 6', '5 apples', 'x']
  expect(keys.map((key) => valueOf(readWholeNumber(key)))).toEqual([5, 5, 5, 5, 5, 5, 5, null, null, null])
  expect(['> 5', '5 ± 2'].map(readWholeNumber)).toEqual([null, null])
})

test('reads a number as any locale writes it', () => {
  for (const locale of ['en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'sv-SE']) {
    const format = new Intl.NumberFormat(locale, { minimumFractionDigits: 2 })
    for (let cents = 7; cents < 1e11; cents = cents * -3 + 1)
      expect([locale, valueOf(readNumber(`So 2 of them cost ${format.format(cents / 100)}.`, 0))]).toEqual([
        locale,
        cents / 100,
      ])
  }
})
