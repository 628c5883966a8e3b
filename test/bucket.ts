import { randomBytes } from 'node:crypto'
import { AwsClient } from 'aws4fetch'

const serverUrl = process.env.TRIALBOOK_TEST_S3_URL

/** True under scripts/with-s3.sh. */
export const hasS3 = Boolean(serverUrl)

/** Makes a bucket on the throwaway server, and gives the variables that lead to it. */
export async function createTestBucket() {
  const { origin, username: accessKeyId, password: secretAccessKey } = new URL(serverUrl!)
  const name = `test-${randomBytes(6).toString('hex')}`
  const client = new AwsClient({ accessKeyId, secretAccessKey, service: 's3' })
  const reply = await client.fetch(`${origin}/${name}`, { method: 'PUT' })
  if (!reply.ok) throw new Error(`The bucket was not made: ${await reply.text()}`)
  return {
    TRIALBOOK_BLOBS: `s3://${name}/team/blobs`,
    AWS_ENDPOINT_URL: origin,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
  }
}
