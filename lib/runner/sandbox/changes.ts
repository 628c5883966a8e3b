import { posix } from 'node:path'
import { isWithin, withAncestors } from '@/lib/system/paths'
import { batchesOf } from '@/lib/values/iterables'
import { type Changes, describeChanges, isGenerated, MAX_DIFFED_FILE_BYTES, MAX_DIFFED_FILES } from './diff'
import { contentOf, findLink, type PlainFile, plainFilesOf } from './file-set'
import type { Sandbox } from './sandbox'
import { quote } from './shell'

export const PROGRAM_FOLDER = '/trialbook-agent'
/** More changes than this outside the working directory are taken for an installation, and only counted. */
const MAX_SHOWN_ELSEWHERE = 20
const PATHS_PER_SCRIPT = 500
/** What the engine, the system and the runner write. */
const NOT_THE_AGENTS =
  /^\/(dev|proc|sys|run|logs|solution|trialbook-agent|var\/(cache|log|run|lib\/(apt|dpkg))|etc\/(hosts|hostname|resolv\.conf|mtab))(\/|$)/

const IS_PLAIN_FILE = '[ -f "$p" ] && [ ! -L "$p" ]'
const IS_FOLDER = '[ -d "$p" ] && [ ! -L "$p" ]'
const IS_LINK = '[ -L "$p" ]'
const PRINT = String.raw`printf '%s\n' "$@"`
const FIND_FILES = 'find "$@" -type f'

/** A file's bytes, or a link's target. */
interface Content {
  bytes?: Buffer
  link?: string
}

/** Gives the lines that a command prints for those of the paths that pass a test. */
async function runOn(sandbox: Sandbox, paths: string[], test: string, command: string): Promise<string[]> {
  const lines: string[] = []
  for (const batch of batchesOf(paths, PATHS_PER_SCRIPT)) {
    const script = `set --; for p in ${batch.map(quote).join(' ')}; do ${test} && set -- "$@" "$p"; done`
    const { stdout } = await sandbox.runScript(`${script}; [ $# = 0 ] || ${command}`)
    lines.push(...stdout.toString().split('\n').filter(Boolean))
  }
  return lines
}

async function digestsOf(sandbox: Sandbox, paths: string[]): Promise<Map<string, string>> {
  const lines = await runOn(sandbox, paths, IS_PLAIN_FILE, 'sha256sum "$@"')
  return new Map(lines.map((line) => [line.slice(line.indexOf(' ') + 2), `sha256:${line.split(' ')[0]}`]))
}

/** No link is followed. */
async function readFiles(sandbox: Sandbox, paths: string[]): Promise<Map<string, Content>> {
  const contents = new Map<string, Content>()
  const links = new Set(await runOn(sandbox, paths, IS_LINK, PRINT))
  for (const path of paths) {
    if (links.has(path)) {
      const [link] = await runOn(sandbox, [path], IS_LINK, 'readlink "$@"')
      contents.set(path, { link })
      continue
    }
    const { stdout, error } = await sandbox.readFile(path, MAX_DIFFED_FILE_BYTES)
    if (error === null) contents.set(path, { bytes: stdout })
  }
  return contents
}

/** Tells what an Agent changed in a container. The engine names the paths, so a large image costs nothing. */
export class ChangeWatch {
  private readonly starting: Map<string, PlainFile>
  /** Of the files that differed from the image's before the Agent began. */
  private digests = new Map<string, string>()

  private constructor(private readonly sandbox: Sandbox) {
    const files = plainFilesOf(sandbox.spec.files).filter(({ path }) => !isGenerated(path))
    this.starting = new Map(files.map((file) => [sandbox.pathOf(file.path), file]))
  }

  static async start(sandbox: Sandbox): Promise<ChangeWatch> {
    const watch = new ChangeWatch(sandbox)
    const changed = [...(await watch.listChanges()).keys()].filter((path) => !watch.starting.has(path))
    watch.digests = await digestsOf(sandbox, changed)
    for (const [path, { digest }] of watch.starting) watch.digests.set(path, digest)
    return watch
  }

