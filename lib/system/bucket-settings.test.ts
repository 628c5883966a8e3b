import { expect, test } from 'vitest'
import { readSettings } from './settings'

const KEYS = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret' }

test.each([
  ['s3://runs', {}, 'https://runs.s3.us-east-1.amazonaws.com', ''],
  ['s3://our.runs/a/b/', { AWS_REGION: 'eu-west-1' }, 'https://s3.eu-west-1.amazonaws.com/our.runs', 'a/b/'],
  ['s3://runs/a', { AWS_ENDPOINT_URL: 'http://127.0.0.1:8333/' }, 'http://127.0.0.1:8333/runs', 'a/'],
])('%s is found at its address', (TRIALBOOK_BLOBS, more, url, prefix) => {
  expect(readSettings({ TRIALBOOK_BLOBS, ...KEYS, ...more }).blobs).toMatchObject({ url, prefix })
})

test.each([
  [{ TRIALBOOK_BLOBS: 'gs://runs' }, 'must be a directory, s3://BUCKET'],
  [{ TRIALBOOK_BLOBS: 's3://runs/../other' }, 'must be a directory, s3://BUCKET'],
  [{ AWS_SECRET_ACCESS_KEY: '' }, 'AWS_SECRET_ACCESS_KEY must be set'],
  [{ AWS_ENDPOINT_URL: 'localhost:8333' }, 'AWS_ENDPOINT_URL must be an address'],
])('%o is refused', (wrong, message) => {
  expect(() => readSettings({ TRIALBOOK_BLOBS: 's3://runs', ...KEYS, ...wrong })).toThrow(message)
})
