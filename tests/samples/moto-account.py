"""Fills moto with an account, through AWS's own SDK, and prints what the product should find there."""

import json
import sys

import boto3

endpoint, given = sys.argv[1], json.loads(sys.argv[2])


def client(service, region="us-east-1"):
    return boto3.client(
        service, region, endpoint_url=endpoint, aws_access_key_id="testing", aws_secret_access_key="testing"
    )


def allow(**statement):
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


iam = client("iam")
iam.create_user(UserName="foreshore")
iam.put_user_policy(
    UserName="foreshore", PolicyName="assume", PolicyDocument=allow(Action="sts:AssumeRole", Resource="*")
)
key = iam.create_access_key(UserName="foreshore")["AccessKey"]
iam.create_role(RoleName="foreshore", AssumeRolePolicyDocument=json.dumps(given["trust"]))
iam.put_role_policy(RoleName="foreshore", PolicyName="read", PolicyDocument=json.dumps(given["policy"]))

addresses, names = [], []
for region in ["us-east-1", "ap-southeast-2"]:
    ec2 = client("ec2", region)
    for instance in ec2.run_instances(ImageId="ami-12345678", MinCount=2, MaxCount=2)["Instances"]:
        addresses.append(instance["PublicIpAddress"])
        names.append(instance["PublicDnsName"])
    addresses.append(ec2.allocate_address(Domain="vpc")["PublicIp"])

    subnets = [subnet["SubnetId"] for subnet in ec2.describe_subnets()["Subnets"][:2]]
    listeners = [{"Protocol": "http", "LoadBalancerPort": 80, "InstancePort": 80}]
    classic = client("elb", region).create_load_balancer(
        LoadBalancerName=f"classic-{region}", Listeners=listeners, Subnets=subnets, Scheme="internet-facing"
    )
    elbv2 = client("elbv2", region)
    modern = elbv2.create_load_balancer(Name=f"modern-{region}", Subnets=subnets, Scheme="internet-facing")
    elbv2.create_load_balancer(Name="inside", Subnets=subnets, Scheme="internal")
    names += [classic["DNSName"], modern["LoadBalancers"][0]["DNSName"]]

route53 = client("route53")
zone = route53.create_hosted_zone(Name="acme.example", CallerReference="1")["HostedZone"]["Id"]
records = [
    {"Name": f"host{index}.acme.example", "Type": "A", "TTL": 60, "ResourceRecords": [{"Value": addresses[0]}]}
    for index in range(given["records"])
]
route53.change_resource_record_sets(
    HostedZoneId=zone, ChangeBatch={"Changes": [{"Action": "CREATE", "ResourceRecordSet": one} for one in records]}
)
route53.create_hosted_zone(
    Name="corp.example",
    CallerReference="2",
    HostedZoneConfig={"PrivateZone": True, "Comment": "inside"},
    VPC={"VPCRegion": "us-east-1", "VPCId": client("ec2").describe_vpcs()["Vpcs"][0]["VpcId"]},
)

contact = {"FirstName": "A", "LastName": "B", "ContactType": "PERSON", "CountryCode": "US", "Email": "a@acme.example"}
client("route53domains").register_domain(
    DomainName="acme-registered.com",
    DurationInYears=2,
    AdminContact=contact,
    RegistrantContact=contact,
    TechContact=contact,
)

s3 = client("s3")
s3.create_bucket(Bucket="closed")
s3.create_bucket(Bucket="open", ACL="public-read")
s3.put_bucket_website(Bucket="open", WebsiteConfiguration={"IndexDocument": {"Suffix": "index.html"}})
names += ["open.s3.us-east-1.amazonaws.com", "open.s3-website-us-east-1.amazonaws.com"]

origin = {"Id": "open", "DomainName": "open.s3.amazonaws.com", "S3OriginConfig": {"OriginAccessIdentity": ""}}
distribution = client("cloudfront").create_distribution(
    DistributionConfig={
        "CallerReference": "1",
        "Comment": "",
        "Enabled": True,
        "Aliases": {"Quantity": 1, "Items": ["cdn.acme-alias.example"]},
        "Origins": {"Quantity": 1, "Items": [origin]},
        "DefaultCacheBehavior": {"TargetOriginId": "open", "ViewerProtocolPolicy": "allow-all"},
    }
)
names.append(distribution["Distribution"]["DomainName"])

regions = [region["RegionName"] for region in client("ec2").describe_regions()["Regions"]]
login = {"keyId": key["AccessKeyId"], "secret": key["SecretAccessKey"]}
print(json.dumps({**login, "regions": regions, "addresses": addresses, "names": names}))
