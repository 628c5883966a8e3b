import { expect, test } from 'vitest'
import { storeForSuite } from '../store'
import { fuzz, FUZZ_TIMEOUT } from './fuzz'
import { importFiles } from './import-files'
import { edits, mutate } from './mutate'
import { filesOf, SOURCES } from './sources'

const store = storeForSuite()

test.each(Object.entries(SOURCES))(
  '%s, however damaged, is refused by name or becomes a Job that opens',
  async (name, source) => {
    const sound = await filesOf(source)
    const whole = await importFiles(store, mutate(sound, [], source.pack).files)
    expect(whole).toMatchObject({ refusal: null, warnings: [], jobs: [expect.anything()] })

    await fuzz(name, edits, 10, (chosen) => {
      const { files, changes } = mutate(sound, chosen, source.pack)
      return { changes, run: async () => ((await importFiles(store, files)).refusal ? 'refused' : 'stored') }
    })
  },
  FUZZ_TIMEOUT,
)
