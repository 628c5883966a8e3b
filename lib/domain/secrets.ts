// The one rule for what is a secret: in a run, a program's variables, an import and a log.

/** What stands in a secret's place. */
export const RUN_MASK = '[key removed]'
export const IMPORT_MASK = '[masked on import]'

const SECRET_NAME =
  /(^|[-_.]|api|access|account|private)key$|secret(?!ar)|token$|passw(or)?d|passphrase|credential|authorization|cookie/i
/** A variable's name is terser than a field's, and may go on after the word, as in `HF_TOKEN_READ`. */
const SECRET_VARIABLE =
  /^(?=[A-Z\d_]+$).*(((^|_|API)KEY|TOKEN)[_\d]|(_|DB)(PASS|PWD?)$|_(KEYS|PAT|AUTH|WEBHOOK(_URL)?)$)/
/** Those with a dot are attributes of spans. */
const DATA_NAME =
  /(answer|question|issue|sort|partition|primary|foreign|cache|idempotency)[-_.]?key$|(s3\.|feature_flag\.|message\.|destination\.routing_)key$|(bos|eos|pad|unk)_token$|page_?token$|token_(count|limit|budget)$|_TO_PASS$/i
/** The value tells where a secret is kept or used, or what kind it is. */
const DESCRIBING_NAME =
  /[-_](file|path|dir|directory|name|type|domain|host|region|endpoint|email|prefix|backend|model)$|(?<!secret|webhook)[-_]ur[il]$/i
/** The value is a list of settings, such as `Server=db;Password=…`. */
const SETTINGS_NAME = /(conn(ection)?[-_]?str(ing)?|dsn|headers)$/i

const KEY_FORM =
  /(sk|rk|hf|gh[opsu]|github_pat|glpat|gsk|xai|xox[abp]|tbk)[-_][\w-]{16,}|eyJ[\w-]+\.eyJ[\w-]+\.[\w-]+|AKIA\w{16}|AIza[\w-]{30,}/
const SECRET_VALUE = new RegExp(`^(${KEY_FORM.source}|Bearer \\S+)$|^-----BEGIN [A-Z ]*PRIVATE KEY-----`)
/** It begins as a key does, but is in words, as the model `xai-grok-4-fast-reasoning` is. */
const NAME_LIKE_KEY = /^(rk|hf|xai|sk(?=_))([-_][a-z\d]{1,14})+$/
/** Words that tell a reader where to put a key, such as `YOUR_TOKEN_HERE` or `sk-xxxxxxxx`. */
const PLACEHOLDER =
  /^(?=[a-z]{1,14}([-_][a-z]{1,14})+\.?$)(.*[-_])?(your[-_]|here\.?$)|^([a-z]+[-_])*x{8,}\.?$/i
