import { expect, test } from 'vitest'
import { findSecrets, isMaskedCopy, isSecret, maskBytes, maskText, RUN_MASK } from './secrets'

const VALUE = 'made-up-7f3a9c'
const masked = (name, value, text) => maskText(text, findSecrets(name, value), '#')

test.each(
  `STRIPE_SECRET_KEY DB_PASSWORD PGPASSWORD MYSQL_PWD SMTP_PASS AZURE_KEY OPENAI_API_KEY_2 HF_TOKEN_READ GH_PAT
  AWS_ACCESS_KEY_ID SLACK_WEBHOOK_URL apiKey privateKey x-api-key client_secret Authorization`.split(/\s+/),
)('%s names a secret', (name) => {
  expect(masked(name, VALUE, `It is ${VALUE}.`)).toBe('It is #.')
})

test.each(
  `PWD OLDPWD MAX_TOKENS TOKENIZERS_PARALLELISM KEYBOARD MONKEY SSH_AUTH_SOCK FAIL_TO_PASS answer_key key_points
  eos_token ANTHROPIC_BASE_URL`.split(/\s+/),
)('%s names none', (name) => {
  expect(isSecret(name, VALUE)).toBe(false)
})

test.each([
  ['ANY', 'sk-made-up-0123456789', 'a sk-made-up-0123456789', 'a #'],
  ['ANY', `Bearer ${VALUE}`, VALUE, '#'],
  [
    'CACHE_URL',
    'redis://:made%40up-7f@cache:1',
    'made@up-7f redis://:made%40up-7f@cache:1',
    '# redis://:#@cache:1',
  ],
  ['DATABASE_URL', 'postgres://app:postgres@db/x', 'postgres://app:postgres@db/x', 'postgres://#/x'],
  ['GATEWAY', `http://gateway/v1?api-key=${VALUE}`, `http://gateway/v1 ${VALUE}`, 'http://gateway/v1 #'],
  ['DB_PASSWORD', 'a"b\\c d/e!', String.raw`a"b\c d/e! a\"b\\c d/e! a%22b%5Cc%20d%2Fe!`, '# # #'],
  ['DB_PASSWORD', 'xkqjzmwpvb', 'xkqjzmwpvb', '#'],
  ['DB_PASSWORD', 'test', 'a test with DB_PASSWORD=test', 'a test with #'],
])('%s=%s is found in other text', (name, value, text, expected) => {
  expect(masked(name, value, text)).toBe(expected)
})

test.each([
  ...['1', 'true', 'test', 'postgres', 'password', 'Production', 'EXAMPLES', '12345678'].map((value) => [
    'DB_PASSWORD',
    value,
  ]),
  ['GOOGLE_APPLICATION_CREDENTIALS', '/srv/app/account.json'],
  ['PASSWORD_STORE_DIR', '/srv/app/store'],
])('%s=%s masks no ordinary text', (name, value) => {
  expect(isSecret(name, value)).toBe(true)
  expect(masked(name, value, `We use ${value} here.`)).toBe(`We use ${value} here.`)
})

test('a secret that holds another is masked whole, and one beyond ASCII is found in bytes', () => {
  expect(maskText(`${VALUE}-more`, [VALUE, `${VALUE}-more`], '#')).toBe('#')
  const bytes = Buffer.concat([Buffer.from([0xff]), Buffer.from('größe-7f3a')])
  expect([...maskBytes(bytes, ['größe-7f3a'], '#')]).toEqual([0xff, 0x23])
})

test.each([
  ['a=one; b=two;', true],
  ['a=one; c=two;', false],
  ['a=one; b=two; more', false],
  ['a=one; b=;', false],
])('%s fits its masked copy: %s', (text, fits) => {
  expect(isMaskedCopy(Buffer.from(`a=${RUN_MASK}; b=${RUN_MASK};`), Buffer.from(text))).toBe(fits)
})
