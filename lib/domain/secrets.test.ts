import { expect, test } from 'vitest'
import {
  findSecrets,
  findSecretsInText,
  isMaskedCopy,
  isSecret,
  maskBytes,
  maskKeysInText,
  maskSetting,
  maskText,
  RUN_MASK,
} from './secrets'

const VALUE = 'made-up-7f3a9c'
const masked = (name, value, text) => maskText(text, findSecrets(name, value), '#')

test.each(
  `STRIPE_SECRET_KEY DB_PASSWORD PGPASSWORD MYSQL_PWD SMTP_PASS AZURE_KEY OPENAI_API_KEY_2 HF_TOKEN_READ GH_PAT
  ENCRYPTION_SALT DB_PW DBPASS OPENAI_API_KEY2 AWS_ACCESS_KEY_ID SLACK_WEBHOOK_URL apiKey privateKey x-api-key client_secret Authorization`.split(
    /\s+/,
  ),
)('%s names a secret', (name) => {
  expect(masked(name, VALUE, `It is ${VALUE}.`)).toBe('It is #.')
})

test.each(
  `PWD OLDPWD MAX_TOKENS TOKENIZERS_PARALLELISM KEYBOARD MONKEY SSH_AUTH_SOCK FAIL_TO_PASS answer_key key_points
  eos_token ANTHROPIC_BASE_URL PARTITION_KEY CACHE_KEY SECRETARY BYPASS`.split(/\s+/),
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
  ['REMOTE', 'https://ghp_madeUp0123456789ab@host/a.git', 'ghp_madeUp0123456789ab@host', '#@host'],
  ['SERVICE_ROLE', 'eyJhbGc.eyJyb2xl.made-up', 'a eyJhbGc.eyJyb2xl.made-up', 'a #'],
  ['SQL_CONNECTION_STRING', `Server=db-server;Password=${VALUE};`, `db-server ${VALUE}`, 'db-server #'],
  ['STORE_CONNECTION_STRING', `AccountName=a;AccountKey=${VALUE}==`, `${VALUE}==`, '#'],
  ['PG_DSN', `host=db password=${VALUE} user=a`, VALUE, '#'],
  ['OTEL_EXPORTER_OTLP_HEADERS', `team=a,Authorization=Bearer%20${VALUE}`, VALUE, '#'],
  ['ANTHROPIC_CUSTOM_HEADERS', `x-team: a\nx-api-key: ${VALUE}`, VALUE, '#'],
  [
    'TOKEN_URL',
    `https://login/token?client_secret=${VALUE}`,
    `https://login/token ${VALUE}`,
    'https://login/token #',
  ],
  ['S3_KEY', 'w7/JkQ2mZp9Lw4Rt8v', 'a w7/JkQ2mZp9Lw4Rt8v', 'a #'],
  ['SECRET_KEY', 'correct/horse', 'a correct/horse', 'a #'],
  ['DB_PASSWORD', 'supersecretkey', 'supersecretkey', '#'],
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
  ['COOKIE_DOMAIN', 'example.com'],
  ['AWS_SECRETS_REGION', 'us-east-1'],
  ['PASSWORD_RESET_URL', 'https://example.com/reset'],
])('%s=%s masks no ordinary text', (name, value) => {
  expect(isSecret(name, value)).toBe(true)
  expect(masked(name, value, `We use ${value} here.`)).toBe(`We use ${value} here.`)
})

