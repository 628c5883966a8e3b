import { digestOfValue } from '@/lib/values/hash'

interface Reading {
  bytes: Buffer
  /** The modules that read the file. */
  readers: Set<string>
  /** The Tasks that came of these bytes: a list for each time that they were read. */
  results: unknown[][]
}

const readings = new Map<string, Reading>()

/** Only running an eval shows which Task files it reads, and its pins and its snapshot need to know. */
export function noteTaskFile(path: string, bytes: Buffer, reader: string, tasks: unknown[]): void {
  const earlier = readings.get(path)
  const results = earlier?.bytes.equals(bytes) ? earlier.results : []
  readings.set(path, { bytes, readers: new Set(earlier?.readers).add(reader), results: [...results, tasks] })
}

export function taskFilesReadBy(module: string): string[] {
  return [...readings].flatMap(([path, { readers }]) => (readers.has(module) ? [path] : []))
}

/** Its digest is of the Tasks rather than the bytes, so that saving the file another way changes no pin. */
export function taskFileAt(path: string): { bytes: Buffer; digest: string } | null {
  const reading = readings.get(path)
  if (!reading) return null
  return { bytes: reading.bytes, digest: digestOfValue([...new Set(reading.results.map(digestOfValue))]) }
}
