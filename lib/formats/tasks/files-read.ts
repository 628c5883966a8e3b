import { type ContentPart, mapParts } from '@/lib/domain/trial/content-parts'
import { digestOfBytes, digestOfValue } from '@/lib/values/hash'

interface Reading {
  bytes: Buffer
  /** The modules that read the file. */
  readers: Set<string>
  /** The Tasks that came of these bytes: a list for each time that they were read. */
  results: unknown[][]
  /** Of an image or a PDF. All Tasks that name the file share it. */
  part?: ContentPart
}

const readings = new Map<string, Reading>()
const digestsOfParts = new WeakMap<object, string>()
let inputFileBytes = 0

/** Only running an eval shows which Task files it reads, and its pins and its snapshot need to know. */
export function noteTaskFile(path: string, bytes: Buffer, reader: string, tasks: unknown[]): void {
  const earlier = readings.get(path)
  const results = earlier?.bytes.equals(bytes) ? earlier.results : []
  readings.set(path, { bytes, readers: new Set(earlier?.readers).add(reader), results: [...results, tasks] })
}

/** The size of all the other images and PDFs that were read. */
export function inputFileBytesBeside(path: string): number {
  return inputFileBytes - (readings.get(path)?.bytes.length ?? 0)
}

/** Likewise for an image or a PDF. Gives its part, which is made only when the bytes are new. */
export function noteInputFile(
  path: string,
  bytes: Buffer,
  reader: string | null,
  toPart: () => ContentPart,
): ContentPart {
  const earlier = readings.get(path)
  const readers = new Set([...(earlier?.readers ?? []), ...(reader ? [reader] : [])])
  const part = (earlier?.bytes.equals(bytes) && earlier.part) || toPart()
  if (part !== earlier?.part) digestsOfParts.set(part, digestOfBytes(bytes))
  inputFileBytes = inputFileBytesBeside(path) + bytes.length
  readings.set(path, { bytes, readers, results: [[part]], part })
  return part
}

export function taskFilesReadBy(module: string): string[] {
  return [...readings].flatMap(([path, { readers }]) => (readers.has(module) ? [path] : []))
}

/** Its digest is of the Tasks rather than the bytes, so that saving the file another way changes no pin. */
export function taskFileAt(path: string): { bytes: Buffer; digest: string } | null {
  const reading = readings.get(path)
  if (!reading) return null
  // With their files written out, the Tasks could pass the length that a string may have.
  const results = mapParts(reading.results, (part) => digestsOfParts.get(part))
  return { bytes: reading.bytes, digest: digestOfValue([...new Set(results.map(digestOfValue))]) }
}
