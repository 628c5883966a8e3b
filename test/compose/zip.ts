import { deflateRawSync } from 'node:zlib'
import crc32 from 'crc-32'

interface MemberOptions {
  method?: number
  declaredSize?: number
}

function fields(...values: [bytes: number, value: number][]) {
  return Buffer.concat(
    values.map(([bytes, value]) => {
      const field = Buffer.alloc(8)
      field.writeBigUInt64LE(BigInt(value))
      return field.subarray(0, bytes)
    }),
  )
}

/** Two Zstandard frames, each of one raw block. */
function zstandardFrames(bytes: Buffer) {
  const frame = (part: Buffer) => [fields([4, 0xfd2fb528], [1, 0], [1, 0x38], [3, part.length * 8 + 1]), part]
  const half = bytes.length >> 1
  return Buffer.concat([...frame(bytes.subarray(0, half)), ...frame(bytes.subarray(half))])
}

/** A ZIP64 file, in which names may repeat and sizes may lie. Text and bytes are written as they are, anything else as JSON. */
export function composeZip(members: [name: string, content: unknown, options?: MemberOptions][]) {
  const files: Buffer[] = []
  const entries: Buffer[] = []
  let offset = 0
  for (const [path, content, { method = 8, declaredSize } = {} as MemberOptions] of members) {
    const name = Buffer.from(path)
    const isRaw = typeof content === 'string' || content instanceof Uint8Array
    const bytes = Buffer.from(isRaw ? content : JSON.stringify(content))
    const packed = method === 8 ? deflateRawSync(bytes) : method === 93 ? zstandardFrames(bytes) : bytes
    const shared = Buffer.concat([
      fields([2, 45], [2, 0x800], [2, method], [4, 0], [4, crc32.buf(bytes) >>> 0]),
      fields([4, packed.length], [4, 0xffffffff], [2, name.length], [2, 12]),
    ])
    const extra = fields([2, 1], [2, 8], [8, declaredSize ?? bytes.length])
    const location = fields([6, 0], [4, 0], [4, offset])
    entries.push(fields([4, 0x02014b50], [2, 45]), shared, location, name, extra)
    const file = Buffer.concat([fields([4, 0x04034b50]), shared, name, extra, packed])
    files.push(file)
    offset += file.length
  }
  const [body, directory] = [Buffer.concat(files), Buffer.concat(entries)]
  return Buffer.concat([
    body,
    directory,
    fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, members.length], [8, members.length]),
    fields([8, directory.length], [8, body.length]),
    fields([4, 0x07064b50], [4, 0], [8, body.length + directory.length], [4, 1]),
    fields([4, 0x06054b50], [4, 0], [4, 0xffffffff], [4, 0xffffffff], [4, 0xffffffff], [2, 0]),
  ])
}
