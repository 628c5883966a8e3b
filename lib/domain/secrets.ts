// The one rule for what is a secret: in a run, a program's variables, an import and a log.

import { findKeysByShape, isInWords, replaceKeysByShape } from './key-shapes'

/** What stands in a secret's place. */
export const RUN_MASK = '[key removed]'
export const IMPORT_MASK = '[masked on import]'

const SECRET_NAME =
  /(^|[-_.]|api|access|account|private)key$|secret(?!ar)|token$|passw(or)?d|passphrase|credential|authorization|cookie/i
/** A variable's name is terser than a field's, and may go on after the word, as in `HF_TOKEN_READ`. */
const SECRET_VARIABLE =
  /^(?=[A-Z\d_]+$).*(((^|_|API)KEY|TOKEN)[_\d]|(_|DB)(PASS|PWD?)$|_(KEYS|PAT|AUTH|SALT|WEBHOOK(_URL)?)$)/
/** Those with a dot are attributes of spans. */
const DATA_NAME =
  /(answer|question|issue|sort|partition|primary|foreign|cache|idempotency)[-_.]?key$|(s3\.|feature_flag\.|message\.|destination\.routing_)key$|(bos|eos|pad|unk)_token$|page_?token$|token_(count|limit|budget)$|_TO_PASS$/i
/** The value tells where a secret is kept or used, what kind it is, or how long it lasts. */
const DESCRIBING_NAME =
  /[-_](file|path|dir|directory|name|type|domain|host|region|endpoint|email|prefix|backend|model|project|issuer|audience|algorithm|hasher|samesite|length|ttl|max_age|timeout|lifetime|expiry|expiration|expires_in|seconds|minutes)$|(?<!secret|webhook)[-_]ur[il]$/i
/** The value is a list of settings, such as `Server=db;Password=…`. */
const SETTINGS_NAME = /(conn(ection)?[-_]?str(ing)?|dsn|headers)$/i

/** Looser than an issuer's shape, so it counts only for a whole value, or for what is called a key. */
const KEY_FORM =
  /(sk|rk|hf|gh[opsu]|github_pat|glpat|gsk|xai|xox[abp]|tbk)[-_][\w-]{16,}|eyJ[\w-]+\.eyJ[\w-]+\.[\w-]+|AKIA\w{16}|AIza[\w-]{30,}/
const SECRET_VALUE = new RegExp(`^(${KEY_FORM.source}|Bearer \\S+)$|^-----BEGIN [A-Z ]*PRIVATE KEY-----`)
/** Even where it is called a key, this is a name in code, or a model such as `xai-grok-4-fast-reasoning`. */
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

