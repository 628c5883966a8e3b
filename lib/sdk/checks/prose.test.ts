import { expect, test } from 'vitest'
import { checks } from '..'

const CITIES = ['Rome', 'Paris', 'Oslo', 'Bern']

const run = (verifier, expected, output) => verifier.check({ task: { name: 'one', expected }, output })

async function passing(verifier, keys, answer) {
  const results = await Promise.all(keys.map((key) => run(verifier, key, answer)))
  return keys.filter((_key, index) => results[index].score)
}

/** An answer, the key that it meets, and keys that it must not meet. */
test.each([
  ['Nine multiplied by nine equals 81.', 81, [9]],
  ['The product of 9 times 9 is 81.', 81, [9]],
  ['Sure! 9 times 9 is equal to 81. 😊', 81, [9]],
  [' 81. The two numbers are 9 and 9, and their product is 81.', 81, [9]],
  ['\n\n39483', 39483, []],
  ['To calculate 321 times 123:\n\n321 × 123 = 39,483', 39483, [123, 483]],
  ['963\n6420\n+32100\n------\n39483', 39483, [963]],
  ['**Step 2:** Add.\n\\[ 72 + 9 = 81 \\]\n\n**Final Answer:**  \n81', 81, [2, 9]],
  [
    '4. **Add them:**\n   \\[\n   38520 + 963\n   \\]\n\n**Final Answer:**\n\\[\n\\boxed{39483}\n\\]',
    39483,
    [963],
  ],
  ['All 3 ways give 81. So the answer should be 81.', 81, [3]],
  ['Final Answer: The final answer is $81$. I hope it is correct.', 81, []],
  ['She sells 16 - 7 = <<16-7=9>>9 eggs.\nShe makes 9 * 2 = $<<9*2=18>>18.\n#### 18', 18, [9]],
  ['So, the answer is:\n\nANSWER: 18', 18, []],
  ['The answer is approximately 3.14 (to 2 d.p.).', 3.14, [2]],
  ['**Step 3:** 6 × 7 = 42', 42, [3]],

  ['8.3 million in 2023', 8300000, [8]],
  ['New York had about 8.3 million residents in 2023.', 8300000, []],
  ['The population was 8,258,035 on July 1, 2023.', 8258035, [1]],
  ['It had 8,804,190 people, according to the 2020 census.', 8804190, []],
  ['In 2023, the population was 8.3 million.', 8300000, [2023]],
  ['Inflation was 3.4% in December 2023.', '3.4%', []],
  ['Brazil has won 5 titles since 1958.', 5, []],
  ['The answer is 8.3 million in 2023.', 8300000, []],
  ['It was 8.3 million (2023 estimate).', 8300000, [2023]],
  ['It grew from 8.1 million in 2010 to 8.8 million in 2020.', 8800000, [8100000]],
  ['It has 2,000 staff as of 2023.', 2000, [2023]],
  ['It had 1,500 staff in 2023.', 1500, []],
  ['It has **8.3** million people in 5 boroughs.', 8300000, [5]],
  ['**3.** The total is 42.', 42, [3]],
  ['Apollo 11 landed in 1969.', 1969, [1970]],
  ['World War 2 ended on September 2, 1945.', 1945, [1939]],
  ['It opened in 1889, and closed in 1914.', 1914, [1889]],
  ['Multiply 400 by 5, resulting in 2000.', 2000, [5]],
  ['The 5 crates fit in 2000 litres.', 2000, [5]],
  ['4 years have 1461 days, so the total is 1461.', 1461, [4]],

  ['### Answer\n6 boxes, each with 4 eggs.', 6, [4]],
  ['**Answer:** 6 tickets, each costing $4.50.', 6, [4.5]],
  ['The answer is 6 boxes, with 2 eggs left over.', 6, [2]],
  ['### Answer\n6 boxes, each with 4 eggs, hold 24 eggs.', 24, [6, 4]],
  ['### Answer\n6 boxes, each with 4 eggs.\nSo there are 24 eggs.', 24, [6, 4]],
  ['Answer: 6 boxes with four eggs make 24.', 24, [6]],
  ['There are 6 boxes, each with 4 eggs.', 4, [6]],
  ['She got 42 out of 50.', 42, [50]],
  ['Answer: 42 questions out of 50', 42, [50]],
  ['Answer: 6 out of 10 are red.\nSo 4 are blue.', 4, [6, 10]],

  ['It takes him **3 hours** to drive the 180 miles.', 3, [180]],
  ['It takes **2.5 hours** to ride 25 miles.', 2.5, [25]],
  ['It falls to **-5** after 5 hours.', -5, [5]],
  ['He eats **1/2** of the 12 slices.', 0.5, [12]],
  ['16 - 7 = 9\n\nSo Janet makes **$18** a day from the 9 eggs.\n\nHope that helps!', 18, [9]],
  ['**Answer:** He needs **12** tiles for the 3 rooms.', 12, [3]],
  ['She makes **$18** a day, since the price is $2.', 18, [2]],
  ['After 3 years, it is **$1,157.63** at 5% a year.', 1157.63, [3, 5]],
  ['He arrives after **3 hours**, at 60 mph.', 3, [60]],
  ['**42** is the product of 6 and 7.', 42, [7]],
  ['After **3 years**, the balance is $1,157.63', 1157.63, [3]],
  ['Therefore, for **5 people** you need 10 eggs.', 10, [5]],
  ['The balance after **3 years** will be $1,157.63.', 1157.63, [3]],
  ['She sold **48** in April and 24 in May, for a total of 72.', 72, [48]],
  ['\x1b[1;32m42\x1b[0m', 42, [0]],
  ['He has **6** boxes.\nThey hold 42 eggs.', 42, [6]],
  ['**6** boxes × 7 = 42', 42, [6]],
  ['With **6** boxes of **7**, he has 42.', 42, [6, 7]],
  ['I first got **41**, but it is actually 42.', 42, [41]],
  ['It is **41** or 42.', null, [41, 42]],
  ['The answer is 42.\n\nCheck: that is **6** boxes of 7.', 42, [6, 7]],
  ['**42**\n\nThere are 6 boxes of 7.', 42, [7]],
  ['42 km\n\nExplanation: he runs 6 km on each of 7 days.', 42, [7]],
  ['41\n\nWait, 6 times 7 is 42.', 42, [41]],
  ['41\n\nOn a second look, the answer is 42.', 42, [41]],
  ['1.\n\nTake 6 boxes of 7, which makes 42.', 42, [1]],
  ['6 boxes\n\n7 eggs in each\n\n6 × 7 = 42', 42, [6]],
  ['Somewhere between 40 and 45.', null, [40, 45]],
  ['I cannot work that out.', null, [0]],
])('number reads %j as %s', async (answer, key, others) => {
  const right = key === null ? [] : [key]
  expect(await passing(checks.number(), [...right, ...others], answer)).toEqual(right)
})

