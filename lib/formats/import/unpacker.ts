import { mkdir, writeFile } from 'node:fs/promises'
import { basename, dirname, join, sep } from 'node:path'
import { messageOf } from '@/lib/domain/errors'
import { createScratch, removeScratch } from '@/lib/system/scratch'
import { formatCount } from '@/lib/values/format'
import { formatSizeLimit, invalidAt } from '../files/parse'
import { openZip, ZIP_LIMITS, type ZipLimits } from '../files/zip'
import { findRuns, NoRunError } from '../find-runs'
import { isUnreadable, type RunReader, type Warn } from './import-format'

/** For all the zips of one import together, since they fill the disk together. */
const UNPACKING_LIMITS: ZipLimits = { ...ZIP_LIMITS, totalBytes: 20_000_000_000 }
const MAX_ZIP_NESTING = 2
const MAX_MEMBER_DEPTH = 64

/** Searches zips as folders, by unpacking them into a temporary one. Only plain files are made there, never links. */
export class Unpacker {
  private scratch: string | null = null
  /** Each zip's path, by the folder that it was unpacked to. */
  private readonly zips = new Map<string, string>()
  private entries = 0
  private bytes = 0

  constructor(
    private readonly home: string,
    private readonly limits = UNPACKING_LIMITS,
  ) {}

  /** As `findRuns`, and within zips too. A zip that cannot be read is a warning beside other runs. */
  async findRuns(path: string, warn: Warn, nesting = 0): Promise<RunReader[]> {
    const zips: string[] = []
    const runs = findRuns(path, warn, (zip) => zips.push(zip))
    const failures: unknown[] = []
    for (const zip of zips) {
      try {
        if (nesting === MAX_ZIP_NESTING)
          throw invalidAt(zip, `zips are nested past the limit of ${MAX_ZIP_NESTING}.`)
        runs.push(...(await this.findRuns(await this.unpack(zip), warn, nesting + 1)))
      } catch (error) {
        if (!isUnreadable(error)) throw error
        failures.push(error)
      }
    }
    if (runs.length === 0) throw failures[0]
    for (const failure of failures) warn(failure instanceof NoRunError ? failure.summary : messageOf(failure))
    return runs
  }

  /** Puts each zip and its member in the place of a temporary path. */
  describe(message: string): string {
    return [...this.zips].reduceRight(
      (text, [folder, zip]) =>
        text
          .split(folder + sep)
          .join(`${zip}, member `)
          .split(folder)
          .join(zip),
      message,
    )
  }

  remove(): void {
    if (this.scratch !== null) removeScratch(this.scratch)
  }

  private async unpack(file: string): Promise<string> {
    const zip = await openZip(file, file, this.limits)
    this.scratch ??= createScratch(this.home)
    // A run at the top of the zip is named for its folder.
    const folder = join(this.scratch, String(this.zips.size), basename(file).replace(/(?<=[^.])\.zip$/i, ''))
    this.zips.set(folder, file)
    await mkdir(folder, { recursive: true })
    for (const name of zip.names) {
      if (name.includes('\0') || name.split('/').length > MAX_MEMBER_DEPTH) {
        throw invalidAt(zip.placeOf(name), `a name must be text of at most ${MAX_MEMBER_DEPTH} levels.`)
      }
      const bytes = zip.read(name)
      this.spend(file, bytes.length)
      await mkdir(dirname(join(folder, name)), { recursive: true })
      await writeFile(join(folder, name), bytes)
    }
    return folder
  }

  private spend(file: string, bytes: number): void {
    const { entries, totalBytes } = this.limits
    this.entries += 1
    this.bytes += bytes
    if (this.entries <= entries && this.bytes <= totalBytes) return
    const limits = `${formatCount(entries)} files or ${formatSizeLimit(totalBytes)}`
    throw invalidAt(file, `the zips of this import unpack to over the limit of ${limits}.`)
  }
}