/** Lines of base64, which a tool may have numbered. Code that only quotes the first line has none. */
const PRIVATE_KEY_IN_TEXT =
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)((?:[^"-]{0,24}?[A-Za-z\d+/=]{40,})+(?:[^"-]{0,100}(?=-----END))?)/g
const JWT_IN_TEXT = /eyJ[\w-]{8,1000}\.eyJ[\w-]{8,6000}\.[\w-]{8,2000}/g
const AMAZON_SECRET_IN_TEXT =
  /((?:SECRET_ACCESS_KEY|secret_access_key|ecretAccessKey)[\\"' =:]{1,8})((?![\w/+]{0,33}EXAMPLE)[A-Za-z\d/+]{40})(?![\w/+])/g
const HEADER_IN_TEXT = /\b(?:Bearer|[Aa]uthorization["':\s]{1,6}Basic) ([\w.~+/=-]{16,})/g
/** A ticket, or two words. */
const PROSE = /^[A-Z]{2,10}-\d{1,7}$|^[a-z]+\/[a-z]+\.?$/
const URL_IN_TEXT = /:\/\/[^\s"'`<>\\]{1,2000}/g
/** As `env` prints it. A value with no digit is most often code. */
const VARIABLE_IN_TEXT = /\b([A-Z][A-Z\d_]+)=[ "']?(?=[^\s"']{0,200}\d)([^\s"'$()[\]]{8,})(?![^\s"'])/g
/** As an exception quotes the address or the header of a request, or `env` a variable. Quotes may be escaped. */
const ANNOUNCED_KEY = new RegExp(
  String.raw`((?:[Kk]ey|KEY(?:_ID)?|TOKEN|x-access-token|key provided)\\*["']? ?(?:=>|[=:]) ?\\*["']?|--api[-_]key |[Bb]earer(?: |%20)|(?:header value|key',) b')(${KEY_FORM.source})`,
  'g',
)
/** A name in code has no digit and no such run of letters. Hugging Face's tokens are only letters. */
const RANDOM_PART = /\d|[a-z]{30}/i
/** A tool's arguments are JSON within a text, and its output may be coloured. */
const ESCAPE = /\\[\\nrt"]|\[[\d;]{1,20}m/g

const MIN_KEY_LENGTH = 19
const MIN_DISTINCT_LENGTH = 8
const NUMBER = /^\d{1,11}$/
/** More letters than these are most often several words run together, as in a password. */
const WORD = /^([A-Za-z][a-z]{1,10}|[A-Z]{1,11})$/
const UNPRONOUNCEABLE = /[^aeiouy]{5}/i
const FILE_PATH = /^[.~]*\/.*\.\w+$/
const OBJECT_KEY_NAME = /(S3|OBJECT)_KEY$/i
const SWITCH = /^(true|false|yes|no|on|off|\d{1,3})$/i

function hasSecretName(name: string): boolean {
  return (SECRET_NAME.test(name) || SECRET_VARIABLE.test(name)) && !DATA_NAME.test(name)
}

function hasKeyForm(text: string): boolean {
  if (SCHEME.test(text)) return SECRET_VALUE.test(text) && isDistinct(text.replace(SCHEME, ''))
  if (!SECRET_VALUE.test(text)) return findKeysByShape(text)[0] === text
  return !NAME_LIKE_KEY.test(text) && !isInWords(text)
}

/** False for what ordinary text may hold by chance, such as "test", "postgres" or "12345678". */
function isDistinct(text: string): boolean {
  if (text.length < MIN_DISTINCT_LENGTH || NUMBER.test(text)) return false
  return !WORD.test(text) || UNPRONOUNCEABLE.test(text)
}

/** `S3_KEY` may be an access key, or the path of an object. */
function isPath(name: string, value: string): boolean {
  return FILE_PATH.test(value) || (OBJECT_KEY_NAME.test(name) && value.includes('/') && isInWords(value))
}

/** Where a value is set as a secret, it must also name one: `nobody-gets-in-here` may be a passphrase. */
export function isPlaceholderSetting(value: string): boolean {
  return PLACEHOLDER.test(value) && /key|token|secret|password/i.test(value)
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

/** False for a text, such as a prompt, that only quotes an address with a secret in it, and for `key: "Return"`. */
export function isWholeSecret(name: string, value: string): boolean {
  if (name === 'key' ? isInWords(value) : name === 'token' && !isDistinct(value)) return false
  const isSetting = hasSecretName(name) || SETTINGS_NAME.test(name)
  return (isSetting || hasKeyForm(value) || WHOLE_URL.test(value)) && isSecret(name, value)
}

/** A text that only quotes a secret keeps its other words. */
export function maskSetting(name: string, value: string, mask: string): string {
  return isWholeSecret(name, value) ? mask : maskText(value, credentialsInUrl(value), mask)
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
  const isNamed = hasSecretName(name) && !DESCRIBING_NAME.test(name) && !isPath(name, value)
  if (!(isNamed || hasKeyForm(value)) || SWITCH.test(value)) return within
  const whole = spellingsOf(value.replace(SCHEME, ''))
  // A short or common value is a secret only beside its name, as `env` prints it.
  return [...within, ...(whole.length > 0 ? whole : spellingsOf(`${name}=${value}`))]
}

export function findSecretsInVariables(variables: Record<string, string | undefined>): string[] {
  return Object.entries(variables).flatMap(([name, value = '']) => findSecrets(name, value))
}

/** Replaces the keys that any text gives away: by their shape, or by their form where they are called a key. */
function replaceKeysInText(text: string, replace: (key: string) => string): string {
  if (text.length < MIN_KEY_LENGTH) return text
  const afterWords = (_all: string, words: string, key: string): string => words + replace(key)
  return replaceKeysByShape(text, replace)
    .replace(PRIVATE_KEY_IN_TEXT, afterWords)
    .replace(JWT_IN_TEXT, replace)
    .replace(AMAZON_SECRET_IN_TEXT, afterWords)
    .replace(ANNOUNCED_KEY, (all, words: string, key: string) =>
      RANDOM_PART.test(key) && !NAME_LIKE_KEY.test(key) && !PLACEHOLDER.test(key)
        ? words + replace(key)
        : all,
    )
}

/** For a text that was made elsewhere, with keys that are not known here. */
export function maskKeysInText(text: string, mask: string): string {
  return replaceKeysInText(text, () => mask)
}

/** The secrets that a transcript shows by their shape or place, where nothing is known of the variables that it ran with. */
export function findSecretsInText(escaped: string): string[] {
  const keys: string[] = []
  replaceKeysInText(escaped, (key) => (keys.push(key), key))
  const text = escaped.replace(ESCAPE, ' ')
  return [
    ...keys,
    ...[...text.replaceAll('%20', ' ').matchAll(HEADER_IN_TEXT)].map(([, key = '']) => key),
    ...(text.match(URL_IN_TEXT) ?? []).flatMap(credentialsInUrl),
    ...[...text.matchAll(VARIABLE_IN_TEXT)].flatMap(([, name = '', value = '']) => findSecrets(name, value)),
  ].filter((secret) => !PLACEHOLDER.test(secret) && !PROSE.test(secret))
}

/** Secrets that overlap get one mask: replacing one of them first would leave a part of the other. */
export function maskText(text: string, secrets: Iterable<string>, mask: string): string {
  const held = [...secrets].filter((secret) => secret !== '' && text.includes(secret))
  if (held.length === 0) return text
  const places: [start: number, end: number][] = []
  for (const secret of new Set(held))
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length))
      places.push([at, at + secret.length])
  let masked = ''
  let copied = 0
  for (const [start, end] of places.sort(([a], [b]) => a - b)) {
    if (start >= copied) masked += text.slice(copied, start) + mask
    copied = Math.max(copied, end)
  }
  return masked + text.slice(copied)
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
