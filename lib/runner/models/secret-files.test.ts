import { expect, test } from 'vitest'
import { maskText } from '@/lib/domain/secrets'
import { findSecretsInFile } from './secret-files'

const VALUE = 'made-up-7f3a9c'
const secretsIn = (name, text) => findSecretsInFile(`/task/${name}`, Buffer.from(text))

test.each([
  ['.env', 'DB_PASSWORD="#"'],
  ['prod.env', 'HOST=db-server-1\r\nDB_PASSWORD=#\r\n'],
  ['.env-local', 'DB_PASSWORD=#'],
  ['.envrc', 'export DB_PASSWORD=#'],
  ['.npmrc', 'registry=https://npm.example/\n//npm.example:8443/:_authToken=#\nalways-auth=true'],
  ['.npmrc', '_auth="#"'],
  ['.yarnrc.yml', 'npmAuthToken: #'],
  ['.pypirc', '[pypi]\nusername = __token__\npassword = #'],
  ['.netrc', 'machine git.example login builder-1 password #'],
  ['.git-credentials', 'https://builder:#@git.example'],
  ['pip.conf', 'index-url = https://builder:#@pip.example/simple'],
  ['.pgpass', 'db-server:5432:*:builder:#'],
  ['credentials', '[default]\naws_secret_access_key = #\nregion = us-east-1'],
  ['credentials.json', '{"token_uri":"https://login.example/token","client_secret":"#"}'],
])('%s gives away its secret and nothing else: %j', (name, masked) => {
  const text = masked.replace('#', VALUE)
  expect(maskText(`${text} ${VALUE}`, secretsIn(name, text), '#')).toBe(`${masked} #`)
})

test.each([
  ['prod.env', 'DB_PASSWORD="test"'],
  ['.pypirc', 'password = test'],
  ['.netrc', 'password test'],
])('a short password in %s is masked only beside its name', (name, text) => {
  expect(maskText(`${text} for a test`, secretsIn(name, text), '#')).toBe('# for a test')
})

test('a passphrase that only ends as a placeholder does is a secret', () => {
  expect(secretsIn('prod.env', 'DB_PASSWORD=nobody-gets-in-here')).toContain('nobody-gets-in-here')
})

test('a password is masked whole, though dotenv reads only up to its #', () => {
  const text = 'DB_PASSWORD=Xk3#9fLq2mZ\nPORT=5432'
  expect(maskText(text, secretsIn('prod.env', text), '*')).toBe('*\nPORT=5432')
})

test.each([
  ['prod.env', 'AUTH_TOKEN_TTL=3600\nJWT_TOKEN_ISSUER=acme-billing\nSESSION_COOKIE_SAMESITE=Lax'],
  ['prod.env', 'S3_KEY=uploads/report\nOBJECT_KEY=exports/2026/sales.csv'],
  ['prod.env', 'API_KEY=your-api-key-here\nGH_TOKEN="PASTE_TOKEN_HERE"'],
  ['.npmrc', '//npm.example/:_authToken=YOUR_TOKEN'],
  ['example.env', `DB_PASSWORD=${VALUE}`],
  ['.env.example', `DB_PASSWORD=${VALUE}`],
  ['.env', '# The API key: ask the platform team'],
  ['.npmrc', '//npm.example/:_authToken=${NPM_TOKEN}'],
  ['notes.txt', `password: ${VALUE}`],
])('%s holds none: %j', (name, text) => {
  expect(secretsIn(name, text)).toEqual([])
})
