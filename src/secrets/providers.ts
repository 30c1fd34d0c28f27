/** What must follow a prefix that ordinary words and names also start with. */
const hex = /^[a-f\d]{32}/;
const solid = /^[A-Za-z\d]{24}/;
const upperId = /^[A-Z\d]{16}(?![A-Za-z\d])/;
const long = /^[\w+/=.-]{56}/;

/** A kind, its prefixes separated by spaces, and the start of the tail if not just 20 token characters. */
export type Provider = [kind: string, prefixes: string, tail?: RegExp];

/** The longest prefix that fits wins. Every tail must also look random. */
export const providers: Provider[] = [
  // Code hosts, CI and registries
  ['GitHub token', 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_'],
  ['GitLab token', 'glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glffct- glimt- glagent- gloas- glsoat- GR1348941'],
  ['Atlassian token', 'ATATT ATCTT ATBB BBDC-'],
  ['Sourcegraph token', 'sgp_'],
  ['CircleCI token', 'CCIPAT_ CCIPRJ_'],
  ['Buildkite token', 'bkua_ bkct_ bkat_'],
  ['SonarQube token', 'squ_ sqp_ sqa_'],
  ['Octopus Deploy key', 'API-', /^[A-Z\d]{26}/],
  ['npm token', 'npm_', solid],
  ['PyPI token', 'pypi-', long],
  ['RubyGems key', 'rubygems_'],
  ['NuGet key', 'oy2', /^[a-z\d]{43}/],
  ['crates.io token', 'cio', /^[A-Za-z\d]{32}$/],
  ['Clojars token', 'CLOJARS_'],
  ['Docker token', 'dckr_pat_ dckr_oat_ SWMTKN-1-'],
  ['JFrog token', 'AKCp cmVmdGtu', long],

  // AI
  ['OpenAI key', 'sk-proj- sk-svcacct- sk-admin- sk-None-'],
  ['Anthropic key', 'sk-ant-'],
  ['OpenRouter key', 'sk-or-'],
  ['API key', 'sk- sk_'],
  ['Hugging Face token', 'hf_ api_org_', solid],
  ['Groq key', 'gsk_'],
  ['xAI key', 'xai-'],
  ['Perplexity key', 'pplx-'],
  ['Replicate token', 'r8_'],
  ['Fireworks key', 'fw_'],
  ['Together key', 'tgp_v1_'],
  ['Cerebras key', 'csk-'],
  ['NVIDIA key', 'nvapi-'],
  ['Anyscale key', 'esecret_'],
  ['Voyage key', 'pa-', /^[\w-]{43}$/],
  ['Jina key', 'jina_'],
  ['Pinecone key', 'pcsk_'],
  ['LangSmith key', 'lsv2_ ls__'],
  ['LlamaCloud key', 'llx-'],
  ['Tavily key', 'tvly-'],
  ['Firecrawl key', 'fc-', hex],
  ['Weights & Biases key', 'wandb_v1_'],
  ['Dify key', 'app- dataset-', /^[A-Za-z\d]{24}$(?<![a-f\d]{24})/],
  ['ModelScope token', 'ms-', /^[a-f\d-]{36}$/],

  // Clouds and hosting
  ['AWS access key ID', 'AKIA ASIA ABIA ACCA', upperId],
  ['AWS session token', 'IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz'],
  ['Amazon Bedrock key', 'ABSK bedrock-api-key-', long],
  ['Google API key', 'AIza', /^[\w-]{30}/],
  ['Google OAuth secret', 'GOCSPX- ya29. 1//0'],
  ['Alibaba Cloud access key ID', 'LTAI', /^[A-Za-z\d]{12}/],
  ['Tencent Cloud access key ID', 'AKID', solid],
  ['Volcengine access key ID', 'AKLT AKTP'],
  ['Huawei Cloud access key ID', 'HPUA', upperId],
  ['Baidu Cloud key', 'bce-v3/ ALTAK'],
  ['JD Cloud access key ID', 'JDC_'],
  ['Yandex Cloud key', 'AQVN y0_'],
  ['DigitalOcean token', 'dop_v1_ doo_v1_ dor_v1_'],
  ['Cloudflare token', 'cfut_ cfat_ cfk_'],
  ['Cloudflare origin key', 'v1.0-', /^[a-f\d]{24}-[a-f\d]{64}/],
  ['Heroku key', 'HRKU-'],
  ['Fly.io token', 'fo1_ fm1a_ fm1r_ fm2_'],
  ['Netlify token', 'nfp_ nfc_ nfo_ nfu_'],
  ['Vercel token', 'vcp_ vck_ vca_ vci_ vcr_ vercel_blob_rw_'],
  ['Render key', 'rnd_'],
  ['Tailscale key', 'tskey-'],
  ['OpenShift token', 'sha256~'],
  ['Pulumi token', 'pul-', hex],

  // Secret stores
  ['Vault token', 'hvs. hvb. hvr.'],
  ['Vault token', 's.', /^[A-Za-z\d]{24}$/],
  ['Doppler token', 'dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.'],
  ['1Password token', 'ops_', long],
  ['1Password secret key', 'A3-', /^[A-Z\d]{6}-[A-Z\d-]{29}/],
  ['age secret key', 'AGE-SECRET-KEY-'],

  // Databases and data
  ['Supabase key', 'sbp_ sb_secret_'],
  ['PlanetScale secret', 'pscale_tkn_ pscale_pw_ pscale_oauth_'],
  ['Neon secret', 'napi_ npg_', /^[A-Za-z\d]{12}/],
  ['Aiven password', 'AVNS_', /^[\w-]{16}/],
  ['MongoDB Atlas secret', 'mdb_sa_sk_'],
  ['Databricks token', 'dapi dose', hex],
  ['Astra token', 'AstraCS:'],
  ['Prefect key', 'pnu_ pnb_'],

  // Chat and mail
  ['Slack token', 'xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxc- xoxd- xoxe- xoxe. xapp- xwfp-'],
  ['DingTalk signing secret', 'SEC', /^[a-f\d]{64}/],
  ['ServerChan key', 'SCT', /^\d{4,8}T[A-Za-z\d]{20}/],
  ['Facebook token', 'EAA', /^[A-Za-z\d]{80}/],
  ['X bearer token', 'AAAAAAAAAAAAAAAAAAAAA', /^[A-Za-z\d%]{60}/],
  ['Twilio key', 'SK', hex],
  ['SendGrid key', 'SG.', long],
  ['Mailgun key', 'key-', /^[a-z\d]{32}$/],
  ['Brevo key', 'xkeysib- xsmtpsib-'],
  ['Resend key', 're_', /^[A-Za-z\d]{8}_[A-Za-z\d]{20}|^[A-Za-z\d]{30}/],
  ['MailerSend token', 'mlsn.'],

  // Payments and shops
  ['Stripe key', 'sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_'],
  ['webhook signing secret', 'whsec_'],
  ['Square token', 'sq0atp- sq0csp- sq0csb-'],
  ['Square token', 'EAAA', long],
  ['Braintree token', 'access_token$production$'],
  ['Paddle key', 'pdl_live_ pdl_sdbx_'],
  ['Flutterwave key', 'FLWSECK'],
  ['Plaid token', 'access-production- access-development- access-sandbox-'],
  ['Shopify token', 'shpat_ shpca_ shppa_ shpss_'],
  ['EasyPost key', 'EZAK EZTK'],

  // Observability
  ['Sentry token', 'sntrys_ sntryu_ sntrya_'],
  ['Grafana token', 'glsa_ glc_ eyJrIjoi'],
  ['New Relic key', 'NRAK- NRAA- NRII- NRIQ- NRRA-'],
  ['Dynatrace token', 'dt0c01. dt0s01. dt0s02. dt0s16.'],
  ['Honeycomb key', 'hcaik_ hcxik_ hcamk_'],
  ['Axiom token', 'xaat- xapt-'],
  ['PostHog key', 'phx_ phs_'],

  // Other services
  ['Notion token', 'ntn_ secret_'],
  ['Linear key', 'lin_api_ lin_oauth_'],
  ['Figma token', 'figd_ figu_'],
  ['Airtable token', 'pat', /^[A-Za-z\d]{14}\.[a-f\d]{64}/],
  ['HubSpot token', 'pat-na1- pat-na2- pat-eu1-'],
  ['Harness token', 'pat. sat.', long],
  ['Postman key', 'PMAK-'],
  ['Contentful token', 'CFPAT-'],
  ['Dropbox token', 'sl.', long],
  ['Mapbox secret token', 'sk.', long],
  ['Typeform token', 'tfp_'],
  ['ReadMe key', 'rdme_'],
  ['Apify token', 'apify_api_'],
  ['Adobe client secret', 'p8e-'],
  ['Frame.io token', 'fio-u-'],
  ['LaunchDarkly key', 'api- sdk-', /^[a-f\d]{8}-[a-f\d-]{27}$/],
];

/** Tokens that are known by their middle or end. Each is tried only on text that holds its mark. */
export const markedShapes: [kind: string, mark: string, shape: RegExp][] = [
  ['Telegram bot token', ':A', /(?<!\d)\d{8,12}:A[\w-]{33,34}/g],
  ['Firebase server key', ':APA91', /\bAAAA[\w-]{7}:APA91[\w-]{100,}/g],
  ['Microsoft Entra client secret', 'Q~', /[\w~.-]{3}\dQ~[\w~.-]{30,34}/g],
  ['Azure key', 'JQQJ9', /(?<![A-Za-z\d])[A-Za-z\d]{52}JQQJ9[A-Za-z\d]{19,}=*/g],
  ['Azure key', '==', /(?<![\w+/])[A-Za-z\d+/]{76}(?:\+ASt|ACDb)[A-Za-z\d+/]{6}==/g],
  ['Terraform token', '.atlasv1.', /\b[A-Za-z\d]{14}\.atlasv1\.[\w=-]{40,}/g],
  ['Mailchimp key', '-us', /\b[a-f\d]{32}-us\d{1,2}\b/g],
  ['MaxMind key', '_mmk', /\b[A-Za-z\d]{6}_[A-Za-z\d]{29}_mmk/g],
  ['New Relic key', 'NRAL', /\b[A-Za-z\d]{36}NRAL\b/g],
  ['Zhipu key', '.', /\b[a-f\d]{32}\.[A-Za-z\d]{16}\b/g],
  ['Discord bot token', '.', /(?<![\w-])[MNO][A-Za-z\d]{22,27}\.[\w-]{6}\.[\w-]{27,}/g],
  ['Asana token', ':', /\b[012]\/\d{13,19}(?:\/\d{13,19})?:[A-Za-z\d]{32}/g],
  ['fal key', ':', /\b[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}:(?:[a-f\d]{32}|fx)\b/g],
];