const URL_USER = /:\/\/([^/\s:@]+)[:@]/g
/** In JSON, a quote ends the host or the port, and a later field's e-mail address is no part of the URL. */
const URL_LOGIN = /:\/\/([^/\s:"]*:(?!\d+\\*")([^/\s]+)@[^/\s:]*)/g
const WHOLE_URL = /^[\w+.:-]+:\/\/\S+$/
const URL_PARAMETER = /[?&]([\w.-]+)=([^&#\s]+)/g
const SETTING = /(?:^|[\s;,])([\w.-]+)[=:] ?(?:(?:Bearer|Basic)(?: |%20))?([^\s;,]+)/g
const VARIABLE_REFERENCE = /^\$\{?\w+\}?$/
const SCHEME = /^(Bearer|Basic) /

const PRIVATE_KEY_IN_TEXT = /-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]{40,})/g
const HEADER_IN_TEXT = /\b(?:Bearer|[Aa]uthorization["':\s]{1,6}Basic) ([\w.~+/=-]{16,})/g
/** A ticket, or two words. */
const PROSE = /^[A-Z]{2,10}-\d{1,7}$|^[a-z]+\/[a-z]+\.?$/
const URL_IN_TEXT = /:\/\/[^\s"'`<>\\]{1,2000}/g
/** As `env` prints it. A value with no digit is most often code. */
const VARIABLE_IN_TEXT = /\b([A-Z][A-Z\d_]+)=[ "']?(?=[^\s"']{0,200}\d)([^\s"'$()[\]]{8,})(?![^\s"'])/g
/** Most texts hold no such word, and need not be taken apart. */
const KEY_IN_TEXT = new RegExp(`(?<![\\w-])(${KEY_FORM.source})`)
/** As an exception quotes the address or the header of a request, or `env` a variable. Quotes may be escaped. */
const ANNOUNCED_KEY = new RegExp(
  String.raw`((?:[Kk]ey|KEY(?:_ID)?|TOKEN|x-access-token|key provided)\\*["']? ?(?:=>|[=:]) ?\\*["']?|--api[-_]key |[Bb]earer(?: |%20)|(?:header value|key',) b')(${KEY_FORM.source})`,
  'g',
)
/** A name in code has no digit and no such run of letters. Hugging Face's tokens are only letters. */
const RANDOM_PART = /\d|[a-z]{30}/i
const LONG_WORD = /[\w-][\w.-]{14,}[\w-]/g
/** A tool's arguments are JSON within a text, and its output may be coloured. */
const ESCAPE = /\\[\\nrt"]|\[[\d;]{1,20}m/g

const MIN_DISTINCT_LENGTH = 8
const NUMBER = /^\d{1,11}$/
/** More letters than these are most often several words run together, as in a password. */
const WORD = /^([A-Za-z][a-z]{1,10}|[A-Z]{1,11})$/
const UNPRONOUNCEABLE = /[^aeiouy]{5}/i
const FILE_PATH = /^[.~]*\/.*\.\w+$/
const SWITCH = /^(true|false|yes|no|on|off|\d{1,3})$/i

function hasSecretName(name: string): boolean {
  return (SECRET_NAME.test(name) || SECRET_VARIABLE.test(name)) && !DATA_NAME.test(name)
}

function hasKeyForm(text: string): boolean {
  return SECRET_VALUE.test(text) && !NAME_LIKE_KEY.test(text)
}

/** False for what ordinary text may hold by chance, such as "test", "postgres" or "12345678". */
function isDistinct(text: string): boolean {
  if (text.length < MIN_DISTINCT_LENGTH || NUMBER.test(text)) return false
  return !WORD.test(text) || UNPRONOUNCEABLE.test(text)
}

/** `pattern` captures a name and its value. */
function namedSecretsIn(value: string, pattern: RegExp): string[] {
  return [...value.matchAll(pattern)].flatMap(([, name = '', text = '']) =>
    hasSecretName(name) && isDistinct(text) && !VARIABLE_REFERENCE.test(text) ? [text] : [],
  )
}

/** A password that is not distinct is known by the user and the host around it. */
function credentialsInUrl(value: string): string[] {
  if (!value.includes('://')) return []
  const logins = [...value.matchAll(URL_LOGIN)].flatMap(([, login = '', password = '']) => {
    if (VARIABLE_REFERENCE.test(password)) return []
    const decoded = new URLSearchParams(`=${password.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? ''
    return isDistinct(password) ? [password, decoded] : [login]
  })
  const users = [...value.matchAll(URL_USER)].map(([, user = '']) => user).filter(hasKeyForm)
  return [...logins, ...users, ...(/\s/.test(value) ? [] : namedSecretsIn(value, URL_PARAMETER))]
}

function secretsWithin(name: string, value: string): string[] {
  return [...credentialsInUrl(value), ...(SETTINGS_NAME.test(name) ? namedSecretsIn(value, SETTING) : [])]
}

/** Whether a variable or a setting is, or holds, a secret. */
export function isSecret(name: string, value: string): boolean {
  if (value === '' || VARIABLE_REFERENCE.test(value)) return false
  // A program must not lose `SKIP_AUTH=true`.
  if (SWITCH.test(value)) return SECRET_NAME.test(name) && hasSecretName(name)
  return hasSecretName(name) || hasKeyForm(value) || secretsWithin(name, value).length > 0
}

/** False for a text, such as a prompt, that only quotes an address with a secret in it. */
export function isWholeSecret(name: string, value: string): boolean {
  const isSetting = hasSecretName(name) || SETTINGS_NAME.test(name)
  return (isSetting || hasKeyForm(value) || WHOLE_URL.test(value)) && isSecret(name, value)
}

/** The texts to look for, to find this key: as it is, and as JSON and URLs write it. None unless it is distinct. */
export function spellingsOf(key: string): string[] {
  if (!isDistinct(key)) return []
  const inUrl = encodeURIComponent(key.replace(/\p{Surrogate}/gu, ''))
  return [...new Set([key, JSON.stringify(key).slice(1, -1), inUrl])]
}

/** The texts that would reveal a variable's or a setting's secret, wherever they appear. */
export function findSecrets(name: string, untrimmed: string): string[] {
  const value = untrimmed.trim()
  if (!isSecret(name, value)) return []
  const within = secretsWithin(name, value).flatMap(spellingsOf)
  const isNamed = hasSecretName(name) && !DESCRIBING_NAME.test(name) && !FILE_PATH.test(value)
  if (!(isNamed || hasKeyForm(value)) || SWITCH.test(value)) return within
  const whole = spellingsOf(value.replace(SCHEME, ''))
  // A short or common value is a secret only beside its name, as `env` prints it.
  return [...within, ...(whole.length > 0 ? whole : spellingsOf(`${name}=${value}`))]
}

export function findSecretsInVariables(variables: Record<string, string | undefined>): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) => findSecrets(name, value))
}

/** The secrets that a transcript shows by their form or place, where nothing is known of the variables that it ran with. */
export function findSecretsInText(escaped: string): string[] {
  const text = escaped.replace(ESCAPE, ' ')
  const spaced = text.replaceAll('%20', ' ')
  const words = ((KEY_IN_TEXT.test(spaced) && spaced.match(LONG_WORD)) || []).flatMap((word) => [
    word,
    ...word.split('.'),
  ])
  return [
    ...words.filter(hasKeyForm),
    ...[...escaped.matchAll(PRIVATE_KEY_IN_TEXT), ...spaced.matchAll(HEADER_IN_TEXT)].map(
      ([, key = '']) => key,
    ),
    ...(text.match(URL_IN_TEXT) ?? []).flatMap(credentialsInUrl),
    ...[...text.matchAll(VARIABLE_IN_TEXT)].flatMap(([, name = '', value = '']) => findSecrets(name, value)),
  ].filter((secret) => !PLACEHOLDER.test(secret) && !PROSE.test(secret))
}

/** Masks what has a key's form and is called a key too, which a Task's data hardly is. */
export function maskAnnouncedKeys(text: string, mask: string): string {
  return text.replace(ANNOUNCED_KEY, (all, words: string, key: string) =>
    hasKeyForm(key) && RANDOM_PART.test(key) && !PLACEHOLDER.test(key) ? words + mask : all,
  )
}

/** The longest goes first, since one secret may hold another. */
export function maskText(text: string, secrets: Iterable<string>, mask: string): string {
  return [...secrets]
    .filter((secret) => text.includes(secret))
    .sort((a, b) => b.length - a.length)
    .reduce((left, secret) => left.replaceAll(secret, mask), text)
}

/** Latin-1 gives every byte back as it was, so the file need not be text. */
export function maskBytes(bytes: Uint8Array, secrets: Iterable<string>, mask: string): Buffer {
  const spelt = [...secrets].map((secret) => Buffer.from(secret).toString('latin1'))
  return Buffer.from(maskText(Buffer.from(bytes).toString('latin1'), spelt, mask), 'latin1')
}

export function holdsMask(text: string): boolean {
  return text.includes(RUN_MASK) || text.includes(IMPORT_MASK)
}

/** Whether masking some secrets in `bytes` can have given `masked`. The secrets need not be known. */
export function isMaskedCopy(masked: Buffer, bytes: Buffer): boolean {
  const [first = '', ...rest] = masked.toString('latin1').split(RUN_MASK)
  const last = rest.pop()
  if (last === undefined) return masked.equals(bytes)
  const text = bytes.toString('latin1')
  if (!text.startsWith(first) || !text.endsWith(last)) return false
  let end = first.length
  for (const piece of rest) {
    const start = text.indexOf(piece, end + 1)
    if (start < 0) return false
    end = start + piece.length
  }
  return end < text.length - last.length
}