test.each([
  ['B', 'B'],
  ['**B) Paris**', 'B'],
  ['ANSWER: B', 'B'],
  ['So, the answer is:\n\nANSWER: B', 'B'],
  ['The correct answer is **B. Paris**.', 'B'],
  ['The best answer is B.', 'B'],
  ['Final answer: "B."', 'B'],
  ['The final answer is $\\boxed{B}$.', 'B'],
  ['**Correct answer: (B) Paris**\n\nRome (A) is in Italy.', 'B'],
  ['The capital of France is **B) Paris**.', 'B'],
  ['That would be option B.', 'B'],
  ['Paris', 'B'],
  ['The capital of France is Paris.', 'B'],
  ['It lies on the Seine.\n\nB', 'B'],
  ['B) Paris\n\nIt has been the capital since 987.', 'B'],
  ['B) Paris\n\nC) Oslo is in Norway.', 'B'],
  ['B) Paris\n\nC) Oslo is wrong', 'B'],
  ['A) Rome\n\nB) Paris\n\nC) Oslo\n\nThe answer is B.', 'B'],
  ['A) Rome\n\nB) Paris\n\nC) Oslo\n\nB', 'B'],
  ['A) Rome: incorrect.\n\nB) Paris: the capital.\n\nC) Oslo: incorrect.', 'B'],
  ['### Answer\nA) Rome is wrong.\n\nB) Paris fits.\n\nC) Oslo is wrong.', 'B'],
  [
    '### Answer\n\n**B) Paris**\n\n### Why not the others\n\nA) Rome is in Italy.\n\nC) Oslo is in Norway.',
    'B',
  ],
  ['Answer:\nA) Rome\n\nB) Paris is in France.\n\nC) Oslo is in Norway.', 'A'],
  ['A) Rome\n\nB) Paris is in France.\n\nC) Oslo is in Norway.', null],
  ['The answer is A.\n\nWait, that is in Italy. The answer is B.', 'B'],
  ['### Answer\nA) Rome\n\nB) Paris\n\nC) Oslo', null],
  ['Answer:\n\nA. Rome is in Italy.\n\nB. Paris is in France.', null],
  ['Answer:\nB) Paris\nC) Oslo', null],
  ['A) Rome\n\nB) Paris\n\nC) Oslo\n\nD) Bern', null],
  ['B) Paris\n\nC) Oslo', null],
  ['B\n\nC', null],
  ['Answer:\nB\n\nC', null],
  ['Rome\n\nParis\n\nOslo', null],
  ['The capital is A) Rome, B) Paris', null],
  ['Answer:\nB\n\nB) Paris', 'B'],
  ['B) Paris\n\nA) Rome is in Italy\nC) Oslo is in Norway', 'B'],
  ['Answer:\nB\n\nQ: And of Italy?\nA) Milan', 'B'],
  ['\x1b[1mB\x1b[0m', 'B'],
  ['It is either B or C.', null],
  ['It would not be option B.', null],
  ['None of these is right.', null],
])('choice reads %j as %s', async (answer, letter) => {
  expect(await passing(checks.choice({ choices: CITIES }), [...'ABCD'], answer)).toEqual(
    letter ? [letter] : [],
  )
})

test.each([
  [
    'number',
    3,
    '3 hours for 180 miles',
    'Expected 3, but got 180, the last number of "3 hours for 180 miles".',
  ],
  ['number', 180, '3 hours for 180 miles', 'Got 180, the last number of "3 hours for 180 miles".'],
  ['number', 7, '**6** of 7', 'Expected 7, but got 6, the number in bold of "**6** of 7".'],
  [
    'number',
    7,
    'Answer: 6, as 7 is odd',
    'Expected 7, but got 6, the stated answer of "Answer: 6, as 7 is odd".',
  ],
  ['number', 7, 'In 1969', 'Expected 7, but got 1969, from "In 1969".'],
  ['number', 7, 'It is 7.', undefined],
  ['choice', 'A', 'Answer: A\nAnswer: B', 'Expected A, but got B, the last choice that the answer states.'],
  ['choice', 'B', 'Answer: A\nAnswer: B', 'Got B, the last choice that the answer states.'],
  ['choice', 'B', 'Answer: B', undefined],
])('%s says what it read, and why, where it had several (%#)', async (kind, key, answer, feedback) => {
  expect((await run(checks[kind](), key, answer)).feedback).toBe(feedback)
})
