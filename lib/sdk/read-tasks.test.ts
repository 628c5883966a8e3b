import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, expectTypeOf, it, onTestFinished, vi } from 'vitest'
import { stringify } from 'yaml'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { readTasks, type Task, z } from '.'

const saved = (name: string, content: unknown) => join(temporaryFolder({ [name]: content }), name)

const TASKS = [
  { name: 'a', input: 'Hello, "you"\nthere', expected: 'Hi', tags: ['x', 'y'] },
  { name: 'b', input: 'Grüße', expected: '007', tags: [] },
]
const CSV = 'name,input,expected,tags\na,"Hello, ""you""\nthere",Hi,"x, y"\nb,Grüße,007,\n'

describe('a file as people save it', () => {
  it.each([
    ['t.csv', CSV],
    ['t.CSV', `\ufeff${CSV.replaceAll('\n', '\r\n')}`],
    [
      't.csv',
      `sep=;\nMy "input, May;;;\n;;;\n Name ;INPUT;Expected;Tags;Notes\n\na;"Hello, ""you""\nthere";Hi;x|y;n\n;;;\nb;Grüße;007`,
    ],
    ['t.csv', `Mine\n${CSV.replace('tags', 'tags,"Notes\n(internal)"')}`],
    ['t.tsv', 'tags\tname\tinput\texpected\nx;y\ta\t"Hello, ""you""\nthere"\tHi\n\tb\tGrüße\t007\n'],
    ['t.json', `\ufeff${JSON.stringify(TASKS)}`],
    ['t.csv', `\`\`\`csv\n${CSV}\`\`\`\n`],
    ['t.jsonl', JSON.stringify(TASKS, null, 2)],
    ['t.json', { title: 'Mine', tasks: TASKS }],
    ['t.jsonl', TASKS.map((task) => JSON.stringify(task)).join('\r\n\r\n')],
    ['t.yml', `# Mine\n${stringify(TASKS).replace('name', 'Name')}`],
  ])('gives the same Tasks: %s %#', (name, content) => {
    expect(readTasks(saved(name, content))).toEqual(TASKS)
  })

  it('gives back any text, whatever the separator, line ends and title', () => {
    const folder = temporaryFolder()
    const unit = fc.constantFrom(...'ab é😀,;|\t\n"\'#')
    const cell = fc.string({ unit, minLength: 1 }).filter((text) => text === text.trim())
    const style = fc.tuple(fc.constantFrom(',', ';', '\t'), fc.constantFrom('\n', '\r\n', '\r'), fc.boolean())
    const property = fc.property(
      fc.array(cell, { minLength: 1 }),
      style,
      (inputs, [separator, end, titled]) => {
        const quote = (text: string) =>
          /^"|\n/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text
        const rows = [['name', 'input'], ...inputs.map((input, index) => [`t${index}`, quote(input)])]
        const text =
          (titled ? '\ufeffTasks, "all"\n\n' : '') + rows.map((row) => row.join(separator)).join('\n')
        // Such a cell looks like several rows, and is refused.
        fc.pre(separator !== '\t' || !inputs.some((input) => input.includes('\n') && input.includes('\t')))
        writeFiles(folder, { 't.csv': text.replaceAll('\n', end) })
        expect(readTasks(join(folder, 't.csv')).map(({ input }) => input)).toEqual(inputs)
      },
    )
    fc.assert(property, { seed: 3, numRuns: 200 })
  })
})

