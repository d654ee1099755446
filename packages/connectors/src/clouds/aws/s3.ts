import { z } from 'zod';
import { ServiceError } from '../../http/index.ts';
import { type Aws, type AwsSurvey, each, get, HOME_REGION, regionName } from './calls.ts';

/** The older regions have a hyphen in their website endpoints, where the others have a dot. */
const HYPHENATED = /^(us-east-1|us-west-[12]|ap-southeast-[12]|ap-northeast-1|eu-west-1|sa-east-1)$/;
const EVERYONE = /\/global\/(AllUsers|AuthenticatedUsers)$/;

const text = z.string().optional();

const bucket = z.object({ Name: z.string().regex(/^\w[\w.-]*$/), BucketRegion: regionName.default(HOME_REGION) });
type Bucket = z.output<typeof bucket>;

const buckets = z.object({ Buckets: each('Bucket', bucket), ContinuationToken: text });

const SETTINGS = {
  PolicyStatus: {
    parameter: 'policyStatus',
    root: 'PolicyStatus',
    isOpen: z.object({ IsPublic: text }).transform(({ IsPublic }) => IsPublic?.toLowerCase() === 'true'),
  },
  Acl: {
    parameter: 'acl',
    root: 'AccessControlPolicy',
    isOpen: z
      .object({ AccessControlList: each('Grant', z.object({ Grantee: z.object({ URI: text }) })) })
      .transform(({ AccessControlList }) => AccessControlList.some(({ Grantee }) => EVERYONE.test(Grantee.URI ?? ''))),
  },
  Website: { parameter: 'website', root: 'WebsiteConfiguration', isOpen: z.object({}).transform(() => true) },
};
type Setting = keyof typeof SETTINGS;

/** A setting that was never made answers 404. */
function isOpenBy(aws: Aws, { Name, BucketRegion: region }: Bucket, setting: Setting): Promise<boolean> {
  const { parameter, root, isOpen } = SETTINGS[setting];
  const url = `https://s3.${region}.amazonaws.com/${Name}`;
  return get<boolean>(
    aws,
    { permission: `s3:GetBucket${setting}`, region, url, root },
    { [parameter]: '' },
    isOpen,
  ).catch((error: unknown) => {
    if (error instanceof ServiceError && error.circumstances.status === 404) return false;
    throw error;
  });
}

function hostOf({ Name, BucketRegion: region }: Bucket, setting: Setting): string {
  if (setting !== 'Website') return `${Name}.s3.${region}.amazonaws.com`;
  return `${Name}.s3-website${HYPHENATED.test(region) ? '-' : '.'}${region}.amazonaws.com`;
}

/** Every bucket has a name on the internet. Only those that a policy, an ACL or a website opens are assets. */
export const readS3 = (aws: AwsSurvey): Promise<void> =>
  aws.survey.attempt({ service: 's3' }, async () => {
    const call = {
      permission: 's3:ListAllMyBuckets',
      url: `https://s3.${HOME_REGION}.amazonaws.com/`,
      root: 'ListAllMyBucketsResult',
    };
    const pages = aws.client.pages(
      (token: string | undefined) => get(aws, call, { 'max-buckets': '1000', 'continuation-token': token }, buckets),
      ({ ContinuationToken }) => ContinuationToken,
    );
    for await (const { Buckets } of pages) {
      const looks = aws.client.some(Buckets).flatMap((one) =>
        (Object.keys(SETTINGS) as Setting[]).map((setting) =>
          aws.survey.attempt({ service: 's3', region: one.BucketRegion }, async (found) => {
            if (await isOpenBy(aws, one, setting)) found.issued(`S3 bucket ${one.Name}`, hostOf(one, setting));
          }),
        ),
      );
      await Promise.all(looks);
    }
  });
