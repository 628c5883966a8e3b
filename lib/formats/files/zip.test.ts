import { join } from 'node:path'
import { expect, test } from 'vitest'
import { composeZip } from '@/test/compose/zip'
import { temporaryFolder } from '@/test/temporary-folder'
import { openZip, ZIP_LIMITS } from './zip'

const open = (bytes, limits = {}) =>
  openZip(join(temporaryFolder({ 'a.zip': bytes }), 'a.zip'), 'a.zip', { ...ZIP_LIMITS, ...limits })

test.each([0, 8, 93])('reads method %i, and the last of a repeated name', async (method) => {
  const zip = await open(
    composeZip([
      ['notes/', ''],
      ['notes/你好.txt', 'first', { method }],
      ['notes/你好.txt', 'the second one', { method }],
    ]),
  )
  expect(zip.names).toEqual(['notes/你好.txt'])
  expect(String(zip.read('notes/你好.txt'))).toBe('the second one')
})

test('names a zip that is cut off', async () => {
  await expect(open(composeZip([['a', 'text']]).subarray(0, 60))).rejects.toThrow('a.zip: the zip is cut off')
})

test('refuses a name that leaves the folder', async () => {
  await expect(open(composeZip([['../a', 'text']]))).rejects.toThrow('invalid relative path: ../a')
})

test('refuses too many entries or bytes before it unpacks any', async () => {
  const bytes = composeZip([
    ['a', 'x'.repeat(600)],
    ['b', 'x'.repeat(600)],
  ])
  await expect(open(bytes, { entries: 1 })).rejects.toThrow('over the limit of 1 entries')
  await expect(open(bytes, { totalBytes: 1000 })).rejects.toThrow('unpacks to over the limit')
  const zip = await open(bytes, { memberBytes: 500 })
  expect(() => zip.read('a')).toThrow('a.zip, member a: it is over the limit')
})

test.each([8, 93])('stops a member of method %i that is larger than it declares', async (method) => {
  const zip = await open(composeZip([['a', 'x'.repeat(5000), { method, declaredSize: 10 }]]))
  expect(() => zip.read('a')).toThrow('a.zip, member a: it cannot be unpacked')
})

test('notices a damaged member', async () => {
  const bytes = composeZip([['a', 'text', { method: 0 }]])
  bytes.write('next', bytes.indexOf('text'))
  const zip = await open(bytes)
  expect(() => zip.read('a')).toThrow('its checksum does not match')
})