describe('what a parser would misread', () => {
  it.each([
    [
      't.tsv',
      'name\tinput\na\t"Hi," she said.\nb\t"Open\nc\t"Whole"',
      ['"Hi," she said.', '"Open', '"Whole"'],
    ],
    ['t.tsv', 'name\tinput\na\t"if x:\n\treturn ""y"" "', ['if x:\n\treturn "y"']],
    ['t.csv', 'name,input,expected\na,"One, two\nthree, four",x', ['One, two\nthree, four']],
    [
      't.yaml',
      '[{name: a, input: 02134}, {name: b, input: 3.10}, {name: c, input: 3.1}, {name: d, input: 12e3}]',
      ['02134', '3.10', 3.1, '12e3'],
    ],
    [
      't.yaml',
      'tasks: [{name: a, input: {zip: [007], phone: +4930, python: 3.10, x: 2.0}}]',
      [{ zip: ['007'], phone: '+4930', python: '3.10', x: 2 }],
    ],
    ['t.jsonl', '{"name":"a","input":{"level":NaN,"say":"\\"NaN"}}', [{ level: null, say: '"NaN' }]],
    ['t.json', '[{"name":"a","input":[NaN, -Infinity],"tags":NaN}]', [[null, null]]],
  ])('is read as typed: %s %#', (name, content, inputs) => {
    expect(readTasks(saved(name, content)).map(({ input }) => input)).toEqual(inputs)
  })

  it.each(['\t', ','])('is refused where two bare quotes join rows (%j)', (separator) => {
    const text = 'name|input|expected\na|"Go on.|x\nb|Yes.|y\nc|Stop."|z'.replaceAll('|', separator)
    expect(() => readTasks(saved('t.tsv', text))).toThrow('line 2: a quote opens a cell')
  })

  it('is a number within an answer key, or wherever a type asks for one', () => {
    const file = saved(
      't.yaml',
      '- {name: a, input: {v: 3.10, sums: [19.90, 2]}, expected: {sum: 21.90, id: 007}}',
    )
    const columns = { input: z.object({ v: z.string(), sums: z.array(z.number()) }) }
    expect(readTasks(file)[0].expected).toEqual({ sum: 21.9, id: '007' })
    expect(readTasks(file, { columns, task: ({ input }) => ({ name: 'a', input }) })[0].input).toEqual({
      v: '3.10',
      sums: [19.9, 2],
    })
  })

  it('is a number where its column asks for one', () => {
    const columns = { id: z.string(), total: z.number() }
    const task = ({ id, total }) => ({ name: id, input: total })
    expect(readTasks(saved('t.yaml', '- {id: 007, total: 19.90}'), { columns, task })).toEqual([
      { name: '007', input: 19.9 },
    ])
  })

  it.each([
    ['t.json', '[{"name":" a ","input":1}]'],
    ['t.jsonl', '{"name":"a\\u00a0","input":1}'],
    ['t.yaml', '- {name: " a", input: 1}'],
  ])('has its names trimmed: %s', (name, content) =>
    expect(readTasks(saved(name, content))[0].name).toBe('a'),
  )
})

it('reads columns that are only named', () => {
  const file = saved(
    't.csv',
    'ID,Question,Context,Answer,Tolerance,Topic\n1,How far?,,12,0.5,"a, b"\n2,Why?,c,,,',
  )
  const named = {
    name: 'id',
    input: ['question', 'context'],
    expected: 'answer',
    tags: 'topic',
    metadata: ['tolerance'],
  }
  expect(readTasks(file, named)).toEqual([
    {
      name: '1',
      input: { question: 'How far?', context: null },
      expected: '12',
      tags: ['a', 'b'],
      metadata: { tolerance: '0.5' },
    },
    {
      name: '2',
      input: { question: 'Why?', context: 'c' },
      expected: null,
      tags: [],
      metadata: { tolerance: null },
    },
  ])
  expect(() => readTasks(file, { ...named, expected: 'key' })).toThrow('there is no column "key"')
})

it('names a Task with no name after its input, in whatever order the rows stand', () => {
  const inputs = ['Peru', ...['Chile', 'Kenya'].map((end) => `${'Tell me, please. '.repeat(3)}${end}`)]
  const namesOf = (header: string, rows: string[], options?) =>
    readTasks(saved('t.tsv', [header, ...rows].join('\n')), options).map(({ name }) => name)
  const names = namesOf('input\texpected', inputs)
  expect(names[0]).toBe('Peru')
  expect(names[1]).toMatch(/^Tell me, please\. Tell me, please\. Tell … \w{10}$/)
  expect(namesOf('Question\tKey', inputs.toReversed(), { input: 'question' })).toEqual(names.toReversed())
  expect(() => namesOf('input\texpected', inputs, { name: 'id' })).toThrow('there is no column "id"')
})

it('keeps a secret in an input out of the name that it gives', () => {
  vi.stubEnv('SHOP_API_KEY', 'k3y-0f-the-sh0p-1234567890-abcdefghijklmnop')
  onTestFinished(() => void vi.unstubAllEnvs())
  const [{ name }] = readTasks(saved('t.csv', `input\nSign in with ${process.env.SHOP_API_KEY}`))
  expect(name).toMatch(/^Sign in with /)
  expect(name).not.toContain('k3y')
})

