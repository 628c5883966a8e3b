import { Command } from 'commander'
import { expect, test } from 'vitest'
import { addTrialFilterFlags, readTrialFilter } from './trial-filter-flags'

const create = () => addTrialFilterFlags(new Command().exitOverride().configureOutput({ writeErr() {} }))
const read = async (...words: string[]) => readTrialFilter(create().parse(words, { from: 'user' }).opts())
const withValue = create().options.flatMap(({ required, long }) => (required ? long! : []))

test.each(withValue)('%s is refused when it is empty or given twice', async (flag) => {
  await expect(read(flag, ' ')).rejects.toThrow(/is empty|must be a number/)
  await expect(read(flag, '0', flag, '1')).rejects.toThrow('given twice')
})

test('a verdict must be a known one', async () => {
  expect(await read('--verdict', 'failed', '--min-score', '0')).toMatchObject({ verdict: 'failed', min: 0 })
  await expect(read('--verdict', 'bad')).rejects.toThrow('must be one of')
})