  async read(cancel: AbortSignal): Promise<Changes> {
    const { sandbox, digests, starting } = this
    await sandbox.container.settled()
    await sandbox.container.relieve()
    const kinds = await this.listChanges()
    const now = await digestsOf(sandbox, [...digests.keys()])
    const edited = [...digests.keys()].filter((path) => now.get(path) !== digests.get(path))
    const others = [...kinds.keys()].filter((path) => !digests.has(path))
    const written = await runOn(sandbox, others, IS_PLAIN_FILE, PRINT)
    const ofKind = (kind: string): string[] => others.filter((path) => kinds.get(path) === kind)
    // What a link has replaced is gone too.
    const deleted = [...ofKind('D'), ...(await runOn(sandbox, ofKind('C'), IS_LINK, PRINT))]
    // The engine does not say whether a changed file was a folder before, or a changed folder a file.
    // Finding out takes another container, which a folder that held a starting file does not need.
    const known = new Set([...digests.keys()].flatMap(withAncestors))
    const folders = await runOn(
      sandbox,
      ofKind('C').filter((path) => this.isInside(path) && !known.has(path)),
      IS_FOLDER,
      PRINT,
    )
    const rewritten = written.filter((path) => kinds.get(path) === 'C')
    const paths = [...edited, ...written]
    const isOfImage = (path: string): boolean =>
      !starting.has(path) && (digests.has(path) || kinds.get(path) !== 'A')
    if (deleted.length + folders.length === 0 && !this.choose(paths).shown.some(isOfImage))
      return this.describe(paths, async () => new Map())
    return sandbox.withUntouched(cancel, async (untouched) => {
      const gone = [
        ...(await runOn(untouched, deleted, 'true', FIND_FILES)),
        ...(await runOn(untouched, rewritten, IS_FOLDER, FIND_FILES)),
        ...(await runOn(untouched, folders, IS_PLAIN_FILE, PRINT)),
      ]
      const all = [...paths, ...gone.filter((path) => this.isCounted(path))]
      return this.describe(all, (shown) => readFiles(untouched, shown.filter(isOfImage)))
    })
  }

  private isInside(path: string): boolean {
    return path.startsWith(posix.join(this.sandbox.workdir, '/'))
  }

  private nameOf(path: string): string {
    return this.isInside(path) ? posix.relative(this.sandbox.workdir, path) : path
  }

  private isCounted(path: string): boolean {
    const isOwn = !NOT_THE_AGENTS.test(path) || (this.isInside(path) && this.sandbox.workdir !== '/')
    return isOwn && !isGenerated(this.nameOf(path))
  }

  private async listChanges(): Promise<Map<string, string>> {
    const { container, image, workdir } = this.sandbox
    const changes = await container.listChanges()
    // The engine does not look into a volume.
    const volumes = image.volumes.filter((volume) => isWithin(volume, workdir) || isWithin(workdir, volume))
    for (const path of await runOn(this.sandbox, volumes, 'true', FIND_FILES)) changes.set(path, 'A')
    return new Map([...changes].filter(([path]) => this.isCounted(path)))
  }

  private choose(paths: string[]): Record<'shown' | 'rest', string[]> {
    const sorted = [...new Set(paths)].sort()
    const inside = sorted.filter((path) => this.isInside(path))
    const ordered = [...inside, ...sorted.filter((path) => !this.isInside(path))]
    const count = sorted.length - inside.length > MAX_SHOWN_ELSEWHERE ? inside.length : sorted.length
    const shown = ordered.slice(0, Math.min(count, MAX_DIFFED_FILES))
    return { shown, rest: ordered.slice(shown.length) }
  }

  private async describe(
    paths: string[],
    readOriginals: (shown: string[]) => Promise<Map<string, Content>>,
  ): Promise<Changes> {
    const { shown, rest } = this.choose(paths)
    const [originals, results] = await Promise.all([readOriginals(shown), readFiles(this.sandbox, shown)])
    const files = shown.map(async (path) => {
      const file = this.starting.get(path)
      const [name, original] = [this.nameOf(path), originals.get(path)]
      return {
        path: name,
        before: file ? await contentOf(file) : (original?.bytes ?? null),
        after: results.get(path)?.bytes ?? null,
        link: findLink(this.sandbox.spec.files, name) ?? original?.link,
      }
    })
    return describeChanges(
      await Promise.all(files),
      rest.map((path) => this.nameOf(path)),
    )
  }
}