test.each([
  ['MODEL', 'xai-grok-4-fast-reasoning'],
  ['PACKAGE', 'sk-learn-extra-tools'],
  ['topic', 'Bearer bonds'],
  ['SKIP_AUTH', 'true'],
  ['FIRST_PASS', '1'],
  ['BCRYPT_SALT', '10'],
  ['FOLDER', 'hf_datasets_cache_folder'],
  ['PG_DSN', 'host=db-server user=reporting-app'],
  ['result', '{"site":"https://shop.example","email":"sales@shop.example"}'],
  ['result', '{"site":"https://shop.example:8443","email":"sales@shop.example"}'],
  ['prompt', 'Reply with token: ticket-4711'],
])('%s=%s only resembles a secret', (name, value) => {
  expect(isSecret(name, value)).toBe(false)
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

const KEY = `ghp_${'a1B2'.repeat(9)}`

test.each([
  [`The key is ${KEY}.`, 'The key is #.'],
  [JSON.stringify({ text: `line\n${KEY}\n` }), String.raw`{"text":"line\n#\n"}`],
  ['t=eyJhbGciOiJIUzI1.eyJzdWIiOiIx.c2lnbmVk;', 't=#;'],
  [`curl -H "Authorization: Bearer ${VALUE}-00"`, 'curl -H "Authorization: Bearer #"'],
  [`psql postgres://app:${VALUE}@db/x`, 'psql postgres://app:#@db/x'],
  [`HOME=/root/user01\nDB_PASSWORD=${VALUE}\nuse ${VALUE}`, 'HOME=/root/user01\nDB_PASSWORD=#\nuse #'],
  [`export HF_TOKEN="${VALUE}"`, 'export HF_TOKEN="#"'],
  [`-----BEGIN PRIVATE KEY-----\n${'MIIE'.repeat(20)}\n-----END`, '-----BEGIN PRIVATE KEY-----#-----END'],
  ['Bearer YOUR_ACCESS_TOKEN_HERE, sk-your-api-key-here or sk-xxxxxxxxxxxxxxxxxxxx', null],
  ['https://example.com/v1?api_key=YOUR_API_KEY or postgres://app:your_password@db', null],
  ['https://example.com/a?key=PROJ-12345&page_token=CiAKGjBpNDd2Nm', null],
  ['PRIMARY_KEY=customer_id_1 MAX_TOKEN_COUNT=100000000 Bearer authentication/authorization', null],
  [`\u001b[1;31m${KEY}\u001b[0m`, '\u001b[1;31m#\u001b[0m'],
  [`auth=Bearer%20${KEY}`, 'auth=Bearer%20#'],
  ['{"Authorization": "Basic YXBwOnM3S3EybVpwOUw="}', '{"Authorization": "Basic #"}'],
  ['sk_learn_pipeline_model = load(hf_tokenizer_llama3_8b)', null],
  ['Bearer correct-horse-battery or key=sk-your-x7Kq2mZp9Lw4Rt8v', 'Bearer # or key=#'],
  ['pip install sk-learn-extra-tools', null],
  ['API_KEY=os.environ["KEY_1"] and API_KEY=$OTHER_KEY_1', null],
  ['pip install scikit-learn for task_000000_6a221365 at https://example.com/a?page=12345678', null],
])('a transcript that says %j is masked', (text, expected) => {
  expect(maskText(text, findSecretsInText(text), '#')).toBe(expected ?? text)
})

test.each([
  ["for url 'https://models.example/v1?key=", "&alt=sse'"],
  ["Illegal header value b'Bearer ", " '"],
  ["Illegal header value b'", "\\n'"],
  ['Received API Key = ', '.'],
  ['OPENAI_API_KEY=', '\n'],
  ['ANTHROPIC_AUTH_TOKEN=', '\n'],
  ['Incorrect API key provided: ', '.'],
  ['serve --api-key ', ' '],
  ["(b'x-api-key', b'", "')"],
  ['auth=Bearer%20', '&'],
  ['AWS_ACCESS_KEY_ID=', '\n'],
  ['{"api_key"=>"', '"}'],
  ['https://x-access-token:', '@git.example'],
  ['{\\"api_key\\": \\"', '\\"}'],
])('a key after %s is masked, and code there is not', (before, after) => {
  const mask = (value) => maskKeysInText(before + value + after, '#')
  expect(mask(`sk-${'made-up-7'.repeat(3)}`)).toBe(`${before}#${after}`)
  expect(mask(`hf_${'aBcDe'.repeat(7)}`)).toBe(`${before}#${after}`)
  for (const value of [
    'sk_from_the_environment',
    'sk_model_v2_predictions',
    `sk-${'x'.repeat(48)}`,
    'xai-grok-4-fast-reasoning',
    'a1'.repeat(16),
  ])
    expect(mask(value)).toBe(before + value + after)
})

const LINE = 'MIIEvQ7x'.repeat(8)
const [BEGIN, END] = ['BEGIN', 'END'].map((word) => `-----${word} RSA PRIVATE KEY-----`)

test.each([
  [`1→${BEGIN}\n  2→${LINE}\n  3→${LINE}\n  4→x9==\n  5→${END}`, `1→${BEGIN}#${END}`],
  [`${BEGIN}\n${LINE}\nThe rest of it was cut off`, `${BEGIN}#\nThe rest of it was cut off`],
  [`if (pem.startsWith('${BEGIN}')) return readTheKeyFrom(pem, { format: 'pem', type: 'pkcs1' })`, null],
  [`aws_secret_access_key = ${'w7/Jk'.repeat(8)}\n`, 'aws_secret_access_key = #\n'],
  ['AWS_SECRET_ACCESS_KEY=wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY', null],
])('an imported %j keeps all but its key', (text, expected) => {
  expect(maskKeysInText(text, '#')).toBe(expected ?? text)
})

test.each([
  [
    'content',
    `Why does postgres://app:${VALUE}@db/x refuse me?`,
    'Why does postgres://app:#@db/x refuse me?',
  ],
  ['key', 'Return', 'Return'],
  ['key', 'gsm8k-test-0001', 'gsm8k-test-0001'],
  ['token', ' the', ' the'],
  ['key', VALUE, '#'],
  ['token', 'correct-horse', '#'],
  ['api_key', 'test', '#'],
])('the field %s: %j is kept as %j', (name, value, expected) => {
  expect(maskSetting(name, value, '#')).toBe(expected)
})
