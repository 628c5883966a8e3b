/** By highlight.js's name for it, a language's other names and its files' endings. */
const LANGUAGES = {
  bash: 'sh shell zsh',
  c: 'h',
  cpp: 'cc cxx hpp c++',
  csharp: 'cs',
  css: '',
  diff: 'patch',
  go: 'golang',
  ini: 'toml cfg',
  java: '',
  javascript: 'js jsx mjs cjs node',
  json: 'jsonl ipynb',
  kotlin: 'kt',
  lua: '',
  makefile: 'mk',
  markdown: 'md',
  perl: 'pl',
  php: '',
  python: 'py pyi python3 ipython',
  r: 'rscript',
  ruby: 'rb',
  rust: 'rs',
  scss: '',
  sql: 'psql sqlite3',
  swift: '',
  typescript: 'ts tsx mts',
  xml: 'html svg',
  yaml: 'yml',
}

const BY_NAME = new Map(
  Object.entries(LANGUAGES).flatMap(([language, others]) =>
    [language, ...others.split(' ').filter(Boolean)].map((name) => [name, language] as const),
  ),
)

export function languageNamed(name: string): string | null {
  return BY_NAME.get(name.toLowerCase()) ?? null
}

export function fileNameOf(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path
}

export function languageOfPath(path: string): string | null {
  const name = fileNameOf(path)
  return name.includes('.') || /^makefile$/i.test(name) ? languageNamed(name.split('.').at(-1) ?? '') : null
}

export interface Passage {
  text: string
  language: string | null
}

/** A longer line is taken for no opening of a here-document, which keeps the search quick. */
const MAX_OPENING_LENGTH = 500
const HERE_DOCUMENT = /(?<!<)<<-? ?(['"]?)([A-Za-z_]\w*)\1/
const WRITTEN_FILE = /(?:(?<![\d&>])>>?|\btee(?: -a)? ) ?['"]?([^\s'"<>|;&]+)/

/** The file that a line such as `cat > a.py <<EOF` writes. */
export function fileWrittenBy(line: string): string | null {
  if (line.length > MAX_OPENING_LENGTH || !HERE_DOCUMENT.test(line) || !/\b(cat|tee)\b/.test(line))
    return null
  return WRITTEN_FILE.exec(line)?.[1] ?? null
}

/** The file that a lone command such as `head -20 a.py` prints. */
export function fileShownBy(command: string): string | null {
  const [first = '', ...piped] = command.slice(0, MAX_OPENING_LENGTH).trim().split('|')
  const printsLines = [first, ...piped].every((part) => /^ ?(cat|head|tail|nl|sed -n) [^\n;&<>]*$/.test(part))
  const files = first.split(' ').filter((word) => languageOfPath(word) !== null)
  return printsLines && files.length === 1 ? (files[0] ?? null) : null
}

function languageFedBy(line: string): string | null {
  const file = fileWrittenBy(line)
  if (file !== null) return languageOfPath(file)
  const program =
    line
      .split('<<')[0]
      ?.split(/&&|[;|]/)
      .at(-1) ?? ''
  return (
    program
      .split(/[\s/_]+/)
      .map(languageNamed)
      .find(Boolean) ?? null
  )
}

/** A shell command, with each here-document in the language of the file or the program that it goes to. */
export function passagesOfCommand(command: string): Passage[] {
  const passages: Passage[] = []
  let closing: string | undefined
  let current: Passage | null = null
  for (const line of command.split(/(?<=\n)/)) {
    if (line.trim() === closing) [closing, current] = [undefined, null]
    if (!current) passages.push((current = { text: '', language: 'bash' }))
    current.text += line
    if (closing !== undefined || line.length > MAX_OPENING_LENGTH) continue
    closing = HERE_DOCUMENT.exec(line)?.[2]
    if (closing !== undefined) passages.push((current = { text: '', language: languageFedBy(line) }))
  }
  return passages.filter(({ text }) => text !== '')
}
