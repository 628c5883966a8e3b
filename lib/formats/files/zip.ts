import { closeSync, openSync, readSync } from 'node:fs'
import { inflateRawSync } from 'node:zlib'
import crc32 from 'crc-32'
import { Decompress } from 'fzstd'
import yauzl, { type Entry } from 'yauzl'
import { isTrialbookError, messageOf } from '@/lib/domain/errors'
import { formatCount } from '@/lib/values/format'
import { formatSizeLimit, invalidAt, MAX_TEXT_BYTES } from './parse'

export interface ZipLimits {
  entries: number
  /** Unpacked. A member is held in memory while it is read. */
  memberBytes: number
  totalBytes: number
}

export const ZIP_LIMITS: ZipLimits = {
  entries: 1_000_000,
  memberBytes: MAX_TEXT_BYTES,
  totalBytes: 50_000_000_000,
}

/** It holds no file open, so there is nothing to close. */
export interface ZipArchive {
  /** Of its files, each once. None is absolute or holds `..`. */
  names: string[]
  has(name: string): boolean
  placeOf(name: string): string
  read(name: string): Buffer
}

interface Member extends Pick<Entry, 'compressedSize' | 'uncompressedSize' | 'compressionMethod' | 'crc32'> {
  start: number
}

const CUT_OFF = 'the zip is cut off: the list of files at its end is missing. Copy or download it again.'

function unpackZstandard(packed: Buffer, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size)
  let filled = 0
  new Decompress((block) => {
    if (filled + block.length > size) throw new Error('it unpacks to more than its declared size')
    bytes.set(block, filled)
    filled += block.length
  }).push(packed, true)
  return bytes.subarray(0, filled)
}

/** By compression method. Each stops at the declared size, so the limits hold for a zip that lies about it. */
const UNPACKERS: Record<number, (packed: Buffer, size: number) => Buffer> = {
  0: (packed) => packed,
  8: (packed, size) => inflateRawSync(packed, { maxOutputLength: Math.max(size, 1) }),
  93: unpackZstandard,
}

function unpack(file: string, member: Member): Buffer {
  const unpacker = UNPACKERS[member.compressionMethod]
  if (!unpacker) throw new Error(`compression method ${member.compressionMethod} is not supported`)
  const packed = Buffer.alloc(member.compressedSize)
  const descriptor = openSync(file, 'r')
  try {
    readSync(descriptor, packed, 0, packed.length, member.start)
  } finally {
    closeSync(descriptor)
  }
  const bytes = unpacker(packed, member.uncompressedSize)
  if (crc32.buf(bytes) >>> 0 !== member.crc32) throw new Error('its checksum does not match')
  return bytes
}

async function listMembers(file: string, place: string, limits: ZipLimits): Promise<Map<string, Member>> {
  const zip = await yauzl.openPromise(file, { autoClose: false, lazyEntries: true })
  try {
    if (zip.entryCount > limits.entries) {
      throw invalidAt(place, `the zip is over the limit of ${formatCount(limits.entries)} entries.`)
    }
    const members = new Map<string, Member>()
    let total = 0
    for await (const entry of zip.eachEntry()) {
      const { fileName, compressedSize, uncompressedSize, compressionMethod } = entry
      total += uncompressedSize
      if (total > limits.totalBytes) {
        throw invalidAt(place, `the zip unpacks to over the limit of ${formatSizeLimit(limits.totalBytes)}.`)
      }
      if (entry.isEncrypted()) throw invalidAt(place, 'the zip is encrypted. Unpack it first.')
      if (fileName.endsWith('/')) continue
      const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
      members.set(fileName, {
        start,
        compressedSize,
        uncompressedSize,
        compressionMethod,
        crc32: entry.crc32,
      })
    }
    return members
  } finally {
    zip.close()
  }
}

/** Whether a file that starts with this text is a zip. */
export function isZip(head: string): boolean {
  return head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')
}

/** `place` names the file in messages. Of members with the same name, the last one counts. */
export async function openZip(file: string, place: string, limits = ZIP_LIMITS): Promise<ZipArchive> {
  const members = await listMembers(file, place, limits).catch((error: unknown) => {
    if (isTrialbookError(error)) throw error
    const cause = messageOf(error)
    throw invalidAt(place, cause.includes('truncated') ? CUT_OFF : `the zip cannot be read (${cause}).`)
  })
  const placeOf = (name: string): string => `${place}, member ${name}`
  return {
    names: [...members.keys()],
    has: (name) => members.has(name),
    placeOf,
    read(name) {
      const member = members.get(name)
      if (!member) throw invalidAt(placeOf(name), 'the zip has no such file.')
      if (Math.max(member.compressedSize, member.uncompressedSize) > limits.memberBytes) {
        throw invalidAt(
          placeOf(name),
          `it is over the limit of ${formatSizeLimit(limits.memberBytes)} for one file.`,
        )
      }
      try {
        return unpack(file, member)
      } catch (error) {
        throw invalidAt(placeOf(name), `it cannot be unpacked (${messageOf(error)}).`)
      }
    },
  }
}