describe('columns of your own', () => {
  const readOrders = (rows: string) =>
    readTasks(saved('t.csv', `Order ID;Total;Paid;Items;Note\n${rows}`), {
      columns: {
        orderId: z.string(),
        total: z.number().positive(),
        paid: z.boolean(),
        items: z.array(z.string()),
        note: z.string().optional(),
      },
      task: ({ orderId, paid, ...input }) => ({ name: orderId, input, expected: paid }),
    })

  it('take the types that were asked for', () => {
    const tasks = readOrders('01;12,50;TRUE;pen, ink;\n02;0.125;no;;late\n03;3;false;["a,b"]')
    expectTypeOf(tasks).toEqualTypeOf<Task<{ total: number; items: string[]; note?: string }, boolean>[]>()
    expect(tasks).toEqual([
      { name: '01', input: { total: 12.5, items: ['pen', 'ink'] }, expected: true },
      { name: '02', input: { total: 0.125, items: [], note: 'late' }, expected: false },
      { name: '03', input: { total: 3, items: ['a,b'] }, expected: false },
    ])
  })

  it.each(['1,200.25', '1.200,25', '1 200,25'])('read %s as one number', (total) => {
    expect(readOrders(`1;${total};no`)[0].input?.total).toBe(1200.25)
  })

  it.each([
    ['1;1.234;no', 'line 2: "total" is "1.234", which can be read two ways'],
    ['1;1,234;no', 'line 2: "total" is "1,234", which can be read two ways'],
    ['1;-3;no', 'line 2: "total" is "-3" (Too small'],
    ['1;3;maybe', 'line 2: "paid" is "maybe" (Invalid input: expected boolean'],
  ])('refuse %s', (row, message) => expect(() => readOrders(row)).toThrow(message))
})

it.each([
  ['t.csv', 'Title\nname,input\na,"x\ny"\n\na,z', 't.csv, line 6: the name "a" is already used on line 3.'],
  [
    't.csv',
    'Title\nname,text\na,x',
    't.csv, line 2: there is no column "input". The header has "name", "text".',
  ],
  ['t.csv', 'name,input,answer\na,x,y', 'line 2: there is "answer" but no "expected"'],
  ['t.csv', 'name,input,Input\na,x,y', 'the column "input" is there twice'],
  ['t.csv', 'name,input\na,x\n,See above', 'line 3: "name" is empty.'],
  ['t.csv', 'name,input\na,x\nb,', 'line 3: "input" is empty.'],
  ['t.csv', 'name,input\na,Hello, you', 'line 2: it has 3 cells, but the header has 2'],
  ['t.csv', 'name,input\na,x\nb,"y\nc,z', 'line 3: a quote is not closed'],
  ['t.csv', 'name,input\na,"x\nb,"y"\nc,z', 'line 2: a quote is not closed'],
  ['t.csv', 'name,input\n,\n', 't.csv: it holds no Tasks.'],
  ['t.csv', Buffer.from('name,input\na,Grüße', 'latin1'), 'it is not UTF-8 text'],
  ['t.csv', Buffer.alloc(20_000_001), 'over the limit of 20 MB'],
  ['t.xlsx', 'PK', 'must be saved as .csv'],
  [
    't.json',
    '[\n{"name":"a","input":1},\n{"name":"b"}\n]',
    'line 3: there is no "input". This Task has "name".',
  ],
  ['t.json', '[\n{"name":"a",}\n]', 'line 2: it is not valid JSON'],
  ['t.json', '{"name":"a"}', 'it must hold a list of Tasks'],
  ['t.jsonl', '{"name":"a","input":1}\n\n"b"', 'line 3: a Task must be an object'],
  [
    't.jsonl',
    Array.from({ length: 100_001 }, (_, name) => `{"name":${name},"input":0}`).join('\n'),
    'over the limit of 100,000 Tasks',
  ],
  [
    't.yaml',
    'tasks:\n- {name: 1, input: x}\n- {name: 1, input: y}',
    'line 3: the name "1" is already used on line 2.',
  ],
  ['t.yaml', '- name: a\n  input: b: c', 'line 2: it is not valid YAML'],
  ['t.yaml', '- &a {name: a, input: *a}', 'holds itself'],
])('refuses a bad %s (%#)', (name, content, message) => {
  expect(() => readTasks(saved(name, content))).toThrow(message)
})

it('looks for the file beside the code that asks for it', () => {
  expect(() => readTasks('missing.csv')).toThrow(`There is no Task file at ${join('lib/sdk/missing.csv')}.`)
})
