import { TrialbookError } from '@/lib/domain/errors'

export interface BucketSettings {
  name: string
  /** Empty, or ends in a slash. */
  prefix: string
  /** The bucket's own address, with no slash at its end. */
  url: string
  signing: { region: string; accessKeyId: string; secretAccessKey: string; sessionToken?: string }
}

type Environment = Record<string, string | undefined>

const BUCKET_ADDRESS = /^s3:\/\/([\w.-]+)((?:\/[\w-][\w.-]*)*)\/?$/

function urlOf(name: string, region: string, environment: Environment): string {
  const endpoint = environment.AWS_ENDPOINT_URL_S3 || environment.AWS_ENDPOINT_URL
  if (!endpoint) {
    const host = `s3.${region}.amazonaws.com`
    // Amazon's certificate does not cover a name with dots in it.
    return name.includes('.') ? `https://${host}/${name}` : `https://${name}.${host}`
  }
  if (/^https?:\/\/[^@?#]+$/.test(endpoint) && URL.canParse(endpoint))
    return `${endpoint.replace(/\/+$/, '')}/${name}`
  throw new TrialbookError('usage', 'AWS_ENDPOINT_URL must be an address such as https://s3.example.com.')
}

/** `address` is the value of TRIALBOOK_BLOBS. */
export function readBucketSettings(address: string, environment: Environment): BucketSettings {
  const [, name, path] = BUCKET_ADDRESS.exec(address) ?? []
  if (!name) {
    throw new TrialbookError(
      'usage',
      'TRIALBOOK_BLOBS must be a directory, s3://BUCKET or s3://BUCKET/PREFIX, with only letters, digits, ".", "_" and "-" in the names.',
    )
  }
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = environment
  if (!accessKeyId || !secretAccessKey) {
    throw new TrialbookError(
      'usage',
      'TRIALBOOK_BLOBS names a bucket, so AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY must be set.',
    )
  }
  const region = environment.AWS_REGION || environment.AWS_DEFAULT_REGION || 'us-east-1'
  return {
    name,
    prefix: path ? `${path.slice(1)}/` : '',
    url: urlOf(name, region, environment),
    signing: {
      region,
      accessKeyId,
      secretAccessKey,
      sessionToken: environment.AWS_SESSION_TOKEN || undefined,
    },
  }
}
