import { basename } from 'node:path'
import { parse } from 'dotenv'
import {
  findSecrets,
  findSecretsInText,
  isPlaceholderSetting,
  isSecret,
  spellingsOf,
} from '@/lib/domain/secrets'
import { isEnvFile } from '@/lib/system/env-file'

/** Such a file holds placeholders. */
const IS_SAMPLE = /(^|[-_.])(example|sample|template|dist)(\.env)?$/i
const VARIABLES_FILE = /\.(flask)?env$|^\.env[-_]|^\.envrc$|^\.dev\.vars$/i
const SETTING = /(?<![\w.-])([\w.-]+)"?[ \t]*(?:=|:(?!\d+\/))[ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'(.*)'|(\S.*))/g
/** A setting that is commented out is one word, and may still be in use elsewhere. */
const REMARK = /^[ \t]*[#;][ \t]*\S+ .*/gm
/** Files that are made to hold credentials. Each pattern captures a name, and then its value. */
const SETTINGS_FILES: readonly [file: RegExp, setting: RegExp][] = [
  [/^\.(npmrc|yarnrc(\.yml)?|pypirc|my\.cnf|s3cfg|git-credentials)$|^pip\.(conf|ini)$/, SETTING],
  [/^\.?credentials(\.json|\.toml)?$|^secrets\.toml$|\.tfvars$|^id_[a-z\d]+$|\.(pem|key)$/, SETTING],
  [/^[._]netrc$/, /\b(password)\s+(?:"(.*?)"|(\S+))/g],
  [/^\.pgpass$/, /^(?!#)(?:[^:\n]*:){4}()(.+)/gm],
]
/** npm's name for a user and a password in base64. `.pgpass` gives its passwords no name. */
const PASSWORD_NAME = /^(_auth|npmAuthIdent|)$/

function secretsOfSettings(text: string, pattern: RegExp): string[] {
  return [...text.replace(REMARK, '').matchAll(pattern)].flatMap(([written, given = '', ...values]) => {
    const name = PASSWORD_NAME.test(given) ? 'password' : given
    const value = values.find(Boolean)?.trim() ?? ''
    const found = findSecrets(name, value)
    // A short or common value is masked only beside its name, which each of these files spells in its own way.
    const isShort = isSecret(name, value) && found.includes(`${name}=${value}`)
    return isShort ? [...found, ...spellingsOf(written.trim())] : found
  })
}

function secretsOfFile(path: string, bytes: Buffer): string[] {
  const name = basename(path)
  if (IS_SAMPLE.test(name)) return []
  if (isEnvFile(path) || VARIABLES_FILE.test(name)) {
    const secrets = Object.entries(parse(bytes)).flatMap((variable) => findSecrets(...variable))
    return [...secrets, ...secretsOfSettings(bytes.toString(), SETTING)]
  }
  const [, pattern] = SETTINGS_FILES.find(([file]) => file.test(name)) ?? []
  if (!pattern) return []
  const text = bytes.toString()
  return [...secretsOfSettings(text, pattern), ...findSecretsInText(text).flatMap(spellingsOf)]
}

/** The secrets in a `.env` or a file of its kind. Any other file has none that can be told from its data. */
export function findSecretsInFile(path: string, bytes: Buffer): string[] {
  return secretsOfFile(path, bytes).filter((secret) => !isPlaceholderSetting(secret))
}
